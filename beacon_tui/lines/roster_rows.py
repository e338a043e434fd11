"""One combatant in the roster: a name, the game's columns, and every effect."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from beacon_engine.model.views import Column, Line, Span, dim, joined, line, text_of
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.effects import label
from beacon_engine.rules.table import Table
from beacon_engine.rules.turns import has_gone

from .fitting import cells, fit, packed, width_of, wrap

ACTIVE = "▶"
_MARKS = 3  # the cursor, the turn and a space
_SHORT_NAME, _USUAL_NAME, _LONG_NAME = 10, 14, 28
_SHORT_NOTE = 10
_INDENT = 2
_MOST_NOTE_LINES = 4
_BETWEEN = " · "
_NUMBER = re.compile(r" \d{1,4}$")

_Parts: TypeAlias = tuple[tuple[Span, ...], ...]
"""A row's cells or its notes, as tuples, which a cache can look up."""


class Density(IntEnum):
    """What the rows give up to take fewer lines."""

    FULL = 0
    NO_INNATE = 1  # innate notes show only where they cost no line
    BESIDE = 2  # and short notes stand in the columns that their row leaves blank


class Body(NamedTuple):
    lines: Sequence[Line]  # what follows the name, and then any further lines of notes
    unsaid: int  # how many innate notes are left out


def marker(table: Table[object], who: Combatant[object]) -> Span:
    if who is table.active:
        return Span(ACTIVE, "accent")
    if who.begun:
        return Span("…", "warn")
    return Span("✓", "good") if table.started and has_gone(table, who) else Span(" ")


def short_name(name: str, width: int) -> str:
    """A name that is cut keeps its number: `Ancient Re… 2`."""
    if cells(name) <= width:
        return name
    number = found.group() if (found := _NUMBER.search(name)) else ""
    return text_of(fit([Span(name)], width - len(number))) + number


def notes(table: Table[object], who: Combatant[object]) -> list[Line]:
    """All that is said of how a combatant stands, the gravest first."""
    state = table.rules.state(who)
    if state == "dead":
        return [[Span("dead", "bad")]]
    words = []
    if peril := table.view.peril(table, who) or ("" if state == "up" else state):
        words.append(Span(f" {peril} ", "alarm") if who.pc else Span(peril, "bad strong"))
    if who.secret:
        words.append(Span("secret", "accent"))
    excuse = table.rules.sits_out(table, who) if table.started else None
    if excuse and excuse != state and not who.has(excuse):
        words.append(dim(excuse))
    words += [Span(label(table, effect), table.view.tone(effect)) for effect in who.effects]
    words += table.view.notes(table, who)
    if who.side == "party" and not who.pc:
        words.append(dim("ally"))
    return [[word] for word in words]


def _note_lines(said: Sequence[Line], width: int) -> list[Line]:
    """Whole notes on a few lines, and a count of those that are left over."""
    for count in range(min(len(said), width), 0, -1):
        rest = [[Span(f"+{len(said) - count}", "warn")]] if count < len(said) else []
        rows = packed([*said[:count], *rest], width, _BETWEEN)
        lines = [part for row in rows for part in wrap(row, width)]
        if len(lines) <= _MOST_NOTE_LINES:
            return lines
    return [line(fit(said[0], width - 6), Span(f" +{len(said)}", "warn"))]


