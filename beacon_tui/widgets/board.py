"""The fight at a glance: the header, the roster, the log and the selected combatant's panes."""

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import Layout, WidgetPlacement
from textual.reactive import Reactive
from textual.widget import Widget

from beacon_engine.history.history import History
from beacon_engine.history.showable import panes_of
from beacon_engine.model.views import Line, Pane, Span, line
from beacon_engine.rules.table import Table

from ..lines.bars import header_lines, moment
from ..lines.panes import FRAME, Fitted, sheets, stacked
from ..lines.roster_rows import ACTIVE, Cursor
from .header import FightHeader
from .log import LogView
from .roster import RosterView
from .side_pane import SidePane

if TYPE_CHECKING:
    from .prepared import PreparedStrip

Places = dict[Widget, Region]

_WIDE, _VERY_WIDE = 112, 170
_LEAST_LOG, _LEAST_LIST = 6, 8  # rows, with the frame
_USUAL_PANES, _USUAL_SIDE = 4, 18  # how many, and how many rows they take
_MOST_STRIP = 5  # rows


class _PlacedLayout(Layout):
    """Each child goes where a function says. One that it leaves out is not shown."""

    name = "placed"

    def __init__(self, places: Callable[[Size], Places]) -> None:
        self._places = places

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> list[WidgetPlacement]:
        places = self._places(size)
        return [
            WidgetPlacement(places[child], NULL_OFFSET, NULL_SPACING, child)
            for child in children
            if child in places
        ]


