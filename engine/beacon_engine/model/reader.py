"""Reading plain data as a type says. Importing cattrs takes longer than all a start's reading."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from types import NoneType
from typing import Any, Literal, TypeAlias, TypeVar, get_args, get_origin

from attrs import fields_dict, has

Read: TypeAlias = Callable[[Any], Any]


class Reader:
    """It converts what it can. Data of another shape raises one of `MALFORMED`."""

    def __init__(self) -> None:
        self.of: Callable[[Any], Read] = cache(self.work_out)
        """The function that reads one type."""

    def work_out(self, kind: Any) -> Read:
        origin: Any = get_origin(kind) or kind
        inner = get_args(kind)
        if kind is Any or isinstance(kind, TypeVar):
            return lambda value: value
        if kind in (str, int, bool, float):
            return partial(kind)
        if origin is Literal:
            return lambda value: _one_of(inner, value)
        if origin is tuple and inner[-1] is not ...:
            return self._row(*map(self.of, inner))
        if origin in (tuple, list):
            item = self.of(inner[0])
            return lambda values: origin(map(item, values))
        if origin is dict:
            return self._table(*map(self.of, inner))
        if origin is Counter:
            counts = self._table(self.of(inner[0]), int)
            return lambda data: Counter(counts(data))
        if len(inner) == 2 and NoneType in inner:
            given = self.of(inner[inner[0] is NoneType])
            return lambda value: None if value is None else given(value)
        if has(origin):
            return self.record(origin)
        raise NotImplementedError(f"{kind} cannot be read from plain data")

    def record(self, kind: Any) -> Read:
        """It goes by the keys that are there, since most are left out. Others are ignored."""
        known, reader_of = fields_dict(kind), self.of

        def read(data: dict[str, Any]) -> object:
            values: dict[Any, object] = {}
            for name, value in data.items():
                if field := known.get(name):
                    is_plain = type(value) is field.type
                    values[field.alias] = value if is_plain else reader_of(field.type)(value)
            return kind(**values)

        return read

    @staticmethod
    def _row(*readers: Read) -> Read:
        return lambda row: tuple([read(each) for read, each in zip(readers, row, strict=True)])

    @staticmethod
    def _table(read_key: Read, read_value: Read) -> Read:
        return lambda data: {read_key(key): read_value(value) for key, value in data.items()}


def _one_of(allowed: tuple[object, ...], value: object) -> object:
    if value not in allowed:
        raise ValueError(f"{value!r} is none of {allowed}")
    return value
