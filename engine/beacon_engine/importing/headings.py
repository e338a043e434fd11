"""Comparing the headings of columns, and spotting misspelt ones."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from beacon_engine.model import limits
from beacon_engine.model.text import fold

# Usual columns that are no field, though some look like a misspelt one.
_UNRELATED = frozenset(
    ("id", "xp", "cr", "type", "kind", "size", "note", "notes", "reward", "species", "source",
     "page", "role", "race", "tags", "game", "side", "status", "spells", "slug")
)  # fmt: skip


@lru_cache(maxsize=256)
def heading_key(heading: str) -> str:
    """A heading as it is compared: `Hit Points` is `hitpoints`."""
    return re.sub(r"[\W_]", "", fold(heading[: limits.NAME]))


def is_not_ours(heading: str) -> bool:
    """Whether a heading is a usual one that no game has a field for."""
    return heading_key(heading) in _UNRELATED


def slip_for(word: str, names: Iterable[str]) -> str | None:
    """The name that a word most likely misspells. Stricter than a suggestion need be."""
    key, known = heading_key(word), list(names)
    if is_not_ours(word):
        return None
    swapped = (name for name in known if sorted(name) == sorted(key))
    return next(swapped, None) or next(iter(get_close_matches(key, known, 1, 0.75)), None)
