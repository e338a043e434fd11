"""Typed values to and from what JSON and TOML can hold."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias, TypeVar

from .reader import Reader

T = TypeVar("T")
Data: TypeAlias = dict[str, Any]
"""A JSON object or a TOML table. Its values are checked by whoever reads it."""

MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
"""What reading data of the wrong shape can raise."""

_reader = Reader()


@cache
def _writer() -> Callable[[object, object], Data]:
    from cattrs import Converter  # only a change needs it

    converter = Converter(omit_if_default=True, unstruct_collection_overrides={tuple: list})
    return converter.unstructure


def to_data(value: object, kind: object = None) -> Data:
    return _writer()(value, kind)


def from_data(data: object, kind: type[T]) -> T:
    """A field whose type is a type variable is taken as it is."""
    value: T = _reader.of(kind)(data)
    return value
