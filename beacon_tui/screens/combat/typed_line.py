"""The command being typed: what can come next, and what it would do. It draws nothing."""

import re

from beacon_engine.dice.notation import looks_like_dice
from beacon_engine.language.completion import complete
from beacon_engine.language.declare import Form
from beacon_engine.language.targets import handle
from beacon_engine.language.words import split
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import clean, listing
from beacon_engine.model.views import Line, Span, Suggestion, dim, line
from beacon_engine.rules.combatant import Combatant
from beacon_engine.verbs.adding import library_of

from ...lines.log import story
from ..listing import Listing
from .adding import NEW, SEVERAL, Adding
from .aiming import Aiming
from .attacking import Chosen, choose, moves_line, numbered, volley_line
from .session import Session

_TOTALS = re.compile("[0-9][0-9n,]*")
# A name may follow the digit at once, but `5n1` is a total.
_MOVE_NUMBER = re.compile(r"attack ([1-9])([^\W\d_n]?)")


class TypedLine:
    def __init__(self, session: Session, text: str, move: Chosen | None = None) -> None:
        self.session, self.history = session, session.history
        self._move = move
        self.recalled = 0  # how far back the up arrow has gone
        self._aiming: Aiming | None = None
        self.set(text)

    def set(self, text: str) -> None:
        if (typed := _MOVE_NUMBER.fullmatch(text)) and typed[2] and (move := self._move_in(text)):
            self._move, self._aiming, text = move, None, move.start + typed[2]
        if self._move and not text.startswith(self._move.start):
            self._move, self._aiming = None, None
        if not self._move and (named := self._move_named_in(text)):
            self._move, self._aiming = named, None
        self.text, self.recalled = text, 0
        scope = self.history.scope(self.session.targets)
        self._start, suggestions, self.verb = complete(text, scope)
        self._lead = split(self._move.start) if self._move else split(text, unfinished=True)[:1]
        self.words = split(text, unfinished=True)[len(self._lead) :]
        self.listing = Listing("next", suggestions, 0 if text.endswith("=") else None)
        self.adding: Adding | None = None
        last = text[self._start :]
        if self.verb and self.verb.name == "add":
            adding = Adding(self.words, library_of(scope), scope)
            if not adding.has_fields:
                self.adding = adding
                self.listing = self.adding.listing(bool(self.words) and self._works(text))
        elif self._needs_aim:
            typing_a_word = last[:1].isalpha() and not looks_like_dice(last)
            if not typing_a_word and not text.endswith("="):
                self.listing = self.aiming.everyone()
        elif self._aims_by_list and self._at_the_active and self.words == [last]:
            self.listing = self.aiming.named(last) or self.listing
        elif self.verb and self.verb.key and self.verb.key.among and not self.implied:
            table = scope.table
            able = {handle(table.combatants[key]) for key in self.verb.key.among(table)}
            self.listing = Listing("next", [each for each in suggestions if each.text in able], 0)

    def fight_changed(self) -> None:
        self._aiming = None
        self.set(self.text)

    # Whom it is for

    @property
    def aiming(self) -> Aiming:
        volley = self.verb is not None and self.verb.name == "attack"
        volley = volley and not any(word.startswith("by=") for word in self.words)
        if self._aiming is None or self._aiming.volley != volley:
            self._aiming = Aiming(self.session, volley, bool(self._move and self._move.friendly))
        return self._aiming

    @property
    def aim(self) -> str | None:
        """Whom the list points at, if it is just one."""
        ids = self.aiming.ids_of(self.listing.picked) if self.listing.kind == "aim" else []
        return ids[0] if len(ids) == 1 else None

    @property
    def _at_the_active(self) -> bool:
        """With nobody active, an attack is taken to be the selected one's."""
        table = self.history.shown
        selected = table.find(self.session.selected)
        if selected is None or self.session.marked:
            return False
        if self._move and self._move.by == selected.id:
            return True
        if self.verb and self.verb.name == "attack":
            return table.active is None or table.is_acting(selected)
        return table.is_acting(selected) if self._aims_by_list else selected is table.active

    @property
    def _aims_by_list(self) -> bool:
        if self._move:
            return self._move.aimed
        return bool(self.verb and self.verb.key and self.verb.key.does == "aim")

    @property
    def _needs_aim(self) -> bool:
        """Whether the line names nobody, and must not be taken to mean the active combatant."""
        first = self.words[0] if self.words else "0"
        names_nobody = looks_like_dice(first) or "=" in first or bool(_TOTALS.fullmatch(first))
        return self._aims_by_list and self._at_the_active and names_nobody

    @property
    def implied(self) -> list[str]:
        if self._needs_aim:
            return self.aiming.ids_of(self.aiming.chosen)
        params = self.verb.params if self.verb else ()
        optional = any(param.implied and param.form is Form.OPTIONAL for param in params)
        if self._at_the_active and (self._aims_by_list or optional):
            return []
        return self.session.meant_by(self.verb) if self.verb else self.session.targets

    # A numbered attack or power

    @property
    def _attacker(self) -> Combatant[object] | None:
        table = self.history.shown
        selected = table.find(self.session.selected)
        return selected if selected and table.is_acting(selected) else table.active or selected

    def _move_in(self, text: str) -> Chosen | None:
        """The move that a lone digit after `attack` could mean, where there is a choice."""
        typed, table, who = _MOVE_NUMBER.fullmatch(text), self.history.shown, self._attacker
        if typed and who and len(numbered(table, who)) >= max(2, int(typed[1])):
            return choose(table, who, int(typed[1]))
        return None

    def _move_named_in(self, text: str) -> Chosen | None:
        """A power that the line has just named in full is aimed as if a digit had picked it."""
        table = self.history.shown
        who = table.find(self.session.selected)
        if who is None or not table.is_acting(who) or text.count(" ") != 2 or text[-1] != " ":
            return None
        for move in table.view.moves(table, who):
            if move.aimed and move.verb != "attack" and text == f"{move.command} ":
                return Chosen(text, move.aimed, move.friendly, who.id)
        return None

    @property
    def _totals_are_called(self) -> bool:
        """Then a lone digit stays a total, and it takes Tab to make it a move's number."""
        dice, who = self.history.shown.option("dice"), self._attacker
        return dice == "table" or (dice == "players" and bool(who and who.pc))

    def _with_the_move(self) -> "TypedLine | None":
        """The line that the digit stands for, with the same aim."""
        if (move := self._move_in(self.text)) is None:
            return None
        other = TypedLine(self.session, move.start, move)
        if self.listing.kind == other.listing.kind == "aim":
            chosen, items = self.aiming.chosen, other.listing.items
            if chosen in items:
                other.pick(items.index(chosen))
        return other

    def take_the_move(self) -> bool:
        """Returns whether the line was the number of one."""
        if other := self._with_the_move():
            self._move, self._aiming = other._move, other._aiming
            self.set(other.text)
        return other is not None

    def _about_moves(self) -> Line:
        who = self._attacker
        if who is None or self._move or not (self.text == "attack " or self._move_in(self.text)):
            return ()
        how = "  (its digit, then Tab)" if self._totals_are_called else ""
        return moves_line(self.history.shown, who, how)

    # The list

    def pick(self, index: int | None) -> None:
        self.listing = self.listing._replace(at=index)
        if self.listing.kind == "aim" and self.listing.picked:
            self.aiming.chosen = self.listing.picked

    def take(self, item: Suggestion) -> None:
        if item not in (NEW, SEVERAL):
            self.set(self._with(item))

    def _with(self, item: Suggestion) -> str:
        """The line with an entry of the list taken."""
        if self.adding:
            return self.adding.line_with(item)
        if self.verb and self.listing.kind == "aim":
            rest = self.words if self._needs_aim else []
            lead = self._lead if self._move else [self.verb.name]
            return " ".join([*lead, item.text, *rest]) + " "
        return self.text[: self._start] + item.text + ("" if item.text.endswith("=") else " ")

    def recall(self, back: int) -> None:
        lines = self.session.earlier_lines()
        recalled = max(0, min(self.recalled + back, len(lines)))
        self.set(lines[recalled - 1] if recalled else "")
        self.recalled = recalled

    # Enter

    @property
    def wants_a_form(self) -> bool:
        return self.listing.picked in (NEW, SEVERAL)

    @property
    def _taken_by_enter(self) -> Suggestion | None:
        """An aim that the line does not name is implied, so it needs no taking."""
        implied = self.listing.kind == "aim" and self._needs_aim
        return None if implied else self.listing.picked

    def enter(self) -> str | None:
        """The line to carry out; or None, if an entry was taken and more must be typed."""
        if not self._totals_are_called:
            self.take_the_move()
        if picked := self._taken_by_enter:
            if self.adding and not picked.unfinished:
                return self._with(picked)
            self.take(picked)
            return self.text if not picked.unfinished and self._works(self.text) else None
        if (half_typed := self._half_typed()) and not self._works(self.text):
            self.take(half_typed)  # and its list asks for what is missing
            return None
        return self.text

    def _half_typed(self) -> Suggestion | None:
        """What the last word stands for, if that is known to need more after it."""
        if self.listing.kind != "next" or not self.listing.items or not self.text[self._start :]:
            return None
        first = self.listing.items[0]
        return first if first.unfinished and "=" not in first.text else None

    def _works(self, text: str) -> bool:
        try:
            self.history.preview(text, self.implied)
        except Refusal:
            return False
        return True

    # What it says

    @property
    def title(self) -> str:
        if self.listing.kind == "aim":
            return "Whom? Type a name, or pick"
        if self.adding or not self.verb:
            return "Library" if self.verb else "Commands"
        present = self.history.encounter.combatants
        meant = listing((present[key].name for key in self.implied), "and", 3)
        if meant and not self.words and any(param.implied for param in self.verb.params[:1]):
            return f"On {meant}: {self.verb.usage}"
        return self.verb.usage

    def preview(self) -> list[Line]:
        problem = next(iter(self.session.live.library.problems.values()), None)
        if problem and self.verb and (self.adding or not self.words):
            left_out = Span(f"! Left out of the library: {clean(problem)}", "warn")
            return [[left_out], *self._outcome()]
        meant = (None if self._totals_are_called else self._with_the_move()) or self
        return list(filter(None, [self._about_moves(), *meant._outcome()]))

    def _outcome(self) -> list[Line]:
        picked = self._taken_by_enter
        if picked == SEVERAL and self.adding:
            return [[dim(f"Enter opens a form for several of {self.adding.likeliest}.")]]
        if self.wants_a_form:
            return [[dim("Enter opens a form. Or type a name and fields: x3, pc, group=yes.")]]
        if picked and picked.unfinished:
            return [[dim(picked.help)]]
        text = self._with(picked) if picked else self.text
        if not text.strip():
            return [[dim("Type a command, or pick one with ↓. ↑ brings back an earlier line.")]]
        try:
            events, question = self.history.preview(text, self.implied)
        except Refusal as refusal:
            if self.verb and not self.words and self.listing.items:
                return [[dim(self.verb.help)]]
            return [[dim(str(refusal))]]
        lines = story(events)
        if self.verb and self.verb.name in ("attack", "again"):
            meant = self.history.resolve(text, self.implied)
            assert isinstance(meant, Command)
            if volley := volley_line(self.history.shown, meant, question):
                return [*lines, volley]
        if question:
            lines.append(line(question.prompt, Span(f"  {question.odds}", "accent")))
        return lines
