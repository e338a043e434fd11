"""The combatants on either side of one step, worked out from diffs without running a rule."""

from collections.abc import Iterable, Iterator
from typing import Generic

from beacon_engine.history.history import History
from beacon_engine.history.stored_state import read_combatant
from beacon_engine.model.data import MALFORMED, Data
from beacon_engine.model.diffs import Change, copied
from beacon_engine.model.state import S
from beacon_engine.model.steps import Step
from beacon_engine.rules.combatant import Combatant

_TURN_KEEPING = (["begun"], ["turns"])


class Past(Generic[S]):
    """A history's combatants as they stood at another time. Only those that differ are held."""

    def __init__(self, history: History[S]) -> None:
        self.table, self._now = history.shown, history.written_combatants()
        self._held: dict[str, Data | None] = {}

    def apply(self, diff: Iterable[Change], backward: bool = False) -> None:
        for path, old, new in diff:
            if path[0] == "combatants":
                key = path[1]
                self._held[key] = _put(self.stored(key), path[2:], old if backward else new)

    def stored(self, key: str) -> Data | None:
        """In the form that a file holds. None for one who was not there."""
        if key not in self._held:
            self._held[key] = copied(self._now.get(key))
        return self._held[key]

    def name(self, key: str) -> str:
        if key in self._held:
            return str((self._held[key] or {}).get("name", "Someone"))
        return str(self.table.find(key) or "Someone")

    def changed_by(self, step: Step) -> Iterator[tuple[Combatant[S], Combatant[S]]]:
        """Before and after, for each who was there throughout the step and was changed by it."""
        changes: dict[str, list[Change]] = {}
        for path, old, new in step.diff:
            if path[0] == "combatants" and path[2:] and path[2:] not in _TURN_KEEPING:
                changes.setdefault(path[1], []).append([path[2:], old, new])
        game = self.table.game
        for key, own in changes.items():
            before, after = copied(self.stored(key)), copied(self.stored(key))
            for path, old, new in own:
                before, after = _put(before, path, old), _put(after, path, new)
            try:
                was, now = read_combatant(game, before), read_combatant(game, after)
            except MALFORMED:  # the file was edited by hand; the step's sentences still show
                continue
            yield Combatant(key, was), Combatant(key, now)


def _put(data: Data | None, path: list[str], value: object) -> Data | None:
    """Set one value in place, whatever was there. None takes it away."""
    if not path:
        return copied(value) if isinstance(value, dict) else None
    inner = data.get(path[0]) if data else None
    if path[1:]:
        value = _put(inner if isinstance(inner, dict) else None, path[1:], value)
    data = {} if data is None else data
    if value is None:
        data.pop(path[0], None)
    else:
        data[path[0]] = copied(value) if not path[1:] else value
    return data
