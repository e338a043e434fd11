"""The command line: what is typed, what can come next, and what it would do."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from beacon_engine.dice.notation import looks_like_dice
from beacon_engine.language.completion import complete
from beacon_engine.language.declare import Form
from beacon_engine.language.fields import STANDING
from beacon_engine.language.targets import handle
from beacon_engine.language.words import name_and_value, quote, split, unquote
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, listing, search
from beacon_engine.model.views import Line, Pane, Span, Suggestion, dim, line
from beacon_engine.verbs.adding import COUNT, library_of

from ...controls import Editor, Picker
from ...panes.card import creature_card
from ...panes.log import story
from ..library import NEW

if TYPE_CHECKING:
    from .screen import Combat

_STANDING = [field.name for field in STANDING]


def _is_likely(typed: str, name: str) -> bool:
    """Whether Enter should take this match: `Rat` is a new name, not a Ready Technician."""
    typed = typed.casefold()
    return f" {typed if len(typed) < 4 else typed[0]}" in f" {name.casefold()}"


class CommandLine:
    """Its list is one of three: what can come next, whom to aim at, or the library."""

    def __init__(self, combat: "Combat", text: str) -> None:
        self.combat, self.history = combat, combat.history
        self.editor = Editor(text)
        self.picker: Picker[Suggestion] = Picker()
        self.recalled: int | None = None  # how far back the up arrow has gone
        self.aim: str | None = None
        self._update()

    def _update(self) -> None:
        text = self.editor.text
        scope = self.history.scope(self.combat.targets)
        self.start, suggestions, self.verb = complete(text, scope)
        self.words = split(text, unfinished=True)[1:]
        self.lists = "next"
        self.picker.show(suggestions, 0 if text.endswith("=") else None)
        if self.verb and self.verb.name == "add":
            self._list_library(library_of(scope))
        elif self._needs_aim:
            self._list_targets(typing_word=bool(text[self.start :][:1].isalpha() and suggestions))

    @property
    def _at_the_active(self) -> bool:
        """With nobody active, an attack is taken to be the selected one's."""
        active = self.history.encounter.fight.active
        attacking = active is None and self.verb is not None and self.verb.name == "attack"
        selected = self.combat.selected
        return bool(selected) and not self.combat.marked and (attacking or selected == active)

    @property
    def _aims_by_list(self) -> bool:
        return bool(self.verb and self.verb.key and self.verb.key.does == "aim")

    @property
    def _needs_aim(self) -> bool:
        """Some keys never silently aim at the active combatant."""
        first = self.words[0] if self.words else "0"
        return (
            self._aims_by_list and self._at_the_active and (looks_like_dice(first) or "=" in first)
        )

    def _list_targets(self, typing_word: bool) -> None:
        table = self.history.table()
        actor = table.combatants[self.combat.selected or ""]
        others = sorted(table.living, key=lambda who: (who is actor, who.side == actor.side))
        ids = [who.id for who in others]
        if self.aim not in ids:  # a friend is never the default
            foes = [who.id for who in table.opponents(actor)]
            self.aim = next(
                (key for key in (*self.combat.last_targets(), *foes) if key in foes), None
            )
        if ids and not typing_word and not self.editor.text.endswith("="):
            self.lists, self._aims = "aim", ids
            suggestions = [Suggestion(handle(who), who.side, who.name) for who in others]
            self.picker.show(suggestions, ids.index(self.aim) if self.aim else None)

    def _list_library(self, creatures: Mapping[str, Data]) -> None:
        if any(map(name_and_value, self.words)):
            return
        self.extras = [w for w in self.words[1:] if COUNT.fullmatch(w) or w.lower() in _STANDING]
        # A count half typed is no part of the name.
        self.name = " ".join(
            unquote(w)
            for n, w in enumerate(self.words)
            if w not in self.extras and (not n or w != "x")
        )
        self.lists, self.creatures = "library", creatures
        found = search(self.name, creatures)
        likely, loose = list[Suggestion](), list[Suggestion]()
        for name in found:
            (likely if _is_likely(self.name, name) else loose).append(Suggestion(name))
        own = [Suggestion(NEW, "in a form")]
        exact = found and found[0].casefold() == self.name.casefold()
        if self.name and not exact and not self._refusal(self.editor.text):
            own.insert(1 if "pc" in self.extras else 0, Suggestion("", "as typed", self.name))
        self.picker.show([*likely, *own, *loose] if self.name else [*own, *likely])

    @property
    def implied(self) -> list[str]:
        if self._needs_aim:
            return [self.aim] if self.aim else []
        params = self.verb.params if self.verb else ()
        optional = any(param.implied and param.form is Form.OPTIONAL for param in params)
        return (
            [] if self._at_the_active and (self._aims_by_list or optional) else self.combat.targets
        )

    def _refusal(self, text: str) -> Refusal | None:
        try:
            self.history.preview(text, self.implied)
        except Refusal as refusal:
            return refusal
        return None

    def _with(self, suggestion: Suggestion) -> str:
        """The line with an offer taken."""
        if self.lists == "library":
            return " ".join(["add", quote(suggestion.text or self.name), *self.extras]) + " "
        if self.lists == "aim":
            assert self.verb
            return " ".join([self.verb.name, suggestion.text, *self.words]) + " "
        return (
            self.editor.text[: self.start]
            + suggestion.text
            + " " * (not suggestion.text.endswith("="))
        )

    def press(self, key: str) -> None:
        before, picked = self.editor.text, self.picker.picked
        recalling = key in ("up", "down") and (
            self.recalled is not None or (key == "up" and not before and not picked)
        )
        if key == "escape" or (key == "backspace" and not before):
            self.combat.typing = None
        elif key == "enter":
            self._enter()
        elif key == "tab" and self.picker.items:
            self._take(picked or self.picker.items[0])
        elif recalling:
            self._recall(1 if key == "up" else -1)
        elif self.picker.press(key):
            self._moved()
        elif self.editor.press(key) and self.editor.text != before:
            self.recalled = None
            self._update()

    def click(self, target: str) -> None:
        if self.picker.click(target):
            self._moved()
            self._enter()

    def _moved(self) -> None:
        if self.lists == "aim" and self.picker.index is not None:
            self.aim = self._aims[self.picker.index]

    def _recall(self, step: int) -> None:
        lines = self.combat.earlier_lines()
        self.recalled = min((self.recalled or 0) + step, len(lines)) or None
        self.editor.set(lines[self.recalled - 1] if self.recalled else "")
        self._update()

    def insert(self, text: str) -> None:
        self.editor.insert(text)
        self._update()

    def _take(self, suggestion: Suggestion) -> None:
        if suggestion.text != NEW:
            self.editor.set(self._with(suggestion))
            self._update()

    def _enter(self) -> None:
        picked = self.picker.picked
        if picked and self.lists == "library":
            if picked.text == NEW:
                self.combat.create_in_form(self.name, self.extras)
            else:
                self.submit(self._with(picked))
            return
        if picked and self.lists == "next":
            self._take(picked)
            if picked.unfinished or self._refusal(self.editor.text):
                return
        elif (half_typed := self._half_typed()) and self._refusal(self.editor.text):
            self._take(half_typed)  # and its list asks for what is missing
            return
        self.submit(self.editor.text)

    def _half_typed(self) -> Suggestion | None:
        """What the last word stands for, if that is known to need more after it."""
        suggestions = (
            self.picker.items if self.lists == "next" and self.editor.text[self.start :] else ()
        )
        return (
            suggestions[0]
            if suggestions and suggestions[0].unfinished and "=" not in suggestions[0].text
            else None
        )

    def submit(self, text: str) -> None:
        """A refusal leaves the line open, as it was typed."""
        if text.strip():
            self.combat.do(text, self.implied)
            self.combat.typed.append(text.strip())
        self.combat.typing = None

    @property
    def title(self) -> str:
        if self.lists == "aim":
            return "Whom? Type a name, or pick"
        if self.lists == "library" or not self.verb:
            return "Library" if self.verb else "Commands"
        present = self.history.encounter.combatants
        meant = listing((present[key].name for key in self.implied), "and", 3)
        takes_who = (
            meant and not self.words and any(param.implied for param in self.verb.params[:1])
        )
        return f"On {meant}: {self.verb.usage}" if takes_who else self.verb.usage

    def card(self) -> Pane | None:
        picked = self.picker.picked
        if self.lists == "library" and picked and picked.text in self.creatures:
            return creature_card(self.combat.file.library, picked.text, self.creatures[picked.text])
        return None

    def preview(self) -> list[Line]:
        problem = next(iter(self.combat.file.library.problems.values()), None)
        if problem and self.verb and (self.lists == "library" or not self.words):
            return [
                [Span(f"! Left out of the library: {clean(problem)}", "warn")],
                *self._outcome(),
            ]
        return self._outcome()

    def _outcome(self) -> list[Line]:
        picked = self.picker.picked
        text = self._with(picked) if picked and self.lists != "aim" else self.editor.text
        if picked and picked.text == NEW:
            return [[dim("Enter opens a form. Or type a name, and then fields such as x3 or pc.")]]
        if picked and picked.unfinished and self.lists == "next":
            return [[dim(picked.help)]]
        if not text.strip():
            return [[dim("Type a command, or pick one with ↓. ↑ brings back an earlier line.")]]
        try:
            events, question = self.history.preview(text, self.implied)
        except Refusal as refusal:
            unfinished = self.verb and not self.words and self.picker.items
            return [[dim(self.verb.help if unfinished and self.verb else str(refusal))]]
        lines = story(events)
        if question:
            lines.append(line(question.prompt, Span(f"  {question.odds}", "accent")))
        return lines
