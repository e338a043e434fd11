"""Typed values to and from what JSON and TOML can hold."""

from typing import Any, TypeAlias, TypeVar

from attrs import has
from cattrs import Converter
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

_converter = Converter(
    omit_if_default=True, detailed_validation=False, unstruct_collection_overrides={tuple: list}
)


def _is_plain_class(kind: object) -> bool:
    return isinstance(kind, type) and has(kind) and not hasattr(kind, "__parameters__")


# Compiling a reader for each class takes longer than reading all that a start needs.
_converter.register_structure_hook_func(_is_plain_class, _converter.structure_attrs_fromdict)


def to_data(value: object, kind: object = None) -> Data:
    data: Data = _converter.unstructure(value, kind)
    return data


def from_data(data: object, kind: type[T]) -> T:
    return _converter.structure(data, kind)
