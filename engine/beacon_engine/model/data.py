"""Typed values to and from what JSON and TOML can hold."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias, TypeVar, get_args, get_origin

from attrs import fields, has
from cattrs import BaseConverter, Converter
from cattrs.errors import CattrsError

T = TypeVar("T")
Data: TypeAlias = dict[str, Any]
"""A JSON object or a TOML table. Its values are checked by whoever reads it."""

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

# Compiling a reader for each class, as `Converter` does, takes longer than all a start's reading.
_reader = BaseConverter(detailed_validation=False)
_reader.register_structure_hook_func(lambda kind: isinstance(kind, TypeVar), lambda value, _: value)


@cache
def _fields_of(kind: Any) -> dict[str, tuple[str, Callable[[Any, Any], object], object]]:
    """By each field's name: its argument, its reader and its type."""
    hook = _reader.get_structure_hook
    return {each.name: (each.alias, hook(each.type), each.type) for each in fields(kind)}


def _read_record(data: Data, kind: Any) -> object:
    """It goes by the keys that are there, since most fields are left out. Others are ignored."""
    if not isinstance(data, dict):
        return _reader.structure_attrs_fromdict(data, kind)
    known, values = _fields_of(kind), {}
    for name, value in data.items():
        if field := known.get(name):
            argument, read, its_type = field
            values[argument] = value if type(value) is its_type else read(value, its_type)
    return kind(**values)


_reader.register_structure_hook_func(
    lambda kind: isinstance(kind, type) and has(kind), _read_record
)


def _is_counter(kind: object) -> bool:
    origin: object = get_origin(kind)
    return origin is Counter


def _read_counter(counts: Data, kind: object) -> Counter[object]:
    (counted,) = get_args(kind)
    return Counter({_reader.structure(key, counted): int(count) for key, count in counts.items()})


_reader.register_structure_hook_func(_is_counter, _read_counter)


@cache
def _writer() -> Converter:
    return Converter(omit_if_default=True, unstruct_collection_overrides={tuple: list})


def to_data(value: object, kind: object = None) -> Data:
    data: Data = _writer().unstructure(value, kind)
    return data


def from_data(data: object, kind: type[T]) -> T:
    """A field whose type is a type variable is taken as it is."""
    return _reader.structure(data, kind)
