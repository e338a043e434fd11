"""`attrs.frozen`, at half the cost for each class.

A start defines some sixty of them, and most of attrs' time goes on compiling each one's methods.
Here it compiles only `__init__`. Comparing, hashing and printing read the fields instead.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _frozen(kind: Any = None, *, kw_only: bool = False, slots: bool = True) -> Any:
    if kind is None:
        return partial(_frozen, kw_only=kw_only, slots=slots)
    if attrs.has(kind) and not (kind.__annotations__ or "__attrs_post_init__" in vars(kind)):
        return kind  # it adds no field, as many facts do not, so its parent's methods serve
    kind = attrs.frozen(kind, kw_only=kw_only, slots=slots, eq=False, repr=False)
    compared = [field.name for field in attrs.fields(kind) if field.eq]
    values: Callable[[object], object] = attrgetter("__class__", *compared)

    def equals(self: object, other: object) -> Any:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    kind.__eq__, kind.__hash__, kind.__repr__ = equals, lambda self: hash(values(self)), _repr
    return kind


def _repr(self: Any) -> str:
    shown = [field.name for field in attrs.fields(type(self)) if field.repr]
    listed = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
    return f"{type(self).__name__}({listed})"


if TYPE_CHECKING:  # mypy checks `evolve` only for the decorators that it knows
    from attrs import frozen
else:
    frozen = _frozen
