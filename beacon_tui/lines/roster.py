"""The Initiative pane: who is here and in which phase, as the lines that are in sight."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from beacon_engine.model.views import Line, Section, Span, joined, line
from beacon_engine.report.crowds import gathered, group_name, row_name
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

from .fitting import cells, fit, scroll_to, spread, toned, width_of
from .groups import Ids, Members, rows_of
from .roster_foot import entries, foot_lines, foot_sections, section_title
from .roster_rows import Cursor, Grid, longest_name, notes, short_name
from .row_layout import Density

_PLACED_BY = attrgetter("id", "name", "pc", "group", "arrives")


class Row(NamedTuple):
    section: Section
    ids: Ids = ()  # none for a heading, and several for a closed group
    bracket: str = ""  # beside each member of an open group
    first: bool = False  # of its section


def _rows(table: Table[object], section: Section, opened: Collection[str]) -> list[Row]:
    rows: list[Row] = []
    for members in gathered(map(table.combatants.__getitem__, section.ids)):
        if members[1:] and row_name(members[0]) in opened:
            brackets = f"╭{'│' * (len(members) - 2)}╰"
            rows += [Row(section, (who.id,), b) for who, b in zip(members, brackets, strict=True)]
        else:
            rows.append(Row(section, tuple(who.id for who in members)))
    return [rows[0]._replace(first=True), *rows[1:]]


class _LineUp(NamedTuple):
    made_for: object
    rows: Sequence[Row]
    longest: int  # of the rows' names


def _line_up(
    table: Table[object],
    sections: Sequence[Section],
    headed: bool,
    opened: Collection[str],
    earlier: _LineUp | None,
) -> _LineUp:
    made_for = (sections, list(map(_PLACED_BY, table.combatants.values())), headed, set(opened))
    if earlier and earlier.made_for == made_for:
        return earlier
    rows: list[Row] = []
    for each in sections:
        rows += [Row(each)] if headed else []
        rows += _rows(table, each, opened)
    return _LineUp(made_for, rows, longest_name(table, [row.ids for row in rows if row.ids]))


class Window(NamedTuple):
    """A span's `click` is the id of the combatant whom it shows."""

    top: int  # the first row in sight
    titles: Line  # of the columns
    lines: list[Line]
    above: int  # how many combatants are out of sight
    below: int
    unsaid: int = 0  # innate notes that the rows in sight had no room for


class Roster:
    """Roomy, each section has a heading row. Otherwise its title stands in a gutter.

    Without that room the columns' titles ride on the pane's edge, and keep clear of its corner.
    `opened` names the groups whose members each have a row.
    A folded section is one line at the foot, which does not scroll. So are the fallen PCs
    whose rows are out of sight.
    `earlier` is the roster that this one replaces. If nobody has moved, its rows serve again.
    """

    def __init__(
        self,
        table: Table[object],
        width: int,
        roomy: bool = True,
        opened: Collection[str] = (),
        in_campaign: bool = False,
        earlier: "Roster | None" = None,
    ) -> None:
        self.table, self.width, self.roomy = table, width, roomy
        self.opened = opened
        sections = [each for each in table.view.sections(table) if each.ids]
        self._folded = foot_sections(table, sections)
        listed = [each for each in sections if not each.folded]
        titled = not roomy and len(listed) > 1
        gutter = max(cells(each.title) + 1 for each in listed) if titled else 0
        self._line_up: _LineUp = _line_up(
            table, listed, roomy, opened, earlier._line_up if earlier else None
        )
        self._rows, longest = self._line_up.rows, self._line_up.longest
        self._grid = Grid(
            table, longest, width, gutter, margin=0 if roomy else 1, in_campaign=in_campaign
        )
        self._densities: dict[int, Density] = {}  # by the lines of room
        self._fallen = [
            who
            for each in listed
            for key in each.ids
            if (who := table.combatants[key]).pc and table.rules.state(who) != "up"
        ]

    def height(self, most: int) -> int:
        """How many lines it takes to show everything, or `most` if that is less."""
        if len(self._rows) >= most:
            return most
        foot = len(self._foot(Cursor())) if len(self._folded) > 1 else len(self._folded)
        return min(most, sum(self._measure(self._rows, most - foot)) + foot)

    def fits(self, room: int) -> bool:
        """Whether everything can be shown in so many lines."""
        room -= len(self._foot(Cursor()))
        return len(self._rows) <= room and sum(self._measure(self._rows, room)) <= room

    def _foot(self, cursor: Cursor) -> list[Line]:
        return foot_lines(self.table, self._folded, self.opened, cursor, self.width)

    def window(self, top: int, room: int, cursor: Cursor, follow: bool = True) -> Window:
        """`room` lines from the row `top`, moved as little as shows the cursor if `follow`."""
        foot = self._foot(cursor)
        window, whole = self._window(top, room, cursor, follow, foot)
        if room > len(foot) + 1 and any(who.id not in whole for who in self._fallen):
            window, whole = self._window(top, room, cursor, follow, [(), *foot])
            unseen = [who for who in self._fallen if who.id not in whole]
            window.lines[-len(foot) - 1] = self._perils(unseen)
        return window

    def _window(
        self, top: int, room: int, cursor: Cursor, follow: bool, foot: Sequence[Line]
    ) -> tuple[Window, list[str]]:
        """And the ids of those who are wholly in sight."""
        rows, room = self._rows, max(1, room - len(foot))
        wanted = self._place(cursor.aim or cursor.selected) if follow else None
        if wanted is not None:
            top = max(min(top, wanted - 1), wanted - room + 1)  # a row above, for its heading
        first = scroll_to(top, max(0, top), len(rows), room)
        heights = self._measure(rows[first : first + room], room)
        top = min(max(top, first), first + _first_to_fit(heights, room))
        if first + room < len(rows):
            top = first
        if wanted is not None:
            top = max(top, first + _first_to_fit(heights[: wanted - first + 1], room))
        lines: list[Line] = []
        end = top
        for row in rows[top : first + room]:
            if len(lines) >= room:
                break
            lines += self._lines(row, cursor, not lines)
            if len(lines) <= room:
                end += 1
        above, below = _people(rows[:top]), _people(rows[end:])
        whole = [key for row in rows[top:end] for key in row.ids]
        unsaid = sum(self._grid.body(row.ids).unsaid for row in rows[top:end] if row.ids)
        titles = self._grid.titles()
        return Window(top, titles, [*lines[:room], *foot], above, below, unsaid), whole

    def _perils(self, fallen: Sequence[Combatant[object]]) -> Line:
        """As many as fit, the dying first, and a count of the rest."""
        table = self.table
        said = [
            toned(
                line(Span(short_name(who.name, 14), "bad"), " ", notes(table, who)[0]), "", who.id
            )
            for who in sorted(fallen, key=lambda who: table.rules.state(who) != "dying")
        ]
        count = len(said)
        while count > 1 and width_of(joined(said[:count])) > self.width - 5:
            count -= 1
        rest = [Span(f"  +{len(said) - count}", "warn")] if count < len(said) else []
        return spread(joined(said[:count]), rest, self.width)

    def _place(self, key: str | None) -> int | None:
        return next((place for place, row in enumerate(self._rows) if key in row.ids), None)

    def _measure(self, rows: Sequence[Row], room: int) -> list[int]:
        """Each row's height, as fully as lets everyone fit the room."""
        ids = [row.ids for row in rows if row.ids]

        def heights(density: Density) -> list[int]:
            self._grid.measure(ids, density)
            return [len(self._grid.body(row.ids).lines) if row.ids else 1 for row in rows]

        if room not in self._densities:
            tried = Density if self.roomy else (Density.NO_INNATE, Density.BESIDE)
            fitting = (d for d in tried if len(self._rows) <= room and sum(heights(d)) <= room)
            self._densities[room] = next(fitting, Density.BESIDE)
        return heights(self._densities[room])

    def _lines(self, row: Row, cursor: Cursor, at_top: bool) -> list[Line]:
        title = section_title(row.section)
        if not row.ids:
            return [[title]]
        lines = self._grid.lines(
            row.ids, [title] if at_top or row.first else [], cursor, row.bracket
        )
        here = cursor.selected if cursor.selected in row.ids else None
        tone = "selected" if here else ""
        return [_filled(tuple(each), self.width, tone, here or row.ids[0]) for each in lines]


