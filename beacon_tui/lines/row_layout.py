"""Laying out what follows a row's name: its cells in their columns, and its notes."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from beacon_engine.model.views import Column, Line, Span, dim, joined, line, text_of

from .fitting import fit, packed, width_of, wrap

INDENT = 2
_MOST_NOTE_LINES = 4
_BETWEEN = " · "

Parts: TypeAlias = tuple[tuple[Span, ...], ...]
"""A row's cells or its notes, as tuples, which a cache can look up."""


class Density(IntEnum):
    """What the rows give up to take fewer lines."""

    FULL = 0
    NO_INNATE = 1  # innate notes show only where they cost no line
    BESIDE = 2  # and short notes stand in the columns that their row leaves blank


class Body(NamedTuple):
    lines: Sequence[Line]  # what follows the name, and then any further lines of notes
    unsaid: int  # how many innate notes are left out


class Shape(NamedTuple):
    """What all the rows have in common."""

    columns: tuple[tuple[int, Column], ...]  # each with its place among a row's cells
    gap: Span
    name: int  # its width
    room: int | None  # for the name and all that follows it
    density: Density
    always_beside: bool = False  # as at `Density.BESIDE`


def over_health_columns(shape: Shape, own: Parts, each: Line) -> tuple[Shape, Parts] | None:
    """A row whose health columns are one, which holds `each`. None if it does not fit."""
    health = [(number, column) for number, column in shape.columns if column.health]
    width = sum(column.width + len(shape.gap.text) for _, column in health) - len(shape.gap.text)
    if width_of(each) > width:
        return None
    first = health[0][0]
    columns = tuple(
        (number, Column("", width) if number == first else column)
        for number, column in shape.columns
        if number == first or not column.health
    )
    return shape._replace(columns=columns), (*own[:first], tuple(each), *own[first + 1 :])


# Most rows say the same from key to key. These two know them by what they say.


@lru_cache(maxsize=512)
def cell_widths(own: Parts) -> Sequence[int]:
    return [width_of(cell) for cell in own]


@lru_cache(maxsize=512)
def laid_out(shape: Shape, own: Parts, said: Parts, innate: Parts) -> Body:
    placed = [
        line(shape.gap, fit(own[number], column.width, column.right))
        for number, column in shape.columns
    ]

    def with_innate(count: int) -> list[Line]:
        return _with_notes(shape, placed, [*said, *innate[:count]])

    count = len(innate)
    lines = with_innate(count)
    if innate and shape.density > Density.FULL:
        least = len(with_innate(0))
        while len(lines) > least:
            count -= 1
            lines = with_innate(count)
    return Body(lines, len(innate) - count)


def _with_notes(shape: Shape, placed: Sequence[Line], said: Sequence[Line]) -> list[Line]:
    if not said:
        return [line(*placed)]
    one_line = line(*placed, "  ", joined(said, _BETWEEN))
    if shape.room is None or shape.name + width_of(one_line) <= shape.room:
        return [one_line]
    if shape.density == Density.BESIDE or shape.always_beside:
        filled = list(placed)
        while filled and not text_of(filled[-1]).strip():
            filled.pop()
        # The arrow says that these are notes on the row, and no column's value.
        one_line = line(*filled, dim(" ← "), joined(said, _BETWEEN))
        if shape.name + width_of(one_line) <= shape.room:
            return [one_line]
    return [line(*placed), *_note_lines(said, max(8, shape.room - INDENT))]


def _note_lines(said: Sequence[Line], width: int) -> list[Line]:
    """Whole notes on a few lines, and a count of those that are left over."""
    for count in range(min(len(said), width), 0, -1):
        rest = [[Span(f"+{len(said) - count}", "warn")]] if count < len(said) else []
        rows = packed([*said[:count], *rest], width, _BETWEEN)
        lines = [part for row in rows for part in wrap(row, width)]
        if len(lines) <= _MOST_NOTE_LINES:
            return lines
    return [line(fit(said[0], width - 6), Span(f" +{len(said)}", "warn"))]
