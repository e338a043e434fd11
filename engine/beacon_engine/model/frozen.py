"""`attrs.frozen` and `attrs.define`, at a fraction of the cost for each class.

A start defines some eighty of them and uses a third, so attrs is handed a class only when it is
first used. Most of its time goes on compiling methods, so for a frozen class it compiles only
`__init__`. Comparing, hashing and printing read the fields instead.

`evolve` is attrs' own, but several times as quick for these classes. That suits a combatant's
stats and effects, which change with every blow of a forecast.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from threading import RLock
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["define", "evolve", "frozen"]

_FIELD_COUNTS: dict[type, int] = {}  # of each class that `evolve` may simply copy
_FINISHING = RLock()  # a large import is read in a thread
_new, _set = object.__new__, object.__setattr__


def _frozen(kind: Any = None, *, kw_only: bool = False) -> Any:
    if kind is None:
        return partial(_frozen, kw_only=kw_only)
    has_a_parent = any("__attrs_attrs__" in vars(each) for each in kind.__mro__)
    if has_a_parent and not (kind.__annotations__ or "__attrs_post_init__" in vars(kind)):
        return kind  # it adds no field, as many facts do not, so its parent's methods serve
    unfinished = _Unfinished(kind, kw_only)
    kind.__attrs_attrs__, kind.__new__ = unfinished, staticmethod(unfinished.first_instance)
    return kind


class _Unfinished:
    """Stands for a class's fields, until they are asked for or an instance is made."""

    def __init__(self, kind: Any, kw_only: bool) -> None:
        self._kind, self._kw_only = kind, kw_only

    def __get__(self, *_: object) -> object:
        with _FINISHING:
            if vars(self._kind)["__attrs_attrs__"] is self:
                _finish(self._kind, self._kw_only)
        return self._kind.__attrs_attrs__

    def first_instance(self, kind: type, /, *_: object, **__: object) -> object:
        self.__get__()
        return _with_a_plain_dict(kind)


def _finish(kind: Any, kw_only: bool) -> None:
    attrs.frozen(kind, kw_only=kw_only, slots=False, eq=False, repr=False)
    compared = [field.name for field in attrs.fields(kind) if field.eq]
    values: Callable[[object], object] = attrgetter("__class__", *compared)

    def equals(self: object, other: object) -> Any:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    kind.__eq__, kind.__hash__, kind.__repr__ = equals, lambda self: hash(values(self)), _repr
    if _only_stores(kind):
        _FIELD_COUNTS[kind] = len(attrs.fields(kind))
    kind.__new__ = staticmethod(_with_a_plain_dict)


def _with_a_plain_dict(kind: type, /, *_: object, **__: object) -> object:
    """Python's own would share its keys, and fields are slower to read from that or its copies."""
    made: object = _new(kind)
    _set(made, "__dict__", {})
    return made


def _only_stores(kind: Any) -> bool:
    """Whether its `__init__` does nothing but keep what it is given."""
    return not hasattr(kind, "__attrs_post_init__") and all(
        field.init and not (field.converter or field.validator) for field in attrs.fields(kind)
    )


def _define(kind: Any = None, **options: Any) -> Any:
    """For a class with no subclass. It has no slots, and no fields until its first instance."""
    if kind is None:
        return partial(_define, **options)

    def first_init(self: object, /, *values: object, **named: object) -> None:
        with _FINISHING:
            if kind.__init__ is first_init:
                attrs.define(kind, slots=False, init=True, **options)
        kind.__init__(self, *values, **named)

    kind.__init__ = first_init
    return kind


def _evolve(value: Any, /, **changes: Any) -> Any:
    kind = type(value)
    if kind in _FIELD_COUNTS:
        fields = value.__dict__ | changes
        if len(fields) == _FIELD_COUNTS[kind]:  # so no name is wrong, and nothing is cached
            copy = _new(kind)
            _set(copy, "__dict__", fields)
            return copy
    return attrs.evolve(value, **changes)


def _repr(self: Any) -> str:
    shown = [field.name for field in attrs.fields(type(self)) if field.repr]
    listed = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
    return f"{type(self).__name__}({listed})"


if TYPE_CHECKING:  # mypy checks `evolve` only for the decorators that it knows
    from attrs import define, evolve, frozen
else:
    define, evolve, frozen = _define, _evolve, _frozen
