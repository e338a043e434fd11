"""The lines of a note without their marks, and with wrapped stat lines made whole again."""

import re
from collections.abc import Iterable, Iterator

from attrs import Factory, define

from beacon_engine.importing.text import plain, without_list_marks
from beacon_engine.model import limits

from .label_marks import VITAL, Mark, ends_in_label, marks_in, spaced, splits_a_label
from .labelled_values import is_whole

_OPENING = re.compile(r"[\s>]*+(?:(#{1,6})(?![#\d]| ?at\b)|([*+•◦▪▶►-]|\d{1,3}[.)])\s)?", re.I)
_BOLD = re.compile(r"(\*\*|__)(?=\S)(.{1,80}?)\1")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_UNDERLINE = re.compile(r"\s*+(={3,}+|-{3,}+)\s*+")
_CONTENT = re.compile(r"[^\W_]")
_FIGURE_FIRST = re.compile(r"[+-]\d")
_UNFINISHED = re.compile(r"(?:[,;+/(-]|\b(?:x|or|and|by|to|for|no|with))$", re.IGNORECASE)
_LABELLED = re.compile(r"[^\W\d_][^:,;.()\d]{0,30}+: ?\S")
_MOST_MARKS = 200


@define
class Line:
    number: int
    text: str
    apart: bool = False  # a blank line is above it
    level: int = 0  # of a heading
    indent: int | None = None  # of a list's item
    bold: str = ""  # its first words in bold
    marks: list[Mark] = Factory(list)

    @property
    def is_labelled(self) -> bool:
        """Whether it opens with a label and a colon, known or not."""
        return _LABELLED.match(self.text) is not None

    def marked(self) -> "Line":
        self.marks = list(marks_in(self.text[: limits.LINE]))[:_MOST_MARKS]
        return self


def _line(number: int, written: str, apart: bool) -> Line | None:
    opening = _OPENING.match(written)
    assert opening  # every part of it is optional
    body = written[opening.end() :]
    text = plain(spaced(body))
    if not _CONTENT.search(text):
        return None
    if not (_FIGURE_FIRST.match(text) or text[:1] == "#" or text[:1].isdigit()):
        text = without_list_marks(text)
    bold = _BOLD.search(body, 0, limits.LINE)
    return Line(
        number,
        text.strip("| ").rstrip("\\ "),
        apart,
        level=len(opening[1] or ""),
        indent=opening.start(2) if opening[2] else None,
        bold=plain(bold[2]) if bold else "",
    ).marked()


def _lines(lines: Iterable[tuple[int, str]]) -> Iterator[Line]:
    held: Line | None = None  # until the next line shows whether it is underlined
    last = -1
    for number, whole in lines:
        underline = _UNDERLINE.fullmatch(whole)
        if underline and held and number == last + 1 and held.apart and not held.marks:
            held.level = held.level or (1 if "=" in whole else 2) * (len(held.text) <= limits.NAME)
        for written in _BREAK.split(whole[: limits.NOTES]):
            if line := _line(number, written, apart=number > last + 1):
                if held:
                    yield held
                held, last = line, number
        if whole.strip() == "|" and number == last + 1:
            last = number
    if held:
        yield held


def _opens_a_block(line: Line, fields: set[str]) -> bool:
    own = {mark.field for mark in line.marks if mark.firm and not mark.given}
    return is_whole(own) or bool(own & fields & {"ac", "hd", "name"})


def _wraps(above: Line, below: Line, fields: set[str], depth: int, after: Line | None) -> bool:
    """Whether a line is the rest of the one above, which has given these fields so far."""
    if below.apart or below.level or above.level:
        return False
    if below.indent is not None and not (below.text[:1].isalnum() and depth > 0):
        return False
    if splits_a_label(above.text, below.text):
        return True
    first = below.marks[0] if below.marks else None
    opens_with_label = bool(first and first.start == 0 and not first.given)
    if ends_in_label(above.text) and not (opens_with_label or below.is_labelled):
        return bool(fields) or len(below.text) < limits.NAME or bool(first)
    if not fields or _opens_a_block(below, fields):
        return False
    if depth > 0:
        return not (first and opens_with_label and first.colon)
    if _UNFINISHED.search(above.text[-8:]):
        return not (first and opens_with_label and first.colon and len(fields) == 1)
    if above.text.endswith(".") and not above.text.endswith("ft."):
        return False
    if opens_with_label and first and first.colon:
        return False
    if first and len(fields) > 1 and not above.is_labelled + below.is_labelled > 1:
        return any(mark.edge and mark.field not in fields for mark in below.marks)
    if first and not opens_with_label and fields <= VITAL:
        return any(mark.firm and mark.field in VITAL - fields for mark in below.marks)
    names_the_next = after is not None and not after.apart and _opens_a_block(after, fields)
    starts_low = below.text[0] in "([+/,-" or below.text[0].isdigit() or below.text[0].islower()
    return starts_low and not (opens_with_label or below.is_labelled or names_the_next)


def _depth(text: str) -> int:
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")


def whole_lines(numbered: Iterable[tuple[int, str]]) -> Iterator[Line]:
    """Every line that says something. One that a stat line was wrapped onto is joined to it."""
    lines = _lines(numbered)
    line, below = next(lines, None), next(lines, None)
    while line:
        fields = {mark.field for mark in line.marks if mark.firm}
        depth, joined = _depth(line.text), False
        after = next(lines, None)
        while below and len(line.text) < limits.LINE and _wraps(line, below, fields, depth, after):
            seam = max(0, len(line.text) - 32)
            line.text, joined = f"{line.text} {below.text}", True
            fields.update(mark.field for mark in marks_in(line.text[seam:]) if mark.firm)
            depth += _depth(below.text)
            below, after = after, next(lines, None)
        yield line.marked() if joined else line
        line, below = below, after
