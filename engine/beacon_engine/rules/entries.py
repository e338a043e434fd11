"""Reading an entry of a book. It refuses unknown keys, and values of the wrong type."""

import re
from functools import partial
from typing import Any, Literal, get_args, get_origin

from attrs import NOTHING, fields, resolve_types

from beacon_engine.model.data import Data
from beacon_engine.model.reader import Read, Reader
from beacon_engine.model.text import unknown

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_WANTED: dict[type, str] = {str: "text in quotes", int: "a whole number", bool: "true or false"}


class _StrictReader(Reader):
    def work_out(self, kind: Any) -> Read:
        origin: object = get_origin(kind)
        if kind in _WANTED:
            return partial(_exactly, kind)
        if kind == int | str:
            return _number_or_text
        if kind == tuple[str, ...]:
            return _words
        if origin is Literal:
            return partial(_one_of, get_args(kind))
        return super().work_out(kind)

    def record(self, kind: Any) -> Read:
        keys = {field.name: field for field in fields(resolve_types(kind)) if field.init}

        def read(written: Data) -> object:
            values = {}
            for key, field in keys.items():
                if field.default is NOTHING or key in written:
                    value = written[key]
                    is_bare_amount = type(value) is int and field.metadata.get("amount")
                    values[key] = str(value) if is_bare_amount else self.of(field.type)(value)
            if extra := written.keys() - keys.keys():
                raise unknown(min(extra), keys, "key")
            return kind(**values)

        return read


def _exactly(kind: type, value: object) -> object:
    if kind is not str and isinstance(value, str):  # a number or a yes, in quotes
        word = value.strip().lower()
        value = int(word) if re.fullmatch("[+-]?[0-9]{1,9}", word) else _TRUTHS.get(word, value)
    if type(value) is not kind:
        raise ValueError(f"{value!r} should be {_WANTED[kind]}")
    return value


def _number_or_text(value: object) -> object:
    is_text = isinstance(value, str) and not re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", value)
    return value if is_text else _exactly(int, value)


def _words(value: object) -> tuple[object, ...]:
    """A lone word needs no brackets."""
    return tuple(_exactly(str, each) for each in (value if isinstance(value, list) else [value]))


def _one_of(allowed: tuple[object, ...], value: object) -> object:
    if value not in allowed:
        raise unknown(str(value), filter(None, map(str, allowed)), "such value as")
    return value


_reader = _StrictReader()


def read_entry(written: object, kind: type) -> object:
    """Raises a `Refusal`, or one of `MALFORMED`."""
    return _reader.of(kind)(written)
