"""A file's lines as plain data, with text that is safe to show."""

import json
from contextlib import suppress
from io import BytesIO
from typing import Any

from beacon_engine.model.data import MALFORMED, Data
from beacon_engine.model.patterns import regex
from beacon_engine.model.text import clean

BATCH = 100  # lines parsed at once: quicker than one at a time, and than all together
# How a control character or a lone surrogate can stand in JSON: escaped, or as UTF-8.
# Each pattern comes with a byte that it needs, which is far quicker to look for.
_UNSAFE = (
    (b"\\", regex(rb"\\[ubfnrt]")),
    (b"\x7f", regex(rb"\x7f")),
    (b"\xc2", regex(rb"\xc2[\x80-\x9f]")),
    (b"\x80", regex(rb"\xe2\x80[\xa8-\xae]")),
    (b"\x81", regex(rb"\xe2\x81[\xa6-\xa9]")),
)


def split(data: bytes) -> list[bytes]:
    """The lines with their endings. `readlines` is far quicker, but knows only LF."""
    return data.splitlines(keepends=True) if b"\r" in data else BytesIO(data).readlines()


def needs_cleaning(text: bytes) -> bool:
    return any(first in text and pattern.search(text) for first, pattern in _UNSAFE)


def _cleaned(value: Any) -> Any:
    """JSON with the control characters stripped from all its text."""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, dict):
        return {clean(key): _cleaned(inner) for key, inner in value.items()}
    return [_cleaned(inner) for inner in value] if isinstance(value, list) else value


def _parse_batch(lines: list[bytes]) -> list[Data]:
    """Raises one of `MALFORMED` unless each line is JSON."""
    text = b"[%b]" % b",".join(lines)
    records: list[Data] = json.loads(text.decode())
    if len(records) != len(lines):
        raise ValueError("a line holds more or less than one value")
    if needs_cleaning(text):
        records = _cleaned(records)
    return records


def parse(lines: list[bytes]) -> list[Data]:
    """The lines as JSON, up to the first that is not."""
    records: list[Data] = []
    for size in (BATCH, 1):  # then line by line, through the batch that failed
        with suppress(*MALFORMED):
            while len(records) < len(lines):
                records += _parse_batch(lines[len(records) : len(records) + size])
    return records
