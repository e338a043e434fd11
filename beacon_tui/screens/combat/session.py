"""An encounter at the table: the open file, and whom the GM has selected. It draws nothing."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from beacon_engine.history.history import History, Result
from beacon_engine.language.declare import Verb
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import Played
from beacon_engine.model.state import Encounter
from beacon_engine.model.steps import Command
from beacon_engine.report.crowds import row_name
from beacon_engine.rules.combatant import Combatant
from beacon_saves import recents
from beacon_saves.live_encounter import NotSaved, Update
from beacon_saves.opening import open_live
from beacon_saves.settings import Settings
from beacon_saves.tie import Tie

from ...keyboard.keymap import Keymap
from ...lines.roster import row_mates

_RECALLED_STEPS = 200


class Session:
    def __init__(self, path: Path, settings: Settings) -> None:
        self.live = open_live(path, write=True)
        recents.note_use(path)
        self.keymap = Keymap(self.history.game, settings)
        self.selected: str | None = None
        self.marked: list[str] = []
        self.opened: set[str] = set()
        """The groups whose members each have a row. On a closed row, one member is selected."""
        self.typed: list[str] = []
        self.saved = True
        self.on_done: Callable[[Result], None] = lambda result: None
        """Called after the GM's own commands. The listeners hear of everyone's."""
        self.on_not_saved: Callable[[], None] = lambda: None
        self._turn: object = None
        self._follow_the_turn()
        self.live.listen(self._changed)

    @property
    def history(self) -> History[object]:
        return self.live.history

    @property
    def has_a_campaign(self) -> bool:
        return type(self.live.tie) is not Tie and not self.live.is_campaign

    # The selection

    @property
    def targets(self) -> list[str]:
        return self.marked or ([self.selected] if self.selected else [])

    def need_targets(self) -> list[Combatant[object]]:
        if not self.targets:
            raise Refusal(f"Nobody is here yet. Press {self.keymap.key('add')} to add someone.")
        table = self.history.table()
        return [table.combatants[key] for key in self.targets]

    def meant_by(self, verb: Verb) -> list[str]:
        """Whom a verb is for when it names nobody. With none, the GM must say."""
        key = verb.key
        if key and key.among and (able := key.among(self.history.table())):
            chosen = [each for each in self.targets if each in able]
            return chosen or (list(able) if len(able) == 1 else [])
        if key and key.does == "another" and len(self.targets) == 1:
            table = self.history.shown
            if table.is_acting(table.combatants[self.targets[0]]):
                return []
        return self.targets

    def move(self, step: int, order: Sequence[str]) -> None:
        """One step goes round the ends; a jump stops at them."""
        if order:
            at = order.index(self.selected) + step if self.selected in order else 0
            at = at % len(order) if abs(step) == 1 else max(0, min(at, len(order) - 1))
            self.selected = order[at]

    def mark(self) -> None:
        """A closed row is marked whole."""
        if who := self.history.shown.find(self.selected):
            is_closed = (name := row_name(who)) and name not in self.opened
            row = row_mates(self.history.shown, who.id) if is_closed else [who.id]
            if all(key in self.marked for key in row):
                self.marked = [key for key in self.marked if key not in row]
            else:
                self.marked += [key for key in row if key not in self.marked]

    @property
    def row_actions(self) -> list[str]:
        """What can be done with the selected row because it is a group's."""
        table = self.history.shown
        who = table.find(self.selected)
        if not (name := who and row_name(who)):
            return []
        if len(row_mates(table, self.selected)) < 2:
            return []
        return ["collapse"] if name in self.opened else ["member", "expand"]

    def _group_row(self) -> tuple[str, list[str]]:
        """The name of the selected one's row, and its members."""
        table = self.history.shown
        who, members = table.find(self.selected), row_mates(table, self.selected)
        name = row_name(who) if who else None
        if name is None or len(members) < 2:
            raise Refusal("That row is not a group's.")
        return name, members

    def open_row(self, is_open: bool) -> None:
        name, _ = self._group_row()
        self.opened = self.opened | {name} if is_open else self.opened - {name}

    def toggle_row(self, key: str) -> None:
        if name := row_name(self.history.shown.combatants[key]):
            self.opened ^= {name}

    def next_member(self) -> None:
        self.move(1, self._group_row()[1])

    def _changed(self, update: Update) -> None:
        before, after = update.before, update.after
        self.saved = True
        if isinstance(update.result.record, Played):
            self._stay_with_the_group(before)
        self._follow_the_turn()
        if isinstance(update.result.record, Played) and not after.fight.started:
            newcomers = (key for key in after.combatants if key not in before.combatants)
            self.selected = next(newcomers, self.selected)

    def _stay_with_the_group(self, before: Encounter[object]) -> None:
        """When a closed row loses its selected member, the cursor stays on the row."""
        was = before.combatants.get(self.selected or "")
        if not was or not was.group or was.pc or was.group in self.opened:
            return
        table = self.history.shown
        who, has_left = table.find(self.selected), table.rules.has_left
        if who is None or (has_left(who) and who.stats != was.stats):
            rest = (each for each in table.everyone if each.group == was.group)
            self.selected = next((each.id for each in rest if not has_left(each)), self.selected)

    def _follow_the_turn(self) -> None:
        encounter = self.history.encounter
        fight, present = encounter.fight, encounter.combatants
        table = self.history.shown
        focus = table.active or table.view.focus(table)
        # Between turns, a game may call on one combatant after another.
        turn = (fight.round, fight.phase, fight.active, fight.started and focus and focus.id)
        if turn != self._turn:
            self.selected = focus.id if focus else self.selected
            self._turn, self.marked = turn, []
        self.marked = [key for key in self.marked if key in present]
        if self.selected not in present:
            self.selected = next(iter(present), None)

    # What went before

    def last_targets(self) -> Iterator[str]:
        """Whom the latest blows were aimed at, the active combatant's own first."""
        steps = reversed(self.history.steps[-_RECALLED_STEPS:])
        aimed = [step.command.args for step in steps if "by" in step.command.args]
        active = self.history.encounter.fight.active
        for args in sorted(aimed, key=lambda args: args["by"] != active):
            if isinstance(args.get("who"), list):
                yield from args["who"]

    def earlier_lines(self) -> list[str]:
        """The latest first, and those of earlier sessions after them."""
        played = [step.command.text for step in self.history.steps[-_RECALLED_STEPS:]]
        return list(dict.fromkeys(reversed([*played, *self.typed])))

    # The file

    def do(self, line: str | Command, implied: Sequence[str] = ()) -> Result:
        """A command of the GM's."""
        try:
            result = self.live.do(line, implied)
        except NotSaved:
            self._not_saved()
            raise
        self.on_done(result)
        return result

    def check_saved(self) -> None:
        try:
            self.live.check_saved()
        except NotSaved:
            self._not_saved()
            raise

    def _not_saved(self) -> None:
        self.saved = False
        self.on_not_saved()

    def play_on_in_a_copy(self) -> Path:
        path = self.live.play_on_in_a_copy()
        self.saved = True
        return path
