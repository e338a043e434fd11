"""The Log pane."""

from collections.abc import Sequence

from textual import events

from beacon_engine.history.history import History
from beacon_engine.model.views import Line, dim
from beacon_engine.report.headlines import Headlines

from ..lines.log import step_lines
from .lines_view import LinesView

_WIDEST = 110  # any wider, and the eye loses its way from a gist to its result
_LEAST_FOR_WORKING = 7  # lines; fewer are better spent on the steps before


class LogView(LinesView):
    """A line a step. The working shows beneath a selected step, and the latest if it has room."""

    BORDER_TITLE = "Log"

    def __init__(self, history: History[object]) -> None:
        super().__init__(classes="pane")
        self.history = history
        self.selected: int | None = None  # a place in the history's steps
        self._headlines = Headlines(history)
        self._bottom = 0  # the last step in sight, while one is selected
        self._places: list[int] = []  # of the step on each line

    def show_latest(self) -> None:
        """The fight has changed, or the GM has pressed Esc."""
        self._select(None)

    def move(self, steps: int) -> None:
        """Select an earlier step (below 0) or a later one. Past the latest, none is selected."""
        latest = len(self.history.steps) - 1
        is_open = self.size.height >= _LEAST_FOR_WORKING and latest >= 0
        start = latest if is_open and not self._headlines[latest].shares else latest + 1
        place = max(0, (start if self.selected is None else self.selected) + steps)
        self._select(place if place <= latest else None)

    def _select(self, place: int | None) -> None:
        if self.selected is None:
            self._bottom = len(self.history.steps) - 1
        self.selected = place
        self.redraw()
        self._count_later_steps()

    def _count_later_steps(self) -> None:
        later = 0 if self.selected is None else len(self.history.steps) - 1 - self._bottom
        count = f"↓ +{later}" if later else ""
        if count != (self.border_subtitle or ""):
            self.set_subtitle(count)

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        latest = len(self.history.steps) - 1
        self._places = []
        if latest < 0:
            return [[dim("Nothing has happened yet.")]]
        if self.selected is None or self.selected > latest:
            self.selected, self._bottom = None, latest
        else:
            self._bottom = self._lowest_with(self.selected, width, height)
        lines: list[Line] = []
        for place in range(self._bottom, -1, -1):
            block = self._lines_of(place, width, height)
            lines[:0], self._places[:0] = block, [place] * len(block)
            if len(lines) >= height:
                break
        self._places = self._places[-height:]
        return lines[-height:]

    def _lowest_with(self, selected: int, width: int, height: int) -> int:
        """The last step in sight, moved no more than it takes to show the selected one whole."""
        bottom, used = selected, len(self._lines_of(selected, width, height))
        while bottom < min(self._bottom, len(self.history.steps) - 1):
            used += len(self._lines_of(bottom + 1, width, height))
            if used > height:
                break
            bottom += 1
        return bottom

    def _lines_of(self, place: int, width: int, height: int) -> Sequence[Line]:
        steps = self.history.steps
        digits = max(2, len(str(steps.stored[-1]["number"])))
        is_selected = place == self.selected
        room = height if is_selected or place == len(steps) - 1 else 0
        working = is_selected or height >= _LEAST_FOR_WORKING
        width = min(width, _WIDEST)
        return step_lines(self._headlines[place], width, digits, room, is_selected, working)

    def on_resize(self) -> None:
        if self.selected is not None:
            self._select(self.selected)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y < len(self._places) and not self.text_selection:
            place = self._places[offset.y]
            self._select(None if place == self.selected else place)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.move(-1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.move(1)
