"""A game's part in importing. Tables and sheets are read for every game without any."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from attrs import Factory

from beacon_engine.model.data import Data
from beacon_engine.model.frozen import frozen

from .reading import Reading

ProseReader: TypeAlias = Callable[[Iterable[tuple[int, str]], Reading], None]
"""Takes numbered lines, and adds a record for each creature among them."""

ActorReader: TypeAlias = Callable[[Any, int, Reading], Data]
"""Takes a Foundry VTT actor and its line. Returns its statistics, or raises `Refusal`."""


@frozen(kw_only=True)
class Importer:
    headings: Mapping[str, Sequence[str]] = Factory(dict)
    """For a field, the column headings that give it, beside its name and its label."""
    loose: Sequence[str] = ()
    """Fields whose headings a table may use for something else. No heading is taken to misspell
    one, and a value with no meaning is left out with a note."""
    read_stat_lines: ProseReader | None = None
    read_actor: ActorReader | None = None
    as_fields: Callable[[Data], Data] = dict
    """Turns the values of any record, as they were printed, into those that `add` takes."""
