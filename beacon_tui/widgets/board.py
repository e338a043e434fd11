"""The fight at a glance: the header, the roster, the log and the selected combatant's panes."""

from collections.abc import Collection

from textual.app import ComposeResult
from textual.widget import Widget

from beacon_engine.history.history import History
from beacon_engine.model.views import Line, Pane

from .log import LogView
from .roster import RosterView


class Board(Widget):
    DEFAULT_CSS = "Board { height: 1fr; } Board > * { height: 1fr; }"

    def __init__(self, history: History[object]) -> None:
        super().__init__()
        self.history = history
        self.roster, self.log_view = RosterView(history.table()), LogView(history)
        self._list: Widget | None = None

    def compose(self) -> ComposeResult:
        yield self.roster
        yield self.log_view

    def show(
        self, selected: str | None, marked: Collection[str] = (), aim: str | None = None
    ) -> None:
        """The fight as it now stands. `aim` is whom a half-typed command would hit."""
        self.roster.show(self.history.table(), selected, [aim] if aim else marked)

    def show_status(self, status: Line) -> None:
        """The header's right end: `saved`, and the rating in prep."""

    def show_list(self, suggestions: Widget | None, card: Pane | None = None) -> None:
        """Put the command line's list where the log is, with a creature's card; None takes it away.

        It is always the same widget, and is mounted here the first time.
        """
        if suggestions and not self._list:
            self._list = suggestions
            self.mount(suggestions)
        if self._list:
            self._list.display = bool(suggestions)
        self.log_view.display = not suggestions
