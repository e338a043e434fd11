"""Reversible differences between two states, as a file holds them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from .data import Data

Change: TypeAlias = list[Any]
"""`[path, old, new]`, where None stands for a key that is not there.

A number in a path is a place in a list. At its end, `old` and `new` are the items from there on
that go and that come.
"""

_SHORT = 20  # items. Earlier releases read only whole lists, so ordinary ones stay whole.


def differences(old: object, new: object, path: Sequence[str | int] = ()) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            if (was := old.get(key)) != (now := new.get(key)):
                yield from differences(was, now, (*path, key))
    elif _is_long(old) and _is_long(new):
        yield from _list_differences(old, new, path)
    elif old != new:
        yield [list(path), old, new]


def _is_long(value: object) -> bool:
    return type(value) is list and (len(value) > _SHORT or any(map(_has_a_long_list, value)))


def _has_a_long_list(item: object) -> bool:
    return type(item) is dict and any(map(_is_long, item.values()))


def _list_differences(old: Any, new: Any, path: Sequence[str | int]) -> Iterator[Change]:
    """Only the items that differ, or a file would grow by the whole list with every step."""
    from difflib import SequenceMatcher  # seldom needed

    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)))
    for kind, old_start, old_end, start, end in matcher.get_opcodes():
        gone, come = old[old_start:old_end], new[start:end]
        if kind == "equal":
            continue
        if len(gone) == len(come) and all(map(_has_a_long_list, (*gone, *come))):
            for place, (was, now) in enumerate(zip(gone, come, strict=True), start):
                yield from differences(was, now, (*path, place))
        else:
            yield [[*path, start], gone, come]


def in_todays_form(diff: Iterable[Change]) -> Iterator[Change]:
    """An older step holds even a long list whole."""
    for path, old, new in diff:
        if type(path[-1]) is int:
            yield [path, old, new]
        else:
            yield from differences(old, new, path)


def undoing(diff: Sequence[Change]) -> list[Change]:
    """The diff that takes this one back."""
    return [[path, new, old] for path, old, new in reversed(diff)]


def items_changed(diff: Iterable[Change], *where: str) -> tuple[list[Any], list[Any]]:
    """What goes from a list, and what comes. `*` in its path stands for any one key."""
    gone, come = [], []
    for path, old, new in diff:
        keys = path[:-1] if type(path[-1]) is int else path
        if len(keys) == len(where) and all(map(_fits, keys, where)):
            old, new = old or [], new or []
            gone += [item for item in old if item not in new]
            come += [item for item in new if item not in old]
    return gone, come


def _fits(key: object, wanted: str) -> bool:
    return wanted in ("*", key)


def copied(value: Any) -> Any:
    """A copy that can be patched. Lists are never changed in place, so they are shared."""
    if type(value) is dict:
        return {key: copied(each) if type(each) is dict else each for key, each in value.items()}
    return value


def patch(data: Data, diff: Iterable[Change]) -> None:
    """Apply a diff in place. One that does not fit raises one of `MALFORMED`."""
    for path, old, new in diff:
        holder, key = data, None
        for inner in path:
            if key is not None:
                if type(inner) is int:
                    holder[key] = patched_list(holder[key], path[path.index(inner) :], old, new)
                    break
                holder = holder[key]
            key = inner
        else:
            if type(key) is not str:
                raise ValueError("a change has no path")
            held = holder.get(key)
            if held != old and (held or old):  # an editor may have spelled out a 0
                raise ValueError(f"{path} is not what the step began from")
            if new is None:
                holder.pop(key, None)
            else:
                holder[key] = copied(new) if type(new) is dict else new


def patched_list(items: Any, path: Sequence[Any], old: Any, new: Any) -> list[Any]:
    """A copy with one change made, whose path begins with a place in it."""
    place, *deeper = path
    if deeper:
        item = copied(items[place])
        patch(item, [[deeper, old, new]])
        old, new = [items[place]], [item]
    end = place + len(old)
    if not 0 <= place <= len(items) or items[place:end] != old or type(new) is not list:
        raise ValueError("a list is not what the step began from")
    return [*items[:place], *new, *items[end:]]
