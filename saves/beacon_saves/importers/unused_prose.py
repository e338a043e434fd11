"""Telling the GM of text that stands over creatures, and went into the notes of none."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator

from beacon_engine.importing.reading import Reading
from beacon_engine.importing.text import clean_name, plain, without_list_marks
from beacon_engine.model import limits
from beacon_engine.model.text import quoted

from .note_parts import Heading, Line

_WORD = re.compile(r"[^\W\d_]+")
_FEWEST_WORDS = 3  # fewer are a name or a caption
_TELLING_WORDS = 8


def note_unused_prose(reading: Reading, lines: list[Line], entries: list[Heading]) -> None:
    """What opens a section may be about all of its creatures or none, so it is only pointed out."""
    records = sorted(reading.records, key=lambda record: record.line)
    starts, numbers = [record.line for record in records], [line.line for line in lines]
    kept = [" ".join(_words(f"{each.written.get('name', '')} {each.prose}")) for each in records]
    for heading, next_heading, end in _sections(entries):
        first, last = bisect_left(starts, heading.line), bisect_left(starts, end)
        if first == last:
            continue
        stop = bisect_left(numbers, min(next_heading, starts[first]))
        opening = lines[bisect_left(numbers, heading.line + 1) : stop]
        words = _longest(opening, records[first].written.get("name", ""))
        telling = " ".join(words[:_TELLING_WORDS])
        is_kept = any(telling in text for text in kept[max(0, first - 1) : last])
        if len(words) >= _FEWEST_WORDS and not is_kept:
            said = f"The text under {quoted(heading.text)} is in no creature's notes."
            reading.note(heading.line, said)


def _longest(lines: list[Line], name: str) -> list[str]:
    """The words of the longest line that is not the creature's name."""
    texts = (line.text[: limits.LINE] for line in lines)
    prose = (without_list_marks(plain(text)) for text in texts if clean_name(text) != name)
    return max(map(_words, prose), key=len, default=[])


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _sections(entries: list[Heading]) -> Iterator[tuple[Heading, int, int]]:
    """Each heading, the line of the next, and that of the next which is not under it."""
    found, next_heading = [], sys.maxsize
    ends = dict.fromkeys(range(1, 7), sys.maxsize)  # by level
    for heading in reversed(entries):
        found.append((heading, next_heading, ends[heading.level]))
        next_heading = heading.line
        ends |= dict.fromkeys(range(heading.level, 7), heading.line)
    return reversed(found)
