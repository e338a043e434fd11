"""One row of the roster: a name, the game's columns, and every effect."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from beacon_engine.model.views import Column, Line, Span, dim, line, text_of
from beacon_engine.report.crowds import group_name
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.effects import gm_label
from beacon_engine.rules.table import Table
from beacon_engine.rules.turns import has_gone
from beacon_engine.rules.waves import when_due

from .fitting import cells, fit, width_of
from .groups import TOGGLE, Ids, Members, by_member, health_by_member, healths
from .row_layout import (
    INDENT,
    Body,
    Density,
    Parts,
    Shape,
    cell_widths,
    laid_out,
    over_health_columns,
)

ACTIVE = "▶"
_MARKS = 3  # the cursor, the turn and a space
_SHORT_NAME, _USUAL_NAME, _LONG_NAME = 10, 14, 28
_SHORT_NOTE = 10
_SHORT_GUTTER = 5  # rather than lose a column
_NUMBER = re.compile(r" ×?\d{1,4}$")
_CLOSED = " ▸"
_BLANK = Span(" ")


class Cursor(NamedTuple):
    selected: str | None = None
    marked: Collection[str] = ()
    aim: str | None = None

    def sign(self, ids: Ids) -> Span:
        if self.aim in ids if self.aim else any(key in self.marked for key in ids):
            return Span("◆", "warn")
        return Span("›", "accent strong") if self.selected in ids else _BLANK

    def tone(self, key: str) -> str:
        """Of a member in a closed row. It is lit if the next key is meant for it."""
        meant = (self.aim,) if self.aim else self.marked or (self.selected,)
        return "lit" if key in meant else ""


def marker(table: Table[object], members: Members) -> Span:
    if any(map(table.is_acting, members)):
        return Span(ACTIVE, "accent")
    if any(who.begun for who in members):
        return Span("…", "warn")
    gone = table.started and all(has_gone(table, who) and not who.is_waiting for who in members)
    return Span("✓", "good") if gone else _BLANK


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
    if who.is_waiting:
        words.append(Span(f"arrives {when_due(who)}", "accent"))
    if who.secret:
        words.append(Span("secret", "accent"))
    excuse = table.rules.sits_out(table, who) if table.started else None
    if excuse and excuse != state and not who.has(excuse):
        words.append(dim(excuse))
    words += [Span(gm_label(table, effect), table.view.tone(effect)) for effect in who.effects]
    words += table.view.notes(table, who)
    if who.side == "party" and not who.pc:
        words.append(dim("ally"))
    return [[word] for word in words]


def longest_name(table: Table[object], rows: Iterable[Ids]) -> int:
    def name(row: Ids) -> str:
        members = [table.combatants[key] for key in row]
        return group_name(members) + _CLOSED if members[1:] else members[0].name

    return max(map(cells, map(name, rows)), default=0)


class Grid:
    """The columns, fitted to the combatants in sight. With no `width`, nothing wraps or is cut.

    A column that is blank for all of them is left out. One with no room joins the notes.
    `longest` is the width of the longest name, in sight or not.
    """

    def __init__(
        self,
        table: Table[object],
        longest: int,
        width: int | None,
        gutter: int = 0,
        margin: int = 0,
        in_campaign: bool = False,
    ) -> None:
        self._in_campaign = in_campaign
        self._table, self._width, self._gutter = table, width, gutter
        self._whole_gutter = gutter
        self._longest = longest
        self._name, self._margin, self._gap = self._longest, margin, Span("  ")
        self._columns: dict[int, Column] = {}
        self._crowded_out: list[int] = []
        self._measured: Sequence[Ids] = ()
        self._cells: dict[Ids, Parts] = {}
        self._bodies: dict[tuple[Ids, Density], Body] = {}
        self._density = Density.FULL

    def _members(self, row: Ids) -> Members:
        return [self._table.combatants[key] for key in row]

    def measure(self, rows: Sequence[Ids], density: Density = Density.FULL) -> None:
        self._density = density
        if rows == self._measured:
            return
        table, known = self._table, self._cells
        self._measured, self._bodies = rows, {}
        self._cells = {k: known.get(k) or self._cells_of(k) for k in rows}
        widths = [cell_widths(each) for each in self._cells.values()]
        self._columns, self._crowded_out = {}, []
        for number, column in enumerate(table.view.columns):
            if column.fight_only and self._in_campaign:
                continue
            if widest := max((each[number] for each in widths), default=0):
                width = max(column.width, cells(column.title), widest)
                self._columns[number] = column._replace(width=width)
        if self._width is not None:
            self._squeeze(self._width)

    def _cells_of(self, row: Ids) -> Parts:
        table, members = self._table, self._members(row)
        if len(members) == 1:
            return _parts(table.view.cells(table, members[0]))
        return _shared_cells(table, members)

    def _squeeze(self, width: int) -> None:
        def for_name() -> int:
            used = sum(column.width + 1 for column in self._columns.values())
            return width - self._gutter - _MARKS - used - self._margin

        self._gutter = self._whole_gutter
        if for_name() < min(self._longest, _USUAL_NAME):
            self._columns = {n: each for n, each in self._columns.items() if not each.wide_only}
        if for_name() < min(self._longest, _USUAL_NAME):
            self._shorten_titles()
        if for_name() < min(self._longest, _SHORT_NAME):
            self._gutter = min(self._gutter, _SHORT_GUTTER)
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

    def body(self, row: Ids) -> Body:
        if (row, self._density) not in self._bodies:
            self._bodies[row, self._density] = self._body(row)
        return self._bodies[row, self._density]

    def _body(self, row: Ids) -> Body:
        table, own, members = self._table, self._cells[row], self._members(row)
        room = None if self._width is None else self._width - self._gutter - _MARKS
        shape = Shape(tuple(self._columns.items()), self._gap, self._name, room, self._density)
        each: Sequence[Line] = ()
        if len(members) == 1:
            said, innate = notes(table, members[0]), _innate(table, members[0])
        else:
            said = by_member(members, [notes(table, who) for who in members])
            innate = by_member(members, [_innate(table, who) for who in members])
            shape, each = shape._replace(always_beside=True), health_by_member(table, members)
            if len(each) == 1 and (merged := over_health_columns(shape, own, each[0])):
                (shape, own), each = merged, ()
        for number in self._crowded_out:
            if cell := own[number]:
                said.append(line(dim(f"{table.view.columns[number].title.strip()} "), cell))
        in_order = [*said, *each] if each[1:] else [*each, *said]  # a horde's list may be cut
        body = laid_out(shape, own, _parts(in_order), _parts(innate))
        if each and self._density == Density.BESIDE and len(set(healths(table, members))) == 1:
            # The column already gives each member's health, so the list is not worth a line.
            without = laid_out(shape, own, _parts(said), _parts(innate))
            return without if len(without.lines) < len(body.lines) else body
        return body

    def lines(self, row: Ids, title: Line, cursor: Cursor, bracket: str = "") -> list[Line]:
        """`bracket` ties the row to the others of its open group."""
        table, members = self._table, self._members(row)
        who, turn = members[0], marker(table, members)
        tone = "accent" if who.side == "party" else ""
        if all(table.rules.state(each) != "up" for each in members):
            tone = "bad" if who.pc else "dim"
        if turn.text == ACTIVE:
            tone += " strong"
        tone = "lit" if cursor.aim in row else tone
        body = self.body(row).lines
        if len(row) == 1:
            name: tuple[Span, ...] = (Span(short_name(who.name, self._name), tone),)
        else:
            shown = short_name(group_name(members), self._name - 1)
            arrow = _CLOSED if cells(shown + _CLOSED) <= self._name else _CLOSED.strip()
            name = (Span(shown, tone), Span(arrow, "dim", TOGGLE + who.id))
            body = [[_lit(span, cursor) for span in each] for each in body]
        tie = Span(bracket, "dim", TOGGLE + who.id) if bracket else _BLANK
        marks = (cursor.sign(row), turn, tie)
        first, indent = _margins(tuple(title), self._gutter, marks, name, self._name)
        return [(*first, *body[0]), *[(*indent, *each) for each in body[1:]]]


@lru_cache(maxsize=512)
def _margins(title: Line, gutter: int, marks: Line, name: Line, width: int) -> tuple[Line, Line]:
    """What stands before a row's first line, and before each of its others."""
    cut = fit([span._replace(text=span.text[: gutter - 1]) for span in title], gutter)
    rail = "│" if marks[-1].text in ("╭", "│") else " "
    indent = line(" " * (gutter + _MARKS - 1), dim(rail), " " * INDENT)
    return line(cut, marks, fit(name, width)), indent


