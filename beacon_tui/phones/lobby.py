"""Rations for those at the door, so that no device can keep the others out or the GM waiting."""

from collections import Counter
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Generic, TypeVar

C = TypeVar("C")

STRANGERS = 100  # with the phones, well below the 256 open files that macOS allows
_CONNECTIONS = (400, 40)  # from one address: at once, and then each second
_ADDRESSES = 1_000


class Ration:
    """So much at once, and then so much each second."""

    def __init__(self, most: int, each_second: int, clock: Callable[[], float] = monotonic) -> None:
        self._most, self._each_second, self._clock = most, each_second, clock
        self._left, self._when = float(most), clock()

    def allows(self, amount: int = 1) -> bool:
        now = self._clock()
        self._left = min(self._most, self._left + (now - self._when) * self._each_second)
        self._when = now
        if amount > self._left:
            return False
        self._left -= amount
        return True


class Lobby(Generic[C]):
    """The connections that have not yet shown the key."""

    def __init__(self) -> None:
        self._addresses: dict[C, str] = {}  # the oldest first
        self._rations: dict[str, Ration] = {}

    def __iter__(self) -> Iterator[C]:
        return iter(list(self._addresses))

    def enter(self, connection: C, address: str) -> C | None:
        """Returns one that must go: in a full lobby, the oldest of the address that has most."""
        ration = self._rations.setdefault(address, Ration(*_CONNECTIONS))
        if len(self._rations) > _ADDRESSES:
            del self._rations[next(iter(self._rations))]
        if not ration.allows():
            return connection
        self._addresses[connection] = address
        if len(self._addresses) <= STRANGERS:
            return None
        ((greediest, _),) = Counter(self._addresses.values()).most_common(1)
        oldest = next(each for each, where in self._addresses.items() if where == greediest)
        self.leave(oldest)
        return oldest

    def leave(self, connection: C) -> None:
        self._addresses.pop(connection, None)
