"""Joining two sets of changes to one combatant, field by field, in the form that a file holds."""

from collections.abc import Iterator
from typing import Any

from beacon_engine.model.data import Data

_BY_NAME = ("effects", "counters")  # lists whose entries are fields in their own right


def merged_changes(base: Data, fight: Data, campaign: Data, wins: bool) -> tuple[Data, list[str]]:
    """Both sides' changes to `base`, and the fields that they changed differently.

    In those the fight's value stands if it `wins`, and else the campaign's.
    """
    clashes: list[str] = []

    def merge(was: Any, ours: Any, theirs: Any, path: tuple[str, ...]) -> Any:
        if ours in (was, theirs):
            return theirs
        if theirs == was:
            return ours
        is_entry = len(path) == 2 and path[0] in _BY_NAME
        divisible = not is_entry or (path[0] == "counters" and ours and theirs)
        if divisible and all(isinstance(each, dict | None) for each in (was, ours, theirs)):
            was, ours, theirs = was or {}, ours or {}, theirs or {}
            values = {
                key: merge(was.get(key), ours.get(key), theirs.get(key), (*path, key))
                for key in theirs | ours
            }
            return {key: value for key, value in values.items() if value is not None}
        clashes.append(_field_name(path))
        return ours if wins else theirs

    whole = merge(_keyed(base), _keyed(fight), _keyed(campaign), ())
    lists = {name: list(whole.get(name, {}).values()) for name in _BY_NAME}
    return whole | lists, list(dict.fromkeys(clashes))


def _keyed(combatant: Data) -> Data:
    return combatant | {name: dict(_entries(combatant.get(name, ()))) for name in _BY_NAME}


def _entries(listed: list[Data]) -> Iterator[tuple[str, Data]]:
    for each in listed:
        yield f"{each.get('kind', '')}:{each['name']} {each.get('detail', '')}".rstrip(), each


def _field_name(path: tuple[str, ...]) -> str:
    return path[1].partition(":")[2] if path[0] in _BY_NAME else path[-1]