def _parts(lines: Sequence[Line]) -> Parts:
    return tuple(map(tuple, lines))


def _lit(span: Span, cursor: Cursor) -> Span:
    return span._replace(tone=cursor.tone(span.click) or span.tone) if span.click else span


def _innate(table: Table[object], who: Combatant[object]) -> list[Line]:
    return [] if table.is_dead(who) else [[each] for each in table.view.innate(table, who)]


def _shared_cells(table: Table[object], members: Members) -> Parts:
    """Where the members differ, the commonest value follows a `~`, and health is a range."""
    rows: list[Parts] = []
    looked_at: object = None
    for who in members:
        if (looks := (who.stats, who.effects, who.begun, who.turns)) != looked_at:
            looked_at, own = looks, _parts(table.view.cells(table, who))
        rows.append(own)
    low, *_, high = sorted(healths(table, members))
    shared: list[tuple[Span, ...]] = []
    for column, values in zip(table.view.columns, zip(*rows, strict=True), strict=True):
        (commonest, count), titled = Counter(values).most_common(1)[0], column.title.strip()
        if count == len(members):
            shared.append(commonest)
        elif column.health and low != high:
            clear = " " * (len(column.title) - len(column.title.rstrip()))
            shared.append((Span(f"{low}–{high}{clear}"),) if titled else ())
        else:
            shared.append((dim("~"), *commonest) if titled else commonest)
    return tuple(shared)
