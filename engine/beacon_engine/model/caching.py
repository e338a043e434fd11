"""Remembering what follows from frozen values that are slow to hash, or cannot be."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")
R = TypeVar("R")
_MOST = 512


def once_for_each_pair(work_out: Callable[[A, B], R]) -> Callable[[A, B], R]:
    """Cache by the very objects, such as a sheet and a book. An edit makes a new one."""
    known: dict[tuple[int, int], tuple[R, A, B]] = {}  # holding them keeps their ids from reuse

    @wraps(work_out)
    def cached(first: A, second: B) -> R:
        key = id(first), id(second)
        if (found := known.get(key)) is None:
            if len(known) >= _MOST:
                known.clear()
            found = known[key] = work_out(first, second), first, second
        return found[0]

    return cached
