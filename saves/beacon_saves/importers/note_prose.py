"""Giving a note's text to the creatures that its tables, fences and front matter lay out."""

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from itertools import pairwise

from attrs import evolve

from beacon_engine.importing.reading import Record
from beacon_engine.importing.text import plain, without_list_marks
from beacon_engine.model import limits

from .note_parts import Line

_LETTER = re.compile(r"[^\W\d_]")


def with_prose(
    records: list[Record], laid_out: Collection[int], lines: list[Line], headings: list[int]
) -> list[Record]:
    """Each record that starts on one of the lines `laid_out` takes the text under its heading,
    and front matter takes the whole note. Both stop at the next creature."""
    if not laid_out or not records:
        return records
    starts = sorted({record.line for record in records})
    front = records[0].line if records[0].shape == "front matter" else None
    numbers, described = [line.line for line in lines], {}
    for before, (start, end) in zip([-1, *starts], pairwise([*starts, sys.maxsize]), strict=False):
        if start not in laid_out:
            continue
        under = bisect_right(headings, start)
        begin = headings[under - 1] if under else 0
        is_whole_note = start == front or (len(starts) == 1 and under <= 1)
        if under < len(headings) and not is_whole_note:
            end = min(end, headings[under])
        if before >= begin:
            begin = start  # what stands between them is the earlier creature's
        described[start] = _prose(lines[bisect_left(numbers, begin) : bisect_left(numbers, end)])
    return [
        evolve(record, prose="\n".join(filter(None, (record.prose, prose))))
        if (prose := described.get(record.line))
        else record
        for record in records
    ]


def _prose(lines: Iterable[Line]) -> str:
    """Lines as paragraphs, one to a line, without headings, pictures and rules."""
    paragraphs: list[list[str]] = []
    last = 0
    for number, text in lines:
        shown = without_list_marks(plain(text[: limits.LINE * 4]))
        if text.startswith("# ") or not _LETTER.search(shown):
            continue
        if paragraphs and number == last + 1 and text.lstrip()[0].isalpha():
            paragraphs[-1].append(shown)
        else:
            paragraphs.append([shown])
        last = number
    return "\n".join(map(" ".join, paragraphs))
