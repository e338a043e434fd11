"""An encounter's state in the form that a file holds, and the diff between two states."""

import marshal
from functools import lru_cache
from operator import attrgetter
from typing import Any

from attrs import evolve, fields

from beacon_engine.game import Game
from beacon_engine.model.data import Data, from_data, to_data
from beacon_engine.model.diffs import Change, differences
from beacon_engine.model.state import Encounter, S, StoredCombatant
from beacon_engine.rules.protocols import Protocols
from beacon_engine.rules.table import Table

_unnamed = attrgetter(*(each.name for each in fields(StoredCombatant) if each.name != "name"))


def stored_type(game: Protocols[S, Table[S]]) -> Any:
    return StoredCombatant[game.rules.stats_type]  # type: ignore[name-defined]


def read_combatant(game: Protocols[S, Table[S]], data: Any) -> StoredCombatant[S]:
    """Data of another shape raises one of `MALFORMED`."""
    kind: type = game.rules.stats_type
    return _read_combatant(kind, _packed(data))


def _packed(data: Data) -> bytes:
    """A key for a cache. Marshal's version 2 packs equal data as equal bytes."""
    return marshal.dumps(data, 2)


@lru_cache(maxsize=512)
def _read_combatant(kind: type, packed: bytes) -> StoredCombatant[Any]:
    """The log asks for the same ones as the timeline, just after it."""
    data = marshal.loads(packed)
    return from_data(data | {"stats": _read_stats(kind, _packed(data["stats"]))}, StoredCombatant)


@lru_cache(maxsize=512)
def _read_stats(kind: type, packed: bytes) -> object:
    """Copies of a creature are read once."""
    return from_data(marshal.loads(packed), kind)


def _scene(encounter: Encounter[S]) -> Data:
    """All but combatants and triggers. The tables are always there, so diffs go key by key."""
    tables: Data = {"fight": {}, "combatants": {}, "options": {}, "numbers": {}}
    return tables | to_data(evolve(encounter, combatants={}, triggers={}), Encounter[Any])


def store_state(game: Game[S], encounter: Encounter[S]) -> Data:
    kind = stored_type(game)
    combatants = {key: to_data(each, kind) for key, each in encounter.combatants.items()}
    triggers = {"triggers": _triggers(encounter)} if encounter.triggers else {}
    return _scene(encounter) | {"combatants": combatants} | triggers


def _triggers(encounter: Encounter[S]) -> Data | None:
    return {key: to_data(each) for key, each in encounter.triggers.items()} or None


def diff(game: Game[S], before: Encounter[S], after: Encounter[S]) -> list[Change]:
    """Only the combatants that the step touched are looked into."""
    changes = list(differences(_scene(before), _scene(after)))
    if before.triggers is not after.triggers:
        changes.extend(differences(_triggers(before), _triggers(after), ("triggers",)))
    kind, last = stored_type(game), None
    own: list[Change] = []
    for key in before.combatants | after.combatants:
        old, new = before.combatants.get(key), after.combatants.get(key)
        if old is new:
            continue
        alike = (_unnamed(old), _unnamed(new)) if old and new and old.name == new.name else None
        if alike is None or alike != last:  # a run of copies that changed alike is worked out once
            own = list(differences(old and to_data(old, kind), new and to_data(new, kind)))
        last = alike
        changes += ([["combatants", key, *path], was, now] for path, was, now in own)
    return changes
