"""A table whose bulk is read only when it is first needed."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TypeVar

E = TypeVar("E")


class Shelf(Mapping[str, E]):
    """Entries that are at hand, over the rest. Finding one of the first reads nothing."""

    def __init__(self, at_hand: Mapping[str, E], rest: Callable[[], Mapping[str, E]]) -> None:
        self.at_hand, self._find_the_rest = at_hand, rest
        self._found = dict(at_hand)

    @cached_property
    def _rest(self) -> Mapping[str, E]:
        return self._find_the_rest()

    @cached_property
    def _names(self) -> dict[str, None]:
        return dict.fromkeys([*self._rest, *self.at_hand])

    def __getitem__(self, name: str) -> E:
        if name not in self._found:
            self._found[name] = self._rest[name]
        return self._found[name]

    def __contains__(self, name: object) -> bool:
        return name in self._found or name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class Unread(Mapping[str, E]):
    """Entries as text. Each is read when it is first looked at."""

    def __init__(self, texts: Mapping[str, str], read: Callable[[str, str], E]) -> None:
        self._texts, self._read = texts, read
        self._known: dict[str, E] = {}

    def __getitem__(self, name: str) -> E:
        if name not in self._known:
            self._known[name] = self._read(name, self._texts[name])
        return self._known[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


def at_hand(table: Mapping[str, E]) -> Mapping[str, E]:
    """The entries of a table that need no reading."""
    return table.at_hand if isinstance(table, Shelf) else table
