"""Giving a note's text to the creatures that its tables, fences and front matter lay out."""

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable
from itertools import pairwise

from attrs import evolve

from beacon_engine.importing.reading import Record
from beacon_engine.importing.text import plain, without_list_marks
from beacon_engine.model import limits

from .note_parts import Heading, Line

_DEEPEST = 6
_HEADING = re.compile("#{1,6} ")
_REFERS_UP = re.compile("main entry", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d_]")


def with_prose(
    records: list[Record], laid_out: Collection[int], lines: list[Line], entries: list[Heading]
) -> list[Record]:
    """Each record that starts on one of the lines `laid_out` takes the text under its heading,
    sub-headings included, and front matter takes the whole note. Both stop at the next creature."""
    if not laid_out or not records:
        return records
    starts = sorted({record.line for record in records})
    front = records[0].line if records[0].shape == "front matter" else None
    headings = [heading.line for heading in entries]
    numbers, described = [line.line for line in lines], {}
    main_entry = _main_entries(entries, lines, numbers)
    for before, (start, end) in zip([-1, *starts], pairwise([*starts, sys.maxsize]), strict=False):
        if start not in laid_out:
            continue
        under = bisect_right(headings, start)
        begin = headings[under - 1] if under else 0
        is_whole_note = start == front or (len(starts) == 1 and under <= 1)
        if under < len(headings) and not is_whole_note:
            below = entries[under : bisect_left(headings, end)]
            end = _end_of_entry(entries[under - 1].level if under else _DEEPEST, below, end)
        if before >= begin:
            begin = start  # what stands between them is the earlier creature's
        own = lines[bisect_left(numbers, begin) : bisect_left(numbers, end)]
        described[start] = text = _prose(own, headings[max(0, under - 1)] if headings else 0)
        if under and _REFERS_UP.search(text):
            described[start] = f"{text}\n{main_entry(under - 1)}".rstrip()
    return [
        evolve(record, prose="\n".join(filter(None, (record.prose, prose))))
        if (prose := described.get(record.line))
        else record
        for record in records
    ]


def _main_entries(
    entries: list[Heading], lines: list[Line], numbers: list[int]
) -> Callable[[int], str]:
    """Gives, for a heading's place, the text that opens the section that it is a part of."""
    parents: list[int | None] = []
    open_: list[int] = []
    for place, heading in enumerate(entries):
        while open_ and entries[open_[-1]].level >= heading.level:
            open_.pop()
        parents.append(open_[-1] if open_ else None)
        open_.append(place)
    texts: dict[int | None, str] = {None: ""}

    def text_above(place: int) -> str:
        if (parent := parents[place]) is not None and parent not in texts:
            first, last = (bisect_left(numbers, each.line) for each in entries[parent : parent + 2])
            texts[parent] = _prose(lines[first:last], entries[parent].line)[: limits.NOTES]
        return texts[parent]

    return text_above


def _end_of_entry(level: int, below: list[Heading], end: int) -> int:
    """Of the headings before the next creature, the last is that creature's own."""
    if below and end < sys.maxsize:
        end = below[-1].line
    return next((heading.line for heading in below if heading.level <= level), end)


def _prose(lines: Iterable[Line], title: int) -> str:
    """Lines as paragraphs, one to a line, without pictures, rules and headings over nothing."""
    paragraphs: list[list[str]] = []
    last, heading = 0, ""
    for number, text in lines:
        shown = without_list_marks(plain(text[: 2 * limits.NOTES]))
        if _HEADING.match(text):
            heading = shown if number != title else ""
            continue
        if not _LETTER.search(shown):
            continue
        if heading:
            paragraphs += [[heading], [shown]]
        elif paragraphs and number == last + 1 and text.lstrip()[0].isalpha():
            paragraphs[-1].append(shown)
        else:
            paragraphs.append([shown])
        last, heading = number, ""
    return "\n".join(map(" ".join, paragraphs))
