"""The Initiative pane."""

from collections.abc import Collection, Sequence

from textual import events
from textual.geometry import Size
from textual.message import Message

from beacon_engine.model.views import Line, Span, dim, line
from beacon_engine.rules.table import Table

from ..lines.fitting import cells, fit, wrap
from ..lines.groups import TOGGLE
from ..lines.roster import Roster, Window, cursor_order, stepping_order
from ..lines.roster_rows import Cursor
from ..styles.tones import content
from .lines_view import LinesView

_TITLE = "Initiative"
_NOBODY = (dim("Nobody is here."),)
_ROOMY = 16  # lines
_WHEEL = 2  # rows


class RosterView(LinesView):
    """With few lines to spare it has no heading rows, and the columns' titles ride on its edge."""

    BORDER_TITLE = _TITLE

    class Clicked(Message):
        def __init__(self, id: str) -> None:
            super().__init__()
            self.id = id

    class Toggled(Message):
        """A click asks to open or close this combatant's row."""

        def __init__(self, id: str) -> None:
            super().__init__()
            self.id = id

    def __init__(
        self, table: Table[object], empty: Line = _NOBODY, in_campaign: bool = False
    ) -> None:
        super().__init__(classes="pane")
        self.table, self._empty, self._in_campaign = table, empty, in_campaign
        self.heading = _TITLE
        self._on_arrival = table  # as it stood when the cursor came to its combatant
        self._cursor, self._top, self._follow = Cursor(), 0, True
        self.opened: frozenset[str] = frozenset()
        self._roster: Roster | None = None
        self._most: int | None = None
        self._edges: tuple[str, Line, str] = (_TITLE, (), "")

    def show(
        self,
        table: Table[object],
        selected: str | None = None,
        marked: Collection[str] = (),
        aim: str | None = None,
    ) -> None:
        self.point(table, Cursor(selected, frozenset(marked), aim))
        self.redraw()

    def point(self, table: Table[object], cursor: Cursor) -> None:
        """As `show`, for a caller who settles the size and then calls `redraw`."""
        same_phase = (table.round, table.phase) == (self.table.round, self.table.phase)
        if cursor.selected != self._cursor.selected or not same_phase:
            self._on_arrival = table
        if table is not self.table or cursor != self._cursor:
            self.table, self._cursor, self._follow = table, cursor, True

    def order(self) -> list[str]:
        """The ids that the cursor can rest on, from the top."""
        return cursor_order(self.table, self.opened, self._cursor.selected)

    def stepping_order(self) -> list[str]:
        """The same, for one step up or down."""
        return stepping_order(self._on_arrival, self.table, self._cursor.selected, self.opened)

    def lines_needed(self, width: int, most: int) -> int:
        """To show everyone, or `most` if that is less."""
        self._most = most
        if not self.table.combatants:
            return len(wrap(self._empty, width))
        roster = self._fitted(width, most)
        return roster.height(most - 1) + 1 if roster.roomy else roster.height(most)

    def needs_just_one_more(self, width: int, most: int) -> bool:
        """Whether one line more than `most` is what it takes to show everyone."""
        roster = self._fitted(width, most)
        return most + 1 < _ROOMY and not roster.fits(most) and roster.fits(most + 1)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.lines_needed(width, viewport.height)

    def _fitted(self, width: int, most: int) -> Roster:
        wanted, roster = (self.table, width, most >= _ROOMY, self.opened), self._roster
        if roster is None or (roster.table, roster.width, roster.roomy, roster.opened) != wanted:
            roster = self._roster = Roster(*wanted, self._in_campaign, earlier=roster)
        return roster

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        if not self.table.combatants:
            self._label_edges((), Window(0, (), [], 0, 0))
            return wrap(self._empty, width)
        roster = self._fitted(width, self._most or height)
        room = height - 1 if roster.roomy else height
        window = roster.window(self._top, room, self._cursor, self._follow)
        self._top = window.top
        self._label_edges(() if roster.roomy else window.titles, window)
        return [window.titles, *window.lines] if roster.roomy else window.lines

    def _label_edges(self, titles: Line, window: Window) -> None:
        counts = (("↑", window.above), ("↓", window.below))
        innate = [f"+{window.unsaid} innate"] if window.unsaid else []
        hidden = "  ".join([*innate, *(f"{arrow} +{count}" for arrow, count in counts if count)])
        if (edges := (self.heading, titles, hidden)) != self._edges:
            if edges[:2] != self._edges[:2]:
                self.set_title(content(_edge_title(self.heading, titles)))
            self._edges = edges
            self.set_subtitle(hidden)

    def on_click(self, event: events.Click) -> None:
        click = self.clicked(event)
        if click.startswith(TOGGLE):
            self.post_message(self.Toggled(click.removeprefix(TOGGLE)))
        elif click:
            self.post_message(self.Clicked(click))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self._scroll(_WHEEL)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self._scroll(-_WHEEL)

    def _scroll(self, rows: int) -> None:
        self._top, self._follow = max(0, self._top + rows), False
        self.redraw()


def _edge_title(heading: str, titles: Line) -> Line:
    """The pane's name, and each column's title above its column."""
    if len(titles) < 2:
        return [Span(heading)]
    columns = list(titles[1:])
    while len(columns) > 1 and not columns[-1].text.strip():
        columns.pop()
    room = cells(titles[0].text) - 1
    rule = "─" * (room - cells(heading) - 1)
    return line(fit([Span(heading), Span(f" {rule}" if rule else "", "edge")], room), columns)
