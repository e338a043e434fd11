"""Finding the actors in Foundry VTT's exports and packs. A game reads each one's statistics."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from beacon_engine.importing.documents import text_at, value_at
from beacon_engine.importing.importer import ActorReader
from beacon_engine.importing.reading import Reading, check_count
from beacon_engine.importing.text import numbered_lines
from beacon_engine.model.errors import Refusal

_MOST_BRACKETS = 2_000_000  # each one costs memory; a real pack of 20 MB has a quarter of this
# Packs write numbers as text as often as not, so all are taken as text: NaN and 1e999 too.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
_BETWEEN = re.compile(r"[\s,]*")
_START = re.compile(r"\s*+(?:\[\s*+)*+\{(?![{@])|\s*+\[[\s\[]*+(?:\]|$)")


def is_json(text: str) -> bool:
    return _START.match(text) is not None


def _documents(text: str, reading: Reading) -> Iterator[tuple[int, Any]]:
    """Each JSON document with its line. They may come one a line, in a row, or in an array."""
    first = [line.strip() for _, line in islice(numbered_lines(text), 3)]
    if len(first) > 1 and all(line.startswith("{") and len(line) > 1 for line in first[:2]):
        for number, line in numbered_lines(text):
            try:
                yield number, _DECODER.decode(line.strip().removesuffix(","))
            except (ValueError, RecursionError):
                reading.add(number, {}, "This line is not whole JSON. Export the pack again.")
        return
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


def read_actors(text: str, read_actor: ActorReader, reading: Reading) -> None:
    reading.format = "Foundry VTT actors"
    if text.count("[") + text.count("{") > _MOST_BRACKETS:
        raise Refusal(f"{reading.source} is past the limit of {_MOST_BRACKETS:,} brackets.")
    # A pack is a journal: a later line with the same id is an edit, or a deletion.
    latest: dict[object, tuple[int, Any]] = {}
    seen = 0
    for line, document in _documents(text, reading):
        bundled = value_at(document, "actors")
        for actor in bundled if isinstance(bundled, list) else [document]:
            check_count(seen := seen + 1, reading.source)
            key = text_at(actor, "_id") or seen
            if value_at(actor, "$$deleted"):
                latest.pop(key, None)
            else:
                renamed = key in latest and value_at(latest[key][1], "name") != value_at(
                    actor, "name"
                )
                latest[seen if renamed else key] = (line, actor)
    for line, actor in latest.values():
        named = {"name": text_at(actor, "name")}
        try:
            written = read_actor(actor, line, reading)
        except Refusal as refusal:
            reading.add(line, named, str(refusal))
        else:
            reading.add(line, named | written)
    reading.records.sort(key=lambda record: record.line)