def _stops(table: Table[object], opened: Collection[str]) -> list[Members]:
    """The rows, and then the entries at the foot."""
    sections, stops = table.view.sections(table), []
    for each in sections:
        if not each.folded:
            stops += rows_of(map(table.combatants.__getitem__, each.ids), opened)
    for each in foot_sections(table, sections):
        stops += entries(table, each, opened)
    return stops


def row_mates(table: Table[object], key: str | None) -> list[str]:
    """All who are on this combatant's row while it is closed."""
    rows = ([who.id for who in members] for members in _stops(table, ()))
    return next((ids for ids in rows if key in ids), [])


def cursor_order(
    table: Table[object], opened: Collection[str] = (), key: str | None = None
) -> list[str]:
    """The ids that the cursor can rest on, from the top. On a closed row: `key`, or the first."""
    ids = (
        next((who.id for who in members if who.id == key), members[0].id)
        for members in _stops(table, opened)
    )
    return list(dict.fromkeys(ids))


def stepping_order(
    then: Table[object], now: Table[object], key: str | None, opened: Collection[str] = ()
) -> list[str]:
    """The order in which the cursor steps from `key`, on whom it has rested since `then`.

    If that row has jumped to another section, the cursor goes on to its old neighbours, so that
    the GM can work down a list while declaring or killing.
    """

    def section(table: Table[object]) -> str | None:
        return next((each.title for each in table.view.sections(table) if key in each.ids), None)

    if then is now or section(then) in (None, section(now)):
        return cursor_order(now, opened, key)
    return [each for each in cursor_order(then, opened, key) if each in now.combatants]


def whole_roster(table: Table[object], in_campaign: bool = False) -> list[Line]:
    """For printing: a line for each combatant, the dead and the waiting too, with nothing cut."""
    singly = [(key,) for key in table.combatants]
    grid = Grid(table, longest_name(table, singly), None, in_campaign=in_campaign)
    sections = table.view.sections(table)
    grid.measure(singly)
    lines: list[Line] = [grid.titles()] if table.combatants else []
    for section in [
        *(each for each in sections if not each.folded),
        *foot_sections(table, sections),
    ]:
        lines.append([section_title(section)])
        for members in gathered(map(table.combatants.__getitem__, section.ids)):
            is_group = bool(members[1:] and members[0].group)
            if is_group:
                lines.append([Span(f"  ╭{group_name(members)}, a group")])
            for who in members:
                bracket = "╰" if who is members[-1] else "│"
                lines += grid.lines((who.id,), (), Cursor(), bracket if is_group else "")
    return lines


@lru_cache(maxsize=512)
def _filled(spans: tuple[Span, ...], width: int, tone: str, key: str) -> Line:
    return tuple(toned(fit(spans, width), tone, key))


def _people(rows: Iterable[Row]) -> int:
    return sum(len(row.ids) for row in rows)


def _first_to_fit(heights: Sequence[int], room: int) -> int:
    """The first row from which the rest fit the room; the last row if none does."""
    for place in reversed(range(len(heights))):
        room -= heights[place]
        if room < 0:
            return min(place + 1, len(heights) - 1)
    return 0