class Board(Widget):
    """Each part's size depends on what the others hold, so it is worked out here and not in CSS."""

    DEFAULT_CSS = "Board { height: 1fr; }"
    BLANK = True  # its parts cover it, so it need not be painted
    # It never scrolls, so a change of size need not ask for a second layout.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(
        self, history: History[object], add_key: str = "+", prepared_key: str = "P"
    ) -> None:
        super().__init__()
        self.history = history
        self._table = history.shown
        key = Span(add_key, "accent strong")
        empty = line("Nobody is here yet. Press ", key, " to add a PC or a creature.")
        self.header, self.roster = FightHeader(), RosterView(self._table, empty)
        self.log_view = LogView(history)
        self._side_panes = [SidePane() for _ in range(_USUAL_PANES)]
        self._sheets = SidePane()
        self._sheets_for: tuple[Table[object], Region] | None = None
        self._prepared_key = prepared_key
        self._strip: PreparedStrip | None = None
        self._as_opened = history.encounter
        self._panes_placed = 0
        self._selected: str | None = None
        self._status: Line = ()
        self._campaign = ""
        self._list: Widget | None = None
        self._card: Pane | None = None
        self._room = Size(0, 0)
        self._places: Places = {}
        self._placed = _PlacedLayout(self._places_for)

    def compose(self) -> ComposeResult:
        yield from (self.header, self.roster, self.log_view, *self._side_panes, self._sheets)

    @property
    def layout(self) -> Layout:
        return self._placed

    def show(
        self,
        selected: str | None,
        marked: Collection[str] = (),
        aim: str | None = None,
        opened: Collection[str] = (),
    ) -> None:
        """The fight as it now stands. `aim` is whom a half-typed command would hit."""
        self._table, self._selected = self.history.shown, selected
        self.roster.opened = frozenset(opened)
        self.roster.point(self._table, Cursor(selected, frozenset(marked), aim))
        self._update()
        self.roster.redraw()

    def show_status(self, status: Line, campaign: str = "") -> None:
        """The header's right end: `saved`, and the rating in prep. `campaign` is at its left."""
        if (status, campaign) != (self._status, self._campaign):
            self._status, self._campaign = status, campaign
            self._update()

    def show_list(self, suggestions: Widget | None, card: Pane | None = None) -> None:
        """Put the command line's list where the log is, with a creature's card; None takes it away.

        It is always the same widget, and is mounted here the first time. Call `show` afterwards.
        """
        if suggestions is not None and suggestions.parent is None:
            self.mount(suggestions.add_class("pane"))
        self._list, self._card = suggestions, card

    def _update(self) -> None:
        if self._room and (places := self._fill(self._room)) != self._places:
            self._places = places
            # Asked for by a child, a layout repaints only what has moved.
            self.header.refresh(repaint=False, layout=True)

    def _places_for(self, room: Size) -> Places:
        if room != self._room:
            self._room, self._places = room, self._fill(room)
        return self._places

    def _fill(self, room: Size) -> Places:
        """Give the header and the panes their lines, and say where everything goes."""
        now = moment(self._table, self.history.steps)
        header = header_lines(self._table, now, self._status, room.width - 2, self._campaign)
        self.header.show(header)
        bar, body = room.region.split_horizontal(len(header))
        self._panes_placed = 0
        if room.width >= _VERY_WIDE and self._table.combatants:
            places = self._with_sheets(body)
        elif room.width >= _WIDE:
            places = self._panes_beside_roster(body)
        else:
            places = self._panes_beside_log(body)
        return {self.header: bar} | places

    def _panes_beside_log(self, room: Region) -> Places:
        roster, lower = room.split_horizontal(self._roster_height(room))
        strip, lower = self._with_strip(lower, self._prepared(), only_brief=False)
        panes = self._panes() if self._card or not self._list else []
        share = 0.5 if self._card else 0.375 if panes else 0
        log, side = lower.split_vertical(room.width - int(room.width * share))
        column = stacked(panes, side.width, side.height, self._spare_panes()) if panes else []
        places: Places = {self.roster: roster, self._list or self.log_view: log}
        return places | strip | self._place(column, side)

    def _panes_beside_roster(self, room: Region) -> Places:
        panes = self._panes()
        main, side = room.split_vertical(room.width - (room.width // 3 if panes else 0))
        height = self._roster_height(main)
        if panes:  # with room for the usual panes, the log stays put as the cursor moves
            height = max(height, min(_USUAL_SIDE, room.height - self._least_below(room)))
        most = max(height, room.height * 2 // 3)
        tall = sum(pane.height for pane in stacked(panes, side.width, most))
        height = max(height, min(tall, most, room.height - self._least_below(room)))
        column = stacked(panes, side.width, height, self._spare_panes())
        places = self._place(column, side.split_horizontal(height)[0])
        prepared = self._prepared()
        strip, lower = self._with_strip(room.split_horizontal(height)[1], prepared, only_brief=True)
        if prepared and prepared.has_panes:
            lower, beside = lower.split_vertical(room.width - room.width // 3)
            places |= self._place(prepared.panes(beside.width, beside.height), beside)
        places[self.roster] = main.split_horizontal(height)[0]
        return places | strip | {self._list or self.log_view: lower}

    def _prepared(self) -> "PreparedStrip | None":
        """A plain fight never loads it."""
        table = self._table
        if self._strip is None:
            has_notes = any(who.notes for who in table.combatants.values())
            if not (table.brief or table.triggers or table.has_waves or has_notes):
                return None
            from .prepared import PreparedStrip

            self._strip = PreparedStrip(self._prepared_key)
            self.mount(self._strip)
        with_brief = not table.started or self.history.encounter is self._as_opened
        self._strip.follow(table, self._selected, with_brief)
        return self._strip

    def _with_strip(
        self, room: Region, strip: "PreparedStrip | None", only_brief: bool
    ) -> tuple[Places, Region]:
        """The strip's place at the top of the room, and what is left."""
        if strip is None or self._list:
            return {}, room
        most = max(2 if room.height > _LEAST_LOG else 1, min(room.height - _LEAST_LOG, _MOST_STRIP))
        top, rest = room.split_horizontal(strip.fill(room.width, most, only_brief))
        return {strip: top} if top.height else {}, rest

    def _with_sheets(self, room: Region) -> Places:
        rest, side = room.split_vertical(room.width - room.width // 4)
        if self._sheets_for != (self._table, side):
            self._sheets_for = (self._table, side)
            self._sheets.show(sheets(self._table, side.width, side.height), side.height)
        return self._panes_beside_roster(rest) | {self._sheets: side}

    def _least_below(self, room: Region) -> int:
        return max(_LEAST_LIST if self._list else _LEAST_LOG, room.height // 4)

    def _roster_height(self, room: Region) -> int:
        most = room.height - max(_LEAST_LOG, room.height // 4) - FRAME
        width, below = room.width - 2 * FRAME, self._least_below(room)
        if self._strip and not self._list and self.roster.needs_just_one_more(width, max(1, most)):
            most, below = most + 1, below - 1  # in a set piece, the log gives up a line for that
        needed = self.roster.lines_needed(width, max(1, most)) + FRAME
        return max(FRAME + 1, min(needed, room.height - below))

    def _panes(self) -> list[Pane]:
        if self._card:
            return [self._card]
        who = self._table.find(self._selected)
        if who and who.is_waiting:  # it has no row to give its numbers
            from ..lines.card import combatant_card

            return [combatant_card(self._table, who, room=24)]
        return list(panes_of(self._table, who)) if who else []

    def _spare_panes(self) -> list[Pane]:
        """For room that is left over: the attacks of the one whose turn it is."""
        table = self._table
        who = table.find(self._selected)
        if self._card or table.active is None or who is None or table.is_acting(who):
            return []
        sheet = panes_of(table, table.active)[0]
        return [Pane(f"{ACTIVE} {sheet.title}", sheet.brief or sheet.lines)]

    def _place(self, column: Sequence[Fitted], room: Region) -> Places:
        """Panes one above another. They share the rows that are left over."""
        first = self._panes_placed
        self._panes_placed += len(column)
        while len(self._side_panes) < self._panes_placed:
            self._side_panes.append(SidePane())
            self.mount(self._side_panes[-1])
        places: Places = {}
        spare = max(0, room.height - sum(pane.height for pane in column))
        for place, (widget, pane) in enumerate(zip(self._side_panes[first:], column, strict=False)):
            extra = spare // len(column) + (place < spare % len(column))
            height = room.height if pane is column[-1] else pane.height + extra
            places[widget], room = room.split_horizontal(height)
            widget.show(pane, height)
        return places
