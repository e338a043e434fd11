"""The combatants on either side of one step, worked out from diffs without running a rule."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Generic
from weakref import WeakKeyDictionary

from beacon_engine.history.history import History
from beacon_engine.history.stored_state import read_combatant
from beacon_engine.model.data import MALFORMED, Data
from beacon_engine.model.diffs import Change, patched_list, undoing
from beacon_engine.model.state import S
from beacon_engine.model.steps import Step
from beacon_engine.rules.combatant import Combatant

_TURN_KEEPING = (["begun"], ["turns"])
_LATEST: WeakKeyDictionary[object, tuple[Step, list[Any]]] = WeakKeyDictionary()
"""By the table that shows a fight: the step last looked into, and whom it changed."""


class Past(Generic[S]):
    """A history's combatants as they stood at another time. Only those that differ are held."""

    def __init__(self, history: History[S]) -> None:
        self.table, self._now = history.shown, history.written_combatants()
        self._held: dict[str, Data | None] = {}

    def apply(self, diff: Iterable[Change]) -> None:
        for path, old, new in diff:
            if path[0] == "combatants":
                key = path[1]
                self._held[key] = _put(self.stored(key), path[2:], old, new)

    def stored(self, key: str) -> Data | None:
        """In the form that a file holds. None for one who was not there. Only to be read."""
        return self._held[key] if key in self._held else self._now.get(key)

    def group(self, key: str) -> str:
        return str((self.stored(key) or {}).get("group", ""))

    def has_begun(self, key: str) -> bool:
        return bool((self.stored(key) or {}).get("begun"))

    def name(self, key: str) -> str:
        if key in self._held:
            return str((self._held[key] or {}).get("name", "Someone"))
        return str(self.table.find(key) or "Someone")

    def changed_by(self, step: Step) -> Sequence[tuple[Combatant[S], Combatant[S]]]:
        """Before and after, for each who was there throughout the step and was changed by it."""
        if self._held:
            return list(self._changed_by(step))
        latest = _LATEST.get(self.table)  # the log and the cue both ask
        if latest is None or latest[0] is not step:
            latest = _LATEST[self.table] = (step, list(self._changed_by(step)))
        return latest[1]

    def _changed_by(self, step: Step) -> Iterator[tuple[Combatant[S], Combatant[S]]]:
        changes: dict[str, list[Change]] = {}
        for path, old, new in step.diff:
            if path[0] == "combatants" and path[2:] and path[2:] not in _TURN_KEEPING:
                changes.setdefault(path[1], []).append([path[2:], old, new])
        game = self.table.game
        for key, own in changes.items():
            before = _put_all(self.stored(key), undoing(own))
            after = _put_all(before, own)
            try:
                was = read_combatant(game, before)
                is_current = after == self._now.get(key)
                now = (
                    self.table.combatants[key].stored if is_current else read_combatant(game, after)
                )
            except MALFORMED:  # the file was edited by hand; the step's sentences still show
                continue
            yield Combatant(key, was), Combatant(key, now)


def _put_all(data: Data | None, diff: Iterable[Change]) -> Data | None:
    for path, old, new in diff:
        data = _put(data, path, old, new)
    return data


def _put(data: Data | None, path: list[Any], old: object, value: object) -> Data | None:
    """A copy with one value set, whatever was there. None takes it away. The rest is shared."""
    if not path:
        return value if isinstance(value, dict) else None
    data = dict(data or {})
    if path[1:]:
        inner = data.get(path[0])
        if type(path[1]) is int:
            with suppress(*MALFORMED):  # the file was edited by hand
                data[path[0]] = patched_list(inner, path[1:], old, value)
            return data
        value = _put(inner if isinstance(inner, dict) else None, path[1:], old, value)
    if value is None:
        data.pop(path[0], None)
    else:
        data[path[0]] = value
    return data
