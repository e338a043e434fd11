"""The documents of a JSON text. They may come one a line, in a row, or in an array."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from beacon_engine.importing.reading import Reading
from beacon_engine.importing.text import numbered_lines
from beacon_engine.model.errors import Refusal

from .yaml_documents import Map

_MOST_BRACKETS = 2_000_000  # each one costs memory; a real pack of 20 MB has a quarter of this
_BETWEEN = re.compile(r"[\s,]*")
_START = re.compile(r"""\s*+(?:\[\s*+)*+\{(?![{%@])|\s*+\[[\s\[]*+(?:\]|$)""")


def _keeping_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(plain := dict(pairs)) == len(pairs):
        return plain
    kept = Map()
    for pair in pairs:
        kept.put(*pair)
    return kept


# Packs write numbers as text as often as not, so all are taken as text: NaN and 1e999 too.
_DECODER = json.JSONDecoder(
    parse_int=str,
    parse_float=str,
    parse_constant=str,
    strict=False,
    object_pairs_hook=_keeping_repeats,
)


def is_json(text: str) -> bool:
    return _START.match(text) is not None


def load_json(text: str, reading: Reading) -> list[tuple[int, Any]]:
    """Each document with its line. Where they come one a line, a broken one is skipped."""
    if text.count("[") + text.count("{") > _MOST_BRACKETS:
        raise Refusal(f"{reading.source} is past the limit of {_MOST_BRACKETS:,} brackets.")
    try:
        return list(_in_a_row(text, reading))
    except Refusal:
        first = [line.strip() for _, line in islice(numbered_lines(text), 2)]
        if len(first) < 2 or any(line[0] != "{" or line[-1] in "[{" for line in first):
            raise
    return list(_one_a_line(text, reading))


def _one_a_line(text: str, reading: Reading) -> Iterator[tuple[int, Any]]:
    for number, line in numbered_lines(text):
        try:
            yield number, _DECODER.decode(line.strip().removesuffix(","))
        except (ValueError, RecursionError):
            reading.add(number, {}, "This line is not whole JSON. Export the pack again.")


def _in_a_row(text: str, reading: Reading) -> Iterator[tuple[int, Any]]:
    in_array = text.lstrip().startswith("[")
    at, number, counted = text.index("[") + 1 if in_array else 0, 1, 0
    while (at := _skip(text, at)) < len(text):
        number, counted = number + text.count("\n", counted, at), at
        if in_array and text[at] == "]":
            at, in_array = at + 1, False
            continue
        try:
            document, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            problem = f"not JSON. {error.msg.removesuffix(' at')}. Export it again."
            raise reading.fault(error.lineno, problem) from error
        except RecursionError as error:
            raise reading.fault(number, "Its brackets are past the limit of depth.") from error
        yield number, document
    if in_array:
        raise reading.fault(number, "The file ends before its `]`. Export it again.")


def _skip(text: str, at: int) -> int:
    found = _BETWEEN.match(text, at)
    return found.end() if found else at
