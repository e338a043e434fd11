"""Each thing that an import found, and the notes that are about it."""

import re
from collections.abc import Iterable, Sequence

from attrs import Factory, define

from beacon_engine.model.data import Data

_PARTICULARS = re.compile(r"`[^`]*+`|[+-]?[0-9][0-9d+/'-]*+")
_CLAUSE = re.compile(r"(?:[^;`]++|`[^`]*+`?)++")
_TELLING_WORDS = 5


@define(eq=False)
class Find:
    """A creature, or with a `problem` something that was skipped."""

    where: str
    fields: Data = Factory(dict)
    """Checked by the game, or if there is a problem as they were written."""
    problem: str = ""
    notes: list[str] = Factory(list)
    printed: Sequence[tuple[str, str]] = ()
    """Its labels and their text, as the source has them."""

    @property
    def name(self) -> str:
        return str(self.fields.get("name", ""))


def hand_out(notes: Iterable[str], finds: Sequence[Find], source: str) -> list[str]:
    """Give each note of one source to the find that it is about. Returns those about none."""
    by_place: dict[str, list[Find]] = {}
    by_name: dict[str, Find] = {}
    for find in finds:
        by_place.setdefault(find.where, []).append(find)
        by_name.setdefault(find.name, find)
    by_both = {(find.where, find.name): find for find in reversed(finds)}
    rest = []
    for note in notes:
        line, _, text = note.removeprefix(source).partition(": ")
        where, name = source + line, text.partition(": ")[0].strip("`")
        there = by_place.get(where, [])
        alone = there[0] if len(there) == 1 else None
        if owner := by_both.get((where, name)) or alone or by_name.get(name):
            owner.notes += _clauses(text.removeprefix(f"{owner.name}: "))
        else:
            rest.append(note)
    return rest


def _clauses(note: str) -> list[str]:
    """One note may tell of several fields, with a `;` between them."""
    return [f"{clause.strip().removesuffix('.')}." for clause in _CLAUSE.findall(note)]


def kind_of(note: str, name: str = "") -> str:
    """What like notes share: their first words, less the creature's name and its figures."""
    words = _PARTICULARS.sub("_", note.replace(f" {name} ", " _ ", 1)).split()
    return " ".join(words[:_TELLING_WORDS])
