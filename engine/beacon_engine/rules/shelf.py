"""A table whose bulk is read only when it is first needed."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TypeVar

E = TypeVar("E")


class Shelf(Mapping[str, E]):
    """Entries that are at hand, over the rest. Finding one of the first reads nothing."""

    def __init__(self, at_hand: Mapping[str, E], rest: Callable[[], Mapping[str, E]]) -> None:
        self.at_hand, self._rest = at_hand, rest

    @cached_property
    def _whole(self) -> dict[str, E]:
        return {**self._rest(), **self.at_hand}

    def __getitem__(self, name: str) -> E:
        return self.at_hand[name] if name in self.at_hand else self._whole[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole)

    def __len__(self) -> int:
        return len(self._whole)


def at_hand(table: Mapping[str, E]) -> Mapping[str, E]:
    """The entries of a table that need no reading."""
    return table.at_hand if isinstance(table, Shelf) else table
