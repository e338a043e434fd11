"""The lines of a note without their marks, and with wrapped stat lines made whole again."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from attrs import Factory, define

from beacon_engine.importing.headings import heading_key
from beacon_engine.importing.text import plain, without_list_marks
from beacon_engine.model import limits

from .column_lines import Columns, read_columns
from .label_marks import VITAL, Mark, ends_in_label, marks_in, spaced, splits_a_label
from .labelled_values import is_whole
from .labels import LABELS

_OPENING = re.compile(r"[\s>]*+(?:(#{1,6})(?![#\d]| ?at\b)|([*+•◦▪▶►-]|\d{1,3}[.)])\s)?", re.I)
_BOLD = re.compile(r"(\*\*|__)(?=\S)(.{1,80}?)\1")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_UNDERLINE = re.compile(r"\s*+(={3,}+|-{3,}+)\s*+")
_CONTENT = re.compile(r"[^\W_]")
_FIGURE_FIRST = re.compile(r"[+-]\d")
_UNFINISHED = re.compile(r"(?:[,;/(]| [+&]|\b(?:x|or|and|by|to|for|no|with))$", re.IGNORECASE)
_CAPITALIZED = re.compile(r"[A-Z](?:[a-z]| [a-z]|[A-Z]{2})")
_LABELLED = re.compile(r"[^\W\d_][^:,;.()\d]{0,30}+: ?\S")
_MOST_MARKS = 200


@define
class Line:
    number: int
    text: str
    apart: bool = False  # a blank line is above it
    level: int = 0  # of a heading
    indent: int | None = None  # of a list's item
    bullet: str = ""
    bold: str = ""  # its first words in bold
    marks: list[Mark] = Factory(list)
    columns: Columns | None = None

    @property
    def is_labelled(self) -> bool:
        """Whether it opens with a label and a colon, known or not."""
        return _LABELLED.match(self.text) is not None

    def marked(self) -> "Line":
        """The line, with its labels or its bare columns found."""
        text = self.text[: limits.LINE]
        self.marks = list(islice(marks_in(text), _MOST_MARKS))
        self.columns = read_columns(text) if sum(m.figure for m in self.marks) < 2 else None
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
        bullet=opening[2] or "",
        bold=plain(bold[2]) if bold else "",
    ).marked()


def _lines(lines: Iterable[tuple[int, str]]) -> Iterator[Line]:
    held: Line | None = None  # until the next line shows whether it is underlined
    last = -1
    for number, whole in lines:
        underline = _UNDERLINE.fullmatch(whole)
        if underline and held and number == last + 1 and held.apart and not held.marks:
            held.level = held.level or (1 if "=" in whole else 2) * (len(held.text) <= limits.NAME)
        for written in _BREAK.split(whole[: 2 * limits.NOTES]):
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
    if below.bullet:  # a sum may be wrapped before its sign
        in_a_sum = depth > 0 or (below.bullet == "+" and len(fields) > 1 and not above.bullet)
        return in_a_sum and bool(fields) and not _opens_a_block(below, fields)
    if any(line.columns and not line.columns.problem for line in (above, below)):
        return False
    if not below.marks and heading_key(below.text[:32]) in LABELS and not fields:
        return False  # a list of labels
    if splits_a_label(above.text, below.text):
        return True
    first = below.marks[0] if below.marks and below.marks[0].start == 0 else None
    headed = bool(first and first.colon)
    starts_over = first and first.field in ("ac", "hd") and not first.given
    if ends_in_label(above.text) and not (headed or starts_over):
        if is_whole(fields):
            return not _opens_a_block(below, fields)
        return bool(fields) or not below.is_labelled
    if not fields or headed or _opens_a_block(below, fields):
        return False
    if depth > 0 or _UNFINISHED.search(above.text[-8:]):
        return True
    if above.text.endswith(".") and not above.text.endswith("ft."):
        return False
    return _reads_on(below, fields, after)


def _reads_on(below: Line, fields: set[str], after: Line | None) -> bool:
    """Whether a line looks like the middle of a stat line, though the one above could be whole."""
    fresh = [mark for mark in below.marks if mark.firm and mark.field not in fields]
    if fresh and fresh[0].start == 0 and not fresh[0].given:
        return len(fields) > 1 and (fresh[0].figure or len(fresh) > 1 or fresh[0].is_code)
    if below.is_labelled or below.text.endswith(":"):
        return False
    if any(mark.edge and mark.figure for mark in fresh):
        return not _CAPITALIZED.match(below.text) or (len(fresh) > 1 and len(fields) > 1)
    next_fields = {mark.field for mark in after.marks if mark.firm} if after else set()
    if below.text[0].isalpha() and next_fields and len(fields) == 1:
        return (
            not fields.isdisjoint(("attacks", "dmg", "notes"))
            and below.text[0].islower()
            and not next_fields & VITAL
        )
    if below.text[0] not in "([+/,-" and next_fields & {"ac", "hd"}:
        return (
            not is_whole(fields)
            and not fields.isdisjoint(VITAL)
            and not fields & next_fields
            and not _CAPITALIZED.match(below.text)
        )
    return not _CAPITALIZED.match(below.text)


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
            line.text, joined = " ".join(filter(None, (line.text, below.bullet, below.text))), True
            fields.update(mark.field for mark in marks_in(line.text[seam:]) if mark.firm)
            depth += _depth(below.text)
            below, after = after, next(lines, None)
        yield line.marked() if joined else line
        line, below = below, after
