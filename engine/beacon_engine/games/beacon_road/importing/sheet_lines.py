"""A sheet's lines, lists and tables, all made into plain lines such as `Tier: 1`."""

import re
from collections.abc import Iterator, Sequence
from html import unescape
from typing import NamedTuple

from beacon_engine.importing.text import strip_markdown, tidy

from .labels import LISTS, field_of

_MARK = re.compile(r"[> \t]*+(?:(?P<heading>#++)|(?P<bullet>[-*+•]|[0-9]{1,2}[.)])(?= ))?[ \t]*+")
_TICK = re.compile(r"\[[ xX]\]")
_WIKILINK = re.compile(r"\[\[[^\[\]|]*+\|([^\[\]]*+)\]\]")
_RULE = re.compile(r"[\s|:=_*+-]++")
_CELLS = re.compile(r"[|\t]")
_COLUMNS = re.compile(r"\s{2,}")
_OPENING = 40  # lines


class SheetLine(NamedTuple):
    number: int
    text: str
    is_heading: bool = False
    is_item: bool = False
    indent: int = 0
    after_a_gap: bool = False
    of_a_roster: bool = False
    """It comes from the row of a table with a column of names."""


def _plain(text: str) -> str:
    ticked = _TICK.sub(lambda box: "☐" if box[0] == "[ ]" else "☑", text)
    return tidy(strip_markdown(unescape(ticked)))


def _is_a_row(line: str) -> bool:
    return _CELLS.search(line.strip()) is not None


def _cells(line: str) -> list[str]:
    if _is_a_row(line):
        return [_plain(cell) for cell in _CELLS.split(line.strip(" ").strip("|"))]
    columns = _COLUMNS.split(line.strip())
    return [_plain(cell) for cell in (columns if columns[1:] else line.split())]


def _heads_columns(line: str, below: str) -> bool:
    """Whether labels stand side by side, with their values in the row beneath."""
    cells = _cells(line)
    fields = [field for cell in cells if (field := field_of(cell))]
    if len(fields) < 2 or set(fields) == {"heading"} or any(map(str.isdecimal, cells)):
        return False
    values = _cells(below)
    if _is_a_row(line):
        return _is_a_row(below) and _holds_values(values, cells)
    return len(fields) == len(cells) == len(values) and not any(map(field_of, values))


def _holds_values(row: Sequence[str], header: Sequence[str]) -> bool:
    """Under `Name` and another label, even a creature called Shield is a value."""
    if field_of(header[0]) == "name" and all(map(field_of, header[1:2])):
        return not all(map(field_of, row[:2]))
    return not field_of(row[0])


def _lists_creatures(header: Sequence[str]) -> bool:
    return not field_of(header[0]) or "name" in map(field_of, header)


def _labelled(cells: Sequence[str]) -> Iterator[str]:
    """The cells of a row, parted at each one that is a label."""
    runs: list[list[str]] = []
    for cell in filter(None, cells):
        if not runs or field_of(cell) or (":" in cell and field_of(cell.partition(":")[0])):
            runs.append([])
        runs[-1].append(cell)
    for first, *rest in runs:
        yield f"{first.rstrip(':')}: {', '.join(rest)}" if rest else first


def is_a_table(text: str) -> bool:
    """Whether it opens as CSV does, or is one long table. Neither need be read as a sheet."""
    first = [line for line in text.split("\n", _OPENING)[:_OPENING] if line.strip()]
    for line in first:
        fields = [field_of(cell.strip('"')) for cell in re.split("[,;]", line)]
        if sum(map(bool, fields)) > 1 and {"name", "hp", "tier"}.intersection(fields):
            return True
    if len(first) < _OPENING or not all(map(_is_a_row, first)):
        return False
    return _heads_columns(first[0], first[-1]) and _lists_creatures(_cells(first[0]))


def sheet_lines(text: str) -> tuple[list[SheetLine], set[int]]:
    """Also gives the numbers of the lines that are tables of several creatures, left unread."""
    rows = [
        (number, _WIKILINK.sub(r"\1", line))
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not _RULE.fullmatch(line) and not line.startswith(("```", "~~~"))
    ]
    lines, left, at = list[SheetLine](), set[int](), 0
    while at < len(rows):
        (number, line), end = rows[at], at + 1
        gap = not at or number - rows[at - 1][0] > 1
        if end < len(rows) and _heads_columns(line, rows[end][1]):
            header, end = _cells(line), end + 1
            while end < len(rows) and _runs_on(header, rows[end - 1][0], *rows[end]):
                end += 1
            if end - at > 2 and _lists_creatures(header):
                left.update(range(number, rows[end - 1][0] + 1))
            else:
                lines += _under_headings(header, rows[at + 1 : end])
        elif _is_a_row(line):
            lines += (SheetLine(number, each) for each in _labelled(_cells(line)))
        elif (mark := _MARK.match(line)) and (plain := _plain(line[mark.end() :])):
            indent = len(line) - len(line.lstrip())
            kind = bool(mark["heading"]), bool(mark["bullet"])
            lines.append(SheetLine(number, plain, *kind, indent, gap))
        at = end
    return lines, left


def _runs_on(header: Sequence[str], last: int, number: int, line: str) -> bool:
    return number == last + 1 and _is_a_row(line) and _holds_values(_cells(line), header)


def _under_headings(header: list[str], rows: Sequence[tuple[int, str]]) -> Iterator[SheetLine]:
    fields = list(map(field_of, header))
    is_one_list = fields[0] in LISTS and not any(field in LISTS for field in fields[1:])
    if is_one_list:
        yield SheetLine(rows[0][0], header[0])
    for number, row in rows:
        first, *rest = cells = _cells(row)
        if is_one_list:
            said = ", ".join(filter(None, rest))
            yield SheetLine(number, f"{first} - {said}" if said else first, is_item=True)
            continue
        for label, value in zip([*header, *[""] * len(cells)], cells, strict=False):
            if value.strip("-"):
                text = f"{label}: {value}" if label else value
                yield SheetLine(number, text, of_a_roster=_lists_creatures(header))
