"""The Initiative pane: who is here and in which phase, as the lines that are in sight."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from beacon_engine.model.views import Line, Section, Span, dim, joined, line
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

from .fitting import cells, fit, scroll_to, spread, toned, width_of
from .roster_rows import Density, Grid, notes, short_name


class Cursor(NamedTuple):
    selected: str | None = None
    marked: Collection[str] = ()
    aim: str | None = None

    def sign(self, key: str) -> Span:
        if key == self.aim if self.aim else key in self.marked:
            return Span("◆", "warn")
        return Span("›", "accent strong") if key == self.selected else Span(" ")


class Row(NamedTuple):
    section: Section
    id: str = ""  # none for a heading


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
    A folded section is one line at the foot, which does not scroll. So are the fallen PCs
    whose rows are out of sight.
    """

    def __init__(self, table: Table[object], width: int, roomy: bool = True) -> None:
        self.table, self.width, self.roomy = table, width, roomy
        sections = [each for each in table.view.sections(table) if each.ids]
        self._folded = [each for each in sections if each.folded]
        listed = [each for each in sections if not each.folded]
        titled = not roomy and len(listed) > 1
        gutter = max(cells(each.title) + 1 for each in listed) if titled else 0
        self._grid = Grid(table, width, gutter, margin=0 if roomy else 1)
        heading = [""] if roomy else []
        self._rows = [Row(each, key) for each in listed for key in (*heading, *each.ids)]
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
        return min(
            most, sum(self._measure(self._rows, most - len(self._folded))) + len(self._folded)
        )

    def window(self, top: int, room: int, cursor: Cursor, follow: bool = True) -> Window:
        """`room` lines from the row `top`, moved as little as shows the cursor if `follow`."""
        foot = [self._fold(each, cursor) for each in self._folded]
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
        whole = [row.id for row in rows[top:end] if row.id]
        unsaid = sum(self._grid.body(key).unsaid for key in whole)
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
        return next((place for place, row in enumerate(self._rows) if row.id == key), None)

    def _measure(self, rows: Sequence[Row], room: int) -> list[int]:
        """Each row's height, as fully as lets everyone fit the room."""
        ids = [row.id for row in rows if row.id]

        def heights(density: Density) -> list[int]:
            self._grid.measure(ids, density)
            return [len(self._grid.body(row.id).lines) if row.id else 1 for row in rows]

        if room not in self._densities:
            tried = Density if self.roomy else (Density.NO_INNATE, Density.BESIDE)
            fitting = (d for d in tried if len(self._rows) <= room and sum(heights(d)) <= room)
            self._densities[room] = next(fitting, Density.BESIDE)
        return heights(self._densities[room])

    def _lines(self, row: Row, cursor: Cursor, at_top: bool) -> list[Line]:
        title = _title(row.section)
        if not row.id:
            return [[title]]
        shown = [title] if at_top or row.id == row.section.ids[0] else []
        lines = self._grid.lines(row.id, shown, cursor.sign(row.id), row.id == cursor.aim)
        tone = "selected" if row.id == cursor.selected else ""
        return [_filled(tuple(each), self.width, tone, row.id) for each in lines]

    def _fold(self, section: Section, cursor: Cursor) -> Line:
        """As many names as fit, among them the one under the cursor, and a count of the rest."""
        people, title = _pcs_first(self.table, section), line(_title(section), " ")
        wanted = cursor.aim or cursor.selected
        room = self.width - width_of(title) - len(f"  +{len(people)}")
        names: list[Line] = []
        at = next((place for place, who in enumerate(people) if who.id == wanted), 0)
        for who in people:
            name = self._folded_name(who, cursor)
            if names and sum(width_of(each) + 1 for each in names) + width_of(name) > room:
                break
            names.append(name)
        if at >= len(names):
            names.append(self._folded_name(people[at], cursor))
            while len(names) > 1 and width_of(joined(names, " ")) > room:
                del names[-2]
        rest = len(people) - len(names)
        return line(title, joined(names, " "), Span(f"  +{rest}" if rest else "", "warn"))

    def _folded_name(self, who: Combatant[object], cursor: Cursor) -> Line:
        name = short_name(who.name, 24)
        shown = Span(f" {name} {self.table.rules.state(who)} ", "alarm") if who.pc else dim(name)
        if who.id == cursor.aim:
            shown = shown._replace(tone="lit")
        tone = "selected" if who.id == cursor.selected else ""
        return toned([cursor.sign(who.id), shown], tone, who.id)


def cursor_order(table: Table[object]) -> list[str]:
    """The ids that the cursor can rest on, from the top."""
    ids: list[str] = []
    for section in sorted(table.view.sections(table), key=lambda each: each.folded):
        ids += [who.id for who in _pcs_first(table, section)] if section.folded else section.ids
    return list(dict.fromkeys(ids))


def stepping_order(then: Table[object], now: Table[object], key: str | None) -> list[str]:
    """The order in which the cursor steps from `key`, on whom it has rested since `then`.

    If that row has jumped to another section, the cursor goes on to its old neighbours, so that
    the GM can work down a list while declaring or killing.
    """

    def section(table: Table[object]) -> str | None:
        return next((each.title for each in table.view.sections(table) if key in each.ids), None)

    if then is now or section(then) in (None, section(now)):
        return cursor_order(now)
    return [each for each in cursor_order(then) if each in now.combatants]


def whole_roster(table: Table[object]) -> list[Line]:
    """For printing: a line for each combatant, the dead too, with nothing cut."""
    grid = Grid(table, None)
    grid.measure(list(table.combatants))
    lines: list[Line] = [grid.titles()] if table.combatants else []
    for section in table.view.sections(table):
        lines.append([_title(section)])
        for key in section.ids:
            lines += grid.lines(key, (), Span(" "))
    return lines


@lru_cache(maxsize=512)
def _filled(spans: tuple[Span, ...], width: int, tone: str, key: str) -> Line:
    return tuple(toned(fit(spans, width), tone, key))


def _title(section: Section) -> Span:
    return Span(section.title.upper(), "accent strong" if section.current else "dim")


def _pcs_first(table: Table[object], section: Section) -> list[Combatant[object]]:
    return sorted((table.combatants[key] for key in section.ids), key=lambda who: not who.pc)


def _people(rows: Iterable[Row]) -> int:
    return sum(1 for row in rows if row.id)


def _first_to_fit(heights: Sequence[int], room: int) -> int:
    """The first row from which the rest fit the room; the last row if none does."""
    for place in reversed(range(len(heights))):
        room -= heights[place]
        if room < 0:
            return min(place + 1, len(heights) - 1)
    return 0
