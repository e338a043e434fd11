"""The Log pane."""

from collections.abc import Sequence

from beacon_engine.history.history import History
from beacon_engine.model.views import Line

from ..lines.log import story
from .lines_view import LinesView


class LogView(LinesView):
    BORDER_TITLE = "Log"

    def __init__(self, history: History[object]) -> None:
        super().__init__(classes="pane")
        self.history = history

    def show_latest(self) -> None:
        """The fight has changed, or the GM has pressed Esc."""
        self.redraw()

    def move(self, steps: int) -> None:
        """Select an earlier step (below 0) or a later one."""

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        return [line for step in self.history.steps[-height:] for line in story(step.events)][
            -height:
        ]
