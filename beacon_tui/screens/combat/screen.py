"""The combat screen: the selection, and what each key does to the encounter."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from beacon_engine.history.history import History, Result
from beacon_engine.language.declare import Verb
from beacon_engine.language.parser import find_verb
from beacon_engine.language.targets import handle
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import FightEnded
from beacon_engine.model.records import Played
from beacon_engine.model.steps import Command
from beacon_engine.model.views import Line
from beacon_engine.rules.combatant import Combatant
from beacon_saves import catalog
from beacon_saves.live_encounter import LiveEncounter, NotSaved

from ...forecasting import Forecaster
from ...keymap import ACTIONS, Keymap
from ...shell import Screen, Shell
from . import actions, forms, menus
from .commandline import CommandLine
from .drawing import Drawing
from .question import Asking

_RECALLED_STEPS = 200
_JUMPS = {"pageup": -10, "pagedown": 10, "home": -limits.COMBATANTS, "end": limits.COMBATANTS}


class Combat(Screen):
    def __init__(self, shell: Shell, path: Path) -> None:
        super().__init__(shell)
        self.file = LiveEncounter(path, write=True)
        catalog.note_use(path)
        self.keymap: Keymap = Keymap(self.history.game, shell.settings)
        self.selected: str | None = None
        self.marked: list[str] = []
        self.typing: CommandLine | None = None
        self.asking: Asking | None = None
        self.typed: list[str] = []
        self.saved = True
        self.roster_top = self.log_back = 0
        self.log_region = (0, 0)  # its top row, and its width
        self.rating: Forecaster | None = None
        self._turn: object = None
        self._settle()
        shell.tell(" ".join([self.file.notice, *self.keymap.problems]).strip(), "warn")

    @property
    def history(self) -> History[object]:
        return self.file.history

    def close(self) -> None:
        self._stop_rating()
        self.file.close()

    def draw(self, width: int, height: int) -> list[Line]:
        return Drawing(self, width, height).lines()

    # The selection

    @property
    def targets(self) -> list[str]:
        return self.marked or ([self.selected] if self.selected else [])

    def need_targets(self) -> list[Combatant[object]]:
        if not self.targets:
            raise Refusal(f"Nobody is here yet. Press {self.keymap.key('add')} to add someone.")
        table = self.history.table()
        return [table.combatants[key] for key in self.targets]

    def _order(self) -> list[str]:
        groups = self.history.game.view.sections(self.history.table())
        return list(dict.fromkeys(key for group in groups for key in group.ids))

    def _move(self, step: int) -> None:
        if order := self._order():
            at = order.index(self.selected) + step if self.selected in order else 0
            self.selected = order[
                at % len(order) if abs(step) == 1 else max(0, min(at, len(order) - 1))
            ]

    def last_targets(self) -> Iterator[str]:
        """Whom the latest blows were aimed at, the active combatant's own first."""
        aimed = [
            s.command.args for s in self.history.steps[-_RECALLED_STEPS:] if "by" in s.command.args
        ]
        active = self.history.encounter.fight.active
        aimed.reverse()
        for args in sorted(aimed, key=lambda args: args["by"] != active):
            if isinstance(args.get("who"), list):
                yield from args["who"]

    def earlier_lines(self) -> list[str]:
        """The latest first, and those of earlier sessions after them."""
        played = [step.command.text for step in self.history.steps[-_RECALLED_STEPS:]]
        return list(dict.fromkeys(reversed([*played, *self.typed])))

    def _settle(self) -> None:
        """Bring the screen's own state in line with the encounter's."""
        encounter, pending = self.history.encounter, self.history.pending
        fight, present = encounter.fight, encounter.combatants
        turn = (fight.round, fight.phase, fight.active)
        if turn != self._turn:  # the selection follows the turn
            table = self.history.table()
            focus = table.active or table.view.focus(table)
            self.selected = focus.id if focus else self.selected
            self.marked = []
        self._turn, self.log_back = turn, 0
        self.marked = [key for key in self.marked if key in present]
        if self.selected not in present:
            self.selected = next(iter(present), None)
        self.asking = Asking(self, pending.question) if pending else None
        self._stop_rating()

    # Commands

    def do(self, line: str | Command, implied: Sequence[str] = ()) -> None:
        self.commit(self.history.propose(line, implied))

    def commit(self, result: Result) -> None:
        before = self.history.encounter
        try:
            self.file.commit(result)
        except NotSaved:
            self.saved = False
            self.shell.push(menus.unsaved_menu(self))
            raise
        self.saved = True
        self._settle()
        after = self.history.encounter
        self.shell.tell(result.summary)
        if len(after.combatants) > len(before.combatants) and not after.fight.active:
            self.selected = next(key for key in after.combatants if key not in before.combatants)
        if isinstance(result.record, Played) and result.steps[0].facts_of(FightEnded):
            self.act("summary")

    def open_line(self, text: str = "") -> None:
        self.file.library.refresh()
        self.typing = CommandLine(self, text)

    def create_in_form(self, name: str, extras: Sequence[str]) -> None:
        self.typing = None
        self.shell.push(forms.create_form(self, name, extras))

    def act(self, name: str) -> None:
        """An action of the app, or a verb of the game."""
        if name in actions.OPENERS:
            self.shell.push(actions.OPENERS[name](self))
        elif name in ACTIONS:
            {
                "advance": lambda: self.do(
                    "next" if self.history.encounter.fight.started else "start"
                ),
                "down": lambda: self._move(1),
                "up": lambda: self._move(-1),
                "earlier": lambda: self._scroll_log(1),
                "later": lambda: self._scroll_log(-1),
                "mark": self._mark,
                "keep": lambda: menus.keep(self),
                "copy": self._play_on_in_a_copy,
                "theme": self.shell.next_theme,
                "command": self.open_line,
                "quit": self._quit,
            }[name]()
        else:
            self._use(self.history.game.verbs[name])

    def _use(self, verb: Verb) -> None:
        does = verb.key.does if verb.key else "open" if verb.params else "run"
        if verb.name in ("attack", "act"):
            self._begin_the_selected_turn()
        if does == "run":
            self.do(verb.name)
        elif does != "selected":
            self.open_line(f"{verb.name} ")
        elif any(param.implied for param in verb.params):
            self.do(verb.name, [who.id for who in self.need_targets()])
        elif self.selected and self.selected == self.history.encounter.fight.active:
            self.open_line(f"{verb.name} ")  # it is hardly meant for the one whose turn it is
        else:
            self.do(f"{verb.name} {handle(self.need_targets()[0])}")

    def _begin_the_selected_turn(self) -> None:
        """Where the game is waiting for someone to step up, acting is stepping up."""
        table = self.history.table()
        who = table.find(self.selected)
        if who and table.started and not table.active and table.view.may_step_up(table, who):
            self.do(f"next {handle(who)}")

    def _scroll_log(self, back: int) -> None:
        self.log_back = max(0, min(self.log_back + back, len(self.history.steps) - 1))

    def _quit(self) -> None:
        try:
            self.file.check_saved()
        except NotSaved as lost:
            self.saved = False
            self.shell.tell(str(lost), "bad")
            self.shell.push(menus.unsaved_menu(self))
        else:
            self.shell.pop()

    def _mark(self) -> None:
        if self.selected in self.marked:
            self.marked.remove(self.selected)
        elif self.selected:
            self.marked.append(self.selected)

    def _play_on_in_a_copy(self) -> None:
        path = self.file.play_on_in_a_copy()
        self.saved = True
        self.shell.tell(f"Playing on in {path}")

    # Input

    def press(self, key: str) -> None:
        if self.typing:
            self.typing.press(key)
        elif self.asking:
            self.asking.press(key)
        elif name := self.keymap.name(key):
            self.act(name)
        elif key == "escape":
            self.marked, self.log_back = [], 0
        elif key in _JUMPS:
            self._move(_JUMPS[key])
        elif len(key) == 1:
            self.shell.tell(
                f"{key} does nothing here. {self.keymap.key('help')} lists the keys.", "dim"
            )

    def paste(self, text: str) -> None:
        """Whole lines are commands, up to the first refusal. A table of creatures is imported."""
        *whole, last = text.split("\n")
        if not self.typing and not self.asking and not self._is_command(text):
            self.shell.push(actions.importer(self, text))
            return
        for place, line in enumerate([*whole, last]):
            if line or self.typing:
                self.typing = self.typing or CommandLine(
                    self, "answer " if self.asking and line[0].isdigit() else ""
                )
                self.typing.insert(line)
                if place < len(whole):
                    self.typing.submit(self.typing.editor.text)

    def _is_command(self, text: str) -> bool:
        with suppress(Refusal):
            return bool(find_verb("".join(text.split()[:1]), self.history.scope()))
        return False

    def click(self, target: str) -> None:
        if target.startswith("row:") and not self.typing:
            again, self.selected = self.selected == target[4:], target[4:]
            if again and not self.asking:
                self.act("menu")
        elif mode := self.typing or self.asking:
            mode.click(target)

    def scroll(self, key: str, x: int, y: int) -> None:
        top, width = self.log_region
        if self.typing or self.asking or y < top or x >= width:
            self.press(key)
        else:
            self._scroll_log(1 if key == "up" else -1)

    # In prep, the rating follows the roster.

    @property
    def polls(self) -> bool:
        encounter = self.history.encounter
        if encounter.fight.started or not self.shell.settings.forecast:
            return False
        if self.rating:
            return not self.rating.done
        table = self.history.table()
        return len({who.side for who in table.everyone if table.rules.fights_on(who)}) == 2

    def poll(self) -> bool:
        if self.rating is None:
            self.rating = Forecaster(self.history)
            return True
        return self.rating.collect()

    def _stop_rating(self) -> None:
        if self.rating:
            self.rating.cancel()
        self.rating = None
