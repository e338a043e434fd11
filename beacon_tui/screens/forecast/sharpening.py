"""A page of boxes that sharpen as other processes play fights out."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.timer import Timer
from textual.widgets import ProgressBar, Static

from beacon_engine.forecast.results import Forecast
from beacon_engine.history.history import History
from beacon_engine.model.views import Line, Pane
from beacon_engine.rules.protocols import Style

from ...forecasting import USUAL_FIGHTS, Forecaster
from ...lines.fitting import fit, wrap_all
from ...lines.forecast import unused
from ...lines.panes import FRAME
from ...styles.tones import content
from ...widgets.fitted_pane import FittedPane
from ..pages import Reader

_POLL_SECONDS = 0.2
_WIDEST = 120
_FRAME = 4  # cells: a box's border and padding
_NEXT: dict[Style, Style] = {"sensible": "ruthless", "ruthless": "plain", "plain": "sensible"}


def _fitted(text: Sequence[Line], width: int, height: int) -> list[Line]:
    return [fit(each, width) for each in text]


class SharpeningScreen(Reader):
    """Sensible and ruthless tactics are played at once, and plain ones when they are asked for."""

    CSS_PATH = "../../styles/forecast.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "switch", "tactics"),
        Binding("escape", "cancel", "cancel"),
        Binding("escape", "close", "back"),
    ]
    FIGHTS: ClassVar[int] = USUAL_FIGHTS
    SHAPE: ClassVar[Sequence[int]]
    """How many boxes stand side by side in each row."""

    def __init__(self, heading: Line, histories: Sequence[History[object]]) -> None:
        super().__init__("")
        self._heading, self._histories = heading, histories
        self.tables = [each.table() for each in histories]
        self._unused = unused(self.tables)
        self.style: Style = "sensible"
        self.runs: dict[Style, Forecaster] = {self.style: self._begin(self.style)}
        self.runs["ruthless"] = self._begin("ruthless")
        self._rows = [[FittedPane() for _ in range(count)] for count in self.SHAPE]
        self._progress: ProgressBar | None = None
        self._timer: Timer | None = None

    def _begin(self, style: Style) -> Forecaster:
        return Forecaster(self._histories[0], self.FIGHTS, style=style, then=self._histories[1:])

    @property
    def run(self) -> Forecaster:
        return self.runs[self.style]

    @property
    def forecasts(self) -> dict[Style, Forecast]:
        return {style: run.forecast for style, run in self.runs.items()}

    def how_it_plays(self, assumed: Sequence[Line]) -> Pane:
        left_out = [] if self.style == "plain" else self._unused
        return Pane(f"How {self.style} tactics play", [*left_out, *assumed])

    def panes(self, whole: int, half: int, height: int) -> Sequence[Sequence[Pane]]:
        """Rows in the `SHAPE`, or empty. The widths are of the text in one box, and in a pair's."""
        raise NotImplementedError

    @property
    def done(self) -> bool:
        return all(run.done for run in self.runs.values())

    @property
    def _total(self) -> int:
        return sum(run.fights for run in self.runs.values())

    def compose(self) -> ComposeResult:
        with HorizontalGroup(id="heading"):
            yield Static(content(self._heading), classes="bar")
        with VerticalScroll():
            yield from (HorizontalGroup(*row) for row in self._rows)
        yield from self.foot()

    async def on_mount(self) -> None:
        await self._follow()

    def on_unmount(self) -> None:
        for run in self.runs.values():
            run.cancel()

    async def on_resize(self, event: events.Resize) -> None:
        self._draw()

    async def _follow(self) -> None:
        """Show what is known, and keep up with the runs that are under way."""
        self._draw()
        if not self.done and not self._progress:
            self._progress = ProgressBar(self._total, show_eta=False)
            await self.query_one("#heading").mount(self._progress)
            self._timer = self.set_interval(_POLL_SECONDS, self._poll, name="poll")
        self.refresh_bindings()

    async def _poll(self) -> None:
        with self.app.guarded("the forecast"):
            if sum(run.collect() for run in self.runs.values()) or self.done:
                self._draw()
        if not (self._progress and self._timer):
            return
        played = sum(each.fights for each in self.forecasts.values())
        if (self._progress.total, self._progress.progress) != (self._total, played):
            self._progress.update(total=self._total, progress=played)  # it would repaint anyway
        if self.done:
            bar, timer, self._progress = self._progress, self._timer, None
            await bar.remove()  # it has a timer of its own
            self.refresh_bindings()
            timer.stop()

    def _draw(self) -> None:
        width, height = self.app.size
        width = max(40, min(_WIDEST, width - 1))  # less the scrollbar
        rows = self.panes(width - _FRAME, width // 2 - _FRAME, height)
        for boxes, row in zip(self._rows, rows, strict=True):
            panes = row or [Pane("", ())] * len(boxes)
            texts = [wrap_all(pane.lines, width // len(boxes) - _FRAME) for pane in panes]
            tallest = max(map(len, texts))
            for box, pane, text in zip(boxes, panes, texts, strict=True):
                box.display, box.styles.height = tallest > 0, tallest + FRAME
                box.show(pane.title, partial(_fitted, text))

    def footer_keys(self) -> Iterator[ActiveBinding]:
        """Its own keys come first, and Escape last."""
        places = {"l": -3, "b": -2, "t": -1, "escape": 1}
        return iter(sorted(super().footer_keys(), key=lambda each: places.get(each.binding.key, 0)))

    async def action_switch(self) -> None:
        self.style = _NEXT[self.style]
        if self.style not in self.runs:
            self.runs[self.style] = self._begin(self.style)
        await self._follow()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "cancel" or not self.done

    def action_cancel(self) -> None:
        for run in self.runs.values():
            run.cancel()
        self.action_close()

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False, immediate=True)