class Grid:
    """The columns, fitted to the combatants in sight. With no `width`, nothing wraps or is cut.

    A column that is blank for all of them is left out. One with no room joins the notes.
    """

    def __init__(
        self, table: Table[object], width: int | None, gutter: int = 0, margin: int = 0
    ) -> None:
        self._table, self._width, self._gutter = table, width, gutter
        self._longest = max((cells(who.name) for who in table.everyone), default=0)
        self._name, self._margin, self._gap = self._longest, margin, Span("  ")
        self._columns: dict[int, Column] = {}
        self._crowded_out: list[int] = []
        self._measured: Sequence[str] = ()
        self._cells: dict[str, _Parts] = {}
        self._bodies: dict[tuple[str, Density], Body] = {}
        self._density = Density.FULL

    def measure(self, ids: Sequence[str], density: Density = Density.FULL) -> None:
        self._density = density
        if ids == self._measured:
            return
        table, known = self._table, self._cells
        self._measured, self._bodies = ids, {}
        self._cells = {k: known.get(k) or self._cells_of(k) for k in ids}
        widths = [_widths(each) for each in self._cells.values()]
        self._columns, self._crowded_out = {}, []
        for number, column in enumerate(table.view.columns):
            if widest := max((each[number] for each in widths), default=0):
                width = max(column.width, cells(column.title), widest)
                self._columns[number] = column._replace(width=width)
        if self._width is not None:
            self._squeeze(self._width)

    def _cells_of(self, key: str) -> _Parts:
        table = self._table
        return tuple(map(tuple, table.view.cells(table, table.combatants[key])))

    def _squeeze(self, width: int) -> None:
        def for_name() -> int:
            used = sum(column.width + 1 for column in self._columns.values())
            return width - self._gutter - _MARKS - used - self._margin

        if for_name() < min(self._longest, _USUAL_NAME):
            self._columns = {n: each for n, each in self._columns.items() if not each.wide_only}
        if for_name() < min(self._longest, _USUAL_NAME):
            self._shorten_titles()
        while self._columns and for_name() < min(self._longest, _SHORT_NAME):
            self._crowded_out.insert(0, self._columns.popitem()[0])
        self._name = max(_SHORT_NAME, min(self._longest + 1, _LONG_NAME))
        self._name = max(1, min(self._name, for_name()))
        airy = for_name() - self._name >= len(self._columns) + _SHORT_NOTE
        self._gap = Span("  " if airy else " ")

    def _shorten_titles(self) -> None:
        for number, column in self._columns.items():
            if title := column.short_title:
                widest = max(width_of(each[number]) for each in self._cells.values())
                self._columns[number] = column._replace(
                    title=title, width=max(cells(title), widest)
                )

    def titles(self) -> Line:
        spans = [Span(" " * (self._gutter + _MARKS + self._name))]
        for column in self._columns.values():
            spans += [self._gap, *fit([dim(column.title)], column.width, column.right)]
        return spans

    def body(self, key: str) -> Body:
        if (key, self._density) not in self._bodies:
            self._bodies[key, self._density] = self._body(key)
        return self._bodies[key, self._density]

    def _body(self, key: str) -> Body:
        table, own = self._table, self._cells[key]
        who = table.combatants[key]
        said = notes(table, who)
        for number in self._crowded_out:
            if cell := own[number]:
                said.append(line(dim(f"{table.view.columns[number].title.strip()} "), cell))
        innate = () if table.is_dead(who) else tuple(table.view.innate(table, who))
        room = None if self._width is None else self._width - self._gutter - _MARKS
        shape = _Shape(tuple(self._columns.items()), self._gap, self._name, room, self._density)
        return _laid_out(shape, own, tuple(map(tuple, said)), innate)

    def lines(self, key: str, title: Line, sign: Span, aimed_at: bool = False) -> list[Line]:
        table, who = self._table, self._table.combatants[key]
        tone = "accent" if who.side == "party" else ""
        if table.rules.state(who) != "up":
            tone = "bad" if who.pc else "dim"
        if who is table.active:
            tone += " strong"
        name = fit(
            [Span(short_name(who.name, self._name), "lit" if aimed_at else tone)], self._name
        )
        numbers, *further = self.body(key).lines
        indent = Span(" " * (self._gutter + _MARKS + _INDENT))
        first = line(fit(title, self._gutter), sign, marker(table, who), " ", name, numbers)
        return [first, *([indent, *each] for each in further)]


class _Shape(NamedTuple):
    """What all the rows have in common."""

    columns: tuple[tuple[int, Column], ...]  # each with its place among a row's cells
    gap: Span
    name: int  # its width
    room: int | None  # for the name and all that follows it
    density: Density


# Most rows say the same from key to key. These two know them by what they say.


@lru_cache(maxsize=512)
def _widths(own: _Parts) -> Sequence[int]:
    return [width_of(cell) for cell in own]


@lru_cache(maxsize=512)
def _laid_out(shape: _Shape, own: _Parts, said: _Parts, innate: tuple[Span, ...]) -> Body:
    placed = [
        line(shape.gap, fit(own[number], column.width, column.right))
        for number, column in shape.columns
    ]

    def with_innate(count: int) -> list[Line]:
        return _with_notes(shape, placed, [*said, *([each] for each in innate[:count])])

    count = len(innate)
    lines = with_innate(count)
    if innate and shape.density > Density.FULL:
        least = len(with_innate(0))
        while len(lines) > least:
            count -= 1
            lines = with_innate(count)
    return Body(lines, len(innate) - count)


def _with_notes(shape: _Shape, placed: Sequence[Line], said: Sequence[Line]) -> list[Line]:
    if not said:
        return [line(*placed)]
    one_line = line(*placed, "  ", joined(said, _BETWEEN))
    if shape.room is None or shape.name + width_of(one_line) <= shape.room:
        return [one_line]
    if shape.density == Density.BESIDE:
        filled = list(placed)
        while filled and not text_of(filled[-1]).strip():
            filled.pop()
        # The arrow says that these are notes on the row, and no column's value.
        one_line = line(*filled, dim(" ← "), joined(said, _BETWEEN))
        if shape.name + width_of(one_line) <= shape.room:
            return [one_line]
    return [line(*placed), *_note_lines(said, max(8, shape.room - _INDENT))]
