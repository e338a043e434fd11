"""Reversible differences between two states, as a file holds them."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from .data import Data

Change: TypeAlias = list[Any]
"""`[path, old, new]`, where None stands for a key that is not there."""


def differences(old: object, new: object, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            if (was := old.get(key)) != (now := new.get(key)):
                yield from differences(was, now, (*path, key))
    elif old != new:
        yield [list(path), old, new]


def copied(value: Any) -> Any:
    """A copy that can be patched. Lists are only ever replaced whole, so they are shared."""
    if type(value) is dict:
        return {key: copied(inner) for key, inner in value.items()}
    return value


def patch(data: Data, diff: Iterable[Change], backward: bool = False) -> None:
    """Apply a diff in place. One that does not fit raises ValueError."""
    for path, old, new in diff:
        if backward:
            old, new = new, old
        holder, key = data, None
        for inner in path:
            if key is not None:
                holder = holder[key]
            key = inner
        if key is None:
            raise ValueError("a change has no path")
        held = holder.get(key)
        if held != old and (held or old):  # an editor may have spelled out a 0 that we leave out
            raise ValueError(f"{'.'.join(path)} is not what the step began from")
        if new is None:
            holder.pop(key, None)
        else:
            holder[key] = copied(new) if type(new) is dict else new
