"""One of the panes beside the roster."""

from collections.abc import Sequence

from textual import events

from beacon_engine.model.views import Line

from ..lines.panes import Fitted
from ..styles.tones import plain_content
from .lines_view import LinesView


class SidePane(LinesView):
    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._pane, self._hidden = Fitted("", ()), 0
        self.disable_messages(events.Resize, events.Show)  # frequent, and nothing listens

    def show(self, pane: Fitted, height: int) -> None:
        """`height` counts the frame. The lines that it has no room for are counted on the edge."""
        hidden = max(0, pane.height - height) + pane.left_out
        if hidden != self._hidden:
            self._hidden = hidden
            self.set_subtitle(f"+{hidden}" if hidden else "")
        if pane.title != self._pane.title:
            self.set_title(plain_content(pane.title))
        if pane != self._pane:
            self._pane = pane
            self.redraw()

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        return self._pane.lines[:height]
