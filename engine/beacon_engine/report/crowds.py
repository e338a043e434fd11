"""Several combatants in a few words."""

from collections.abc import Sequence

from beacon_engine.language.targets import stem_and_number
from beacon_engine.model.text import listing


def by_kind(names: Sequence[str]) -> list[str]:
    """`Imp ×8` and `Fire Fiend`."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(stem_and_number(name)[0], []).append(name)
    return [f"{kind} ×{len(own)}" if own[1:] else own[0] for kind, own in kinds.items()]


def crowd(names: Sequence[str]) -> str:
    return listing(by_kind(names), "and", 3)
