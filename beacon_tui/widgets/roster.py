"""The Initiative pane."""

from collections.abc import Collection, Sequence

from textual.message import Message

from beacon_engine.model.views import Line
from beacon_engine.rules.table import Table

from ..lines.roster import Roster
from .lines_view import LinesView


class RosterView(LinesView):
    BORDER_TITLE = "Initiative"

    class Clicked(Message):
        def __init__(self, id: str) -> None:
            super().__init__()
            self.id = id

    def __init__(self, table: Table[object]) -> None:
        super().__init__(classes="pane")
        self.table = table

    def show(
        self, table: Table[object], selected: str | None = None, marked: Collection[str] = ()
    ) -> None:
        self.table = table
        self.redraw()

    def order(self) -> list[str]:
        """The ids that the cursor can rest on, from the top."""
        sections = self.table.view.sections(self.table)
        return list(dict.fromkeys(key for section in sections for key in section.ids))

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        return Roster(self.table, self.table.view.sections(self.table), width + 4, True).whole()
