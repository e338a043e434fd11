"""State as plain data, and reversible differences between two states."""

from collections.abc import Iterator
from typing import Any, TypeAlias, TypeVar

from cattrs import Converter
from cattrs.errors import CattrsError

from .state import Plain

T = TypeVar("T")
Change: TypeAlias = list[Any]
"""`[path, old, new]`, where None stands for a key that is not there."""

MALFORMED = (
    ArithmeticError,
    AttributeError,
    CattrsError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)
"""What reading data of the wrong shape can raise."""

_converter = Converter(
    omit_if_default=True, detailed_validation=False, unstruct_collection_overrides={tuple: list}
)


def to_plain(value: object, kind: Any = None) -> Plain:
    plain: Plain = _converter.unstructure(value, kind)
    return plain


def from_plain(plain: object, kind: type[T]) -> T:
    return _converter.structure(plain, kind)


def differences(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from differences(old.get(key), new.get(key), (*path, key))
    elif old != new:
        yield [list(path), old, new]


def copied(value: Any) -> Any:
    """A copy that can be patched. Lists are only ever replaced whole, so they are shared."""
    if type(value) is dict:
        return {key: copied(inner) for key, inner in value.items()}
    return value


def patch(plain: Plain, diff: list[Change], backward: bool = False) -> None:
    """Apply a diff in place. One that does not fit raises ValueError."""
    for path, old, new in diff:
        if backward:
            old, new = new, old
        holder, key = plain, path[0]
        for inner in path[1:]:
            holder, key = holder[key], inner
        held = holder.get(key)
        if held != old and (held or old):  # an editor may have spelled out a 0 that we leave out
            raise ValueError(f"{'.'.join(path)} is not what the step began from")
        if new is None:
            holder.pop(key, None)
        else:
            holder[key] = copied(new) if type(new) is dict else new
