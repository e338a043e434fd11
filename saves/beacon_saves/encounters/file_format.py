"""The `.beacon` format: a header, then one JSON record a line. See docs/files.md."""

import codecs
import gc
import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from beacon_engine.games import load_game
from beacon_engine.history.history import History
from beacon_engine.history.stored_state import store_state
from beacon_engine.model.data import MALFORMED, Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import Record, record_from_data, record_to_data
from beacon_engine.model.state import Encounter
from beacon_engine.model.text import clean

from ..disk import wide_encoding

FORMAT = "beacon-encounter"
VERSION = 1
MIGRATIONS: dict[int, Callable[[list[Data]], list[Data]]] = {}
"""For each older version, from its lines (the header first) to those of the next."""

# How a control character or a lone surrogate can stand in JSON: escaped, or as UTF-8.
_UNSAFE = (
    re.compile(rb"\\[ubfnrt]"),
    re.compile(rb"\x7f"),
    re.compile(rb"\xc2[\x80-\x9f]"),
    re.compile(rb"\xe2(?:\x80[\xa8-\xae]|\x81[\xa6-\xa9])"),
)
_UNREADABLE = (Refusal, *MALFORMED)


class Reading(NamedTuple):
    """What a file's bytes hold, and what of them could not be read."""

    history: History[object]
    sound: bytes  # the part of the file to carry on from, in today's format
    lost_line: int = 0  # the first line that could not be read, if any
    is_cut: bool = False  # nothing is lost but an unfinished last line
    is_converted: bool = False  # from an older version, or from UTF-16

    @property
    def changes_the_original(self) -> bool:
        """Whether carrying on from `sound` drops or rewrites more than an unfinished line."""
        return self.is_converted or bool(self.lost_line and not self.is_cut)


def encode(record: Data) -> bytes:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def encode_record(record: Record) -> bytes:
    return encode(record_to_data(record))


def header(encounter: Encounter[object]) -> bytes:
    state = store_state(load_game(encounter.game), encounter)
    return encode({"format": FORMAT, "version": VERSION, "state": state})


def _cleaned(value: Any) -> Any:
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, dict):
        return {clean(key): _cleaned(inner) for key, inner in value.items()}
    return [_cleaned(inner) for inner in value] if isinstance(value, list) else value


def _parse(lines: list[bytes]) -> list[Data]:
    """As many as can be read, from the top."""
    with suppress(*MALFORMED):  # all at once is a third quicker
        records: list[Data] = json.loads((b"[%b]" % b",".join(lines)).decode())
        if len(records) == len(lines):
            return records
    records = []
    with suppress(*MALFORMED):
        for line in lines:
            records.append(json.loads(line.decode()))
    return records


def _records(lines: list[bytes], unsafe: bool) -> list[Data]:
    if not unsafe:
        return _parse(lines)
    records = []
    with suppress(RecursionError):
        for record in _parse(lines):
            records.append(_cleaned(record))
    return records


def _version(head: object, name: str, first_line: bytes) -> int:
    if not isinstance(head, dict) or head.get("format") != FORMAT:
        if (
            head is None
            and first_line
            and (
                FORMAT.encode() in first_line[:80]
                or encode({"format": FORMAT}).startswith(first_line)
            )
        ):
            raise Refusal(
                f"{name} is cut short or damaged in its first line, so it holds no step to open."
            )
        raise Refusal(
            f"{name} is not an encounter. `beacon new` makes one, with --from for a sheet; "
            "`beacon import` reads a list of creatures."
        )
    version = head.get("version")
    if type(version) is not int or (version < VERSION and version not in MIGRATIONS):
        raise Refusal(f"{name} has a damaged format version, so it is left alone.")
    if version > VERSION:
        raise Refusal(
            f"{name} was saved by a newer Beacon TUI (format {version}). Upgrade to open it."
        )
    return version


def _apply(records: list[Data]) -> tuple[History[object], int]:
    """The history up to the first record that does not follow, and how many records that is."""
    state = records[0]["state"]
    history = History(load_game(state["game"]), state)
    for count, record in enumerate(records[1:], 1):
        try:
            history.apply(record_from_data(record))
        except _UNREADABLE:
            return _apply(records[:count])  # from the top, since half of it may have been applied
    return history, len(records)


def _has_its_types(history: History[object]) -> bool:
    try:
        history.encounter  # noqa: B018 - reads the state into its types
    except _UNREADABLE:
        return False
    return True


def _recover(records: list[Data]) -> tuple[History[object], int]:
    """The history of the records that can be read, and how many those are.

    No rule and no view is run here: an error of theirs must never pass for damage.
    """
    history, count = _apply(records)
    if not _has_its_types(history):
        lengths = range(1, count)
        count = bisect_left(lengths, True, key=lambda n: not _has_its_types(_apply(records[:n])[0]))
        history, count = _apply(records[: max(1, count)])
        history.encounter  # noqa: B018 - raises if even the header's state cannot be read
    return history, count


@contextmanager
def _without_collecting() -> Iterator[None]:
    """The collector would walk a long fight's records again and again, and free none."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def read(data: bytes, name: str) -> Reading:
    converted = False
    if encoding := wide_encoding(data):
        data, converted = data.decode(encoding, "replace").encode(), True
    start = len(codecs.BOM_UTF8) * data.startswith(codecs.BOM_UTF8)
    every_line = data[start:].splitlines(keepends=True)
    places = [place for place, line in enumerate(every_line) if not line.isspace()]
    lines = [every_line[place] for place in places]
    with _without_collecting():
        records = _records(lines, any(pattern.search(data) for pattern in _UNSAFE))
        version = _version(records[0] if records else None, name, lines[0] if lines else b"")
        readable = len(records)
        try:
            for older in range(version, VERSION):
                records = MIGRATIONS[older](records)
                records[0] = records[0] | {"version": older + 1}
            history, count = _recover(records)
        except _UNREADABLE as error:
            why = f" {error}" if isinstance(error, Refusal) else ""
            raise Refusal(
                f"{name} is damaged in its first line, so it cannot be opened.{why}"
            ) from error
    good = min(count, readable) if count < len(records) else readable
    lost = places[good] + 1 if good < len(lines) else 0
    is_cut = good == readable == len(lines) - 1 and not lines[-1].endswith((b"\n", b"\r"))
    if version < VERSION:
        sound, converted = b"".join(map(encode, records[:count])), True
    else:
        sound = data[: start + sum(map(len, every_line[: lost - 1]))] if lost else data
    return Reading(history, sound, lost, is_cut, converted)
