"""An encounter at the table: the open file, and whom the GM has selected. It draws nothing."""

from collections.abc import Sequence
from pathlib import Path

from beacon_engine.history.history import History, Result
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.rules.combatant import Combatant
from beacon_saves import catalog
from beacon_saves.live_encounter import LiveEncounter, Update
from beacon_saves.settings import Settings

from ...keyboard.keymap import Keymap


class Session:
    def __init__(self, path: Path, settings: Settings) -> None:
        self.live = LiveEncounter(path, write=True)
        catalog.note_use(path)
        self.keymap = Keymap(self.history.game, settings)
        self.selected: str | None = None
        self.marked: list[str] = []
        self._turn: object = None
        self._follow_the_turn()
        self.live.listen(self._changed)

    @property
    def history(self) -> History[object]:
        return self.live.history

    @property
    def targets(self) -> list[str]:
        return self.marked or ([self.selected] if self.selected else [])

    def need_targets(self) -> list[Combatant[object]]:
        if not self.targets:
            raise Refusal(f"Nobody is here yet. Press {self.keymap.key('add')} to add someone.")
        table = self.history.table()
        return [table.combatants[key] for key in self.targets]

    def do(self, line: str | Command, implied: Sequence[str] = ()) -> Result:
        return self.live.do(line, implied)

    def _changed(self, update: Update) -> None:
        before, after = update.before, update.after
        self._follow_the_turn()
        if len(after.combatants) > len(before.combatants) and not after.fight.active:
            self.selected = next(key for key in after.combatants if key not in before.combatants)

    def _follow_the_turn(self) -> None:
        encounter = self.history.encounter
        fight, present = encounter.fight, encounter.combatants
        turn = (fight.round, fight.phase, fight.active)
        if turn != self._turn:
            table = self.history.table()
            focus = table.active or table.view.focus(table)
            self.selected = focus.id if focus else self.selected
            self._turn, self.marked = turn, []
        self.marked = [key for key in self.marked if key in present]
        if self.selected not in present:
            self.selected = next(iter(present), None)
