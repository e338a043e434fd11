"""The `.beacon` format: a header, then one JSON record a line. See docs/files.md."""

import codecs
import gc
import json
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from beacon_engine.games import load_game
from beacon_engine.history.history import History
from beacon_engine.history.stored_state import store_state
from beacon_engine.model.data import MALFORMED, Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import Record, record_from_data, record_to_data
from beacon_engine.model.state import Encounter

from ..disk import wide_encoding
from .json_lines import parse, split

FORMAT = "beacon-encounter"
CAMPAIGN_FORMAT = "beacon-campaign"
VERSION = 1
MIGRATIONS: dict[int, Callable[[list[Data]], list[Data]]] = {}
"""For each older version, from its lines (the header first) to those of the next."""

_LONG = 2000  # lines, from which skimming saves more than its import costs
_UNREADABLE = (Refusal, *MALFORMED)


class Reading(NamedTuple):
    """What a file's bytes hold, and what of them could not be read."""

    history: History[object]
    sound: bytes  # the part of the file to carry on from, in today's format
    lost_line: int = 0  # the first line that could not be read, if any
    is_cut: bool = False  # nothing is lost but an unfinished last line
    is_converted: bool = False  # from an older version, or from UTF-16
    is_campaign: bool = False

    @property
    def changes_the_original(self) -> bool:
        """Whether carrying on from `sound` drops or rewrites more than an unfinished line."""
        return self.is_converted or bool(self.lost_line and not self.is_cut)


def encode(record: Data) -> bytes:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def encode_record(record: Record) -> bytes:
    return encode(record_to_data(record))


def header(encounter: Encounter[object], kind: str = FORMAT) -> bytes:
    state = store_state(load_game(encounter.game), encounter)
    return encode({"format": kind, "version": VERSION, "state": state})


def not_an_encounter(name: str) -> Refusal:
    return Refusal(
        f"{name} is not an encounter. `beacon new` makes one, with --from for a sheet; "
        "`beacon import` reads a list of creatures."
    )


def _version(head: object, name: str, first_line: bytes) -> int:
    """The format version in a header. Refuses anything that this release cannot open."""
    kinds = (FORMAT, CAMPAIGN_FORMAT)
    if not isinstance(head, dict) or head.get("format") not in kinds:
        began_as_ours = any(
            kind.encode() in first_line[:80] or encode({"format": kind}).startswith(first_line)
            for kind in kinds
        )
        if head is None and first_line and began_as_ours:
            raise Refusal(
                f"{name} is cut short or damaged in its first line, so it holds no step to open."
            )
        raise not_an_encounter(name)
    version = head.get("version")
    if type(version) is not int or (version < VERSION and version not in MIGRATIONS):
        raise Refusal(f"{name} has a damaged format version, so it is left alone.")
    if version > VERSION:
        raise Refusal(
            f"{name} was saved by a newer Beacon TUI (format {version}). Upgrade to open it."
        )
    return version


def _parse_records(lines: list[bytes], version: int) -> list[Data]:
    if len(lines) >= _LONG and version == VERSION:  # a migration needs all of each step
        with suppress(ImportError):  # it is compiled code, and no fight may depend on its loading
            from .skimming import skim

            return skim(lines)
    return parse(lines)


def _apply(records: list[Data]) -> tuple[History[object], int]:
    """The history up to the first record that does not follow, and how many records that is."""
    state = records[0]["state"]
    history = History(load_game(state["game"]), state)
    for count, record in enumerate(records[1:], 1):
        try:
            if len(record) == 1 and "step" in record:  # nearly all are, so they skip the dispatch
                history.add_step(record["step"])
            else:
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
    """Pause the garbage collector, which would walk a long fight's records and free none."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def read(data: bytes, name: str) -> Reading:
    """Read as much as can be read. Refuses only a file whose first line is of no use."""
    converted = False
    if encoding := wide_encoding(data):
        data, converted = data.decode(encoding, "replace").encode(), True
    start = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
    every_line = split(data[start:])
    lines = [line for line in every_line if not line.isspace()]
    with _without_collecting():
        records = parse(lines[:1])
        version = _version(records[0] if records else None, name, lines[0] if lines else b"")
        records += _parse_records(lines[1:], version)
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
    lost = 0
    if good < len(lines):
        lost = [number for number, line in enumerate(every_line, 1) if not line.isspace()][good]
    is_cut = good == readable == len(lines) - 1 and not lines[-1].endswith((b"\n", b"\r"))
    if version < VERSION:
        sound, converted = b"".join(map(encode, records[:count])), True
    else:
        sound = data[: start + sum(map(len, every_line[: lost - 1]))] if lost else data
    is_campaign = records[0]["format"] == CAMPAIGN_FORMAT
    return Reading(history, sound, lost, is_cut, converted, is_campaign)


def read_added(data: bytes) -> tuple[list[Record], int]:
    """The records in what was added to a file, and how many of the bytes they take up.

    An unfinished last line is left for later. Any other fault raises one of `MALFORMED`.
    """
    lines = [line for line in split(data) if not line.isspace()]
    parsed = parse(lines)
    unread = lines[len(parsed) :]
    if unread and (unread[1:] or unread[0].endswith((b"\n", b"\r"))):
        raise ValueError("a whole line is not JSON")
    return list(map(record_from_data, parsed)), len(data) - sum(map(len, unread))
