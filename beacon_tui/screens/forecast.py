"""The forecast, which sharpens as results arrive."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import ProgressBar, Static

from beacon_engine.history.history import History
from beacon_engine.model.views import Pane, Span, dim

from ..forecasting import Forecaster
from ..lines.forecast import forecast_lines
from ..styles.tones import content, paragraphs
from ..widgets.box import Box
from .pages import Reader

_POLL_SECONDS = 0.05


class ForecastScreen(Reader):
    CSS_PATH = "../styles/forecast.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", "cancel"),
        Binding("escape", "close", "back"),
    ]

    def __init__(self, history: History[object]) -> None:
        super().__init__("Forecast")
        self.table = history.table()
        self.run = Forecaster(history)
        self._results = Box(Pane("Forecast", [[dim("The first fights are under way.")]]))
        self._bar = ProgressBar(self.run.fights, show_eta=False)
        self._progress = HorizontalGroup(Static("Fighting"), self._bar, id="progress")

    def compose(self) -> ComposeResult:
        heading = [Span(self.table.title, "strong"), dim(" · played out from where it stands")]
        yield Static(content(heading), classes="bar")
        with VerticalScroll():
            yield self._results
            yield Box(Pane("How it plays", [[dim(self.table.game.tactics.description)]]))
        yield self._progress
        yield from self.foot()

    def on_mount(self) -> None:
        self._timer = self.set_interval(_POLL_SECONDS, self._poll, name="poll")

    def on_unmount(self) -> None:
        self.run.cancel()

    async def _poll(self) -> None:
        with self.app.guarded("the forecast"):
            if (self.run.collect() or self.run.done) and self.run.forecast.fights:
                self._results.update(paragraphs(forecast_lines(self.table, self.run.forecast)))
                self._bar.update(progress=self.run.forecast.fights)
        if self.run.done:
            await self._progress.remove()  # the bar has a timer of its own
            self.refresh_bindings()
            self._timer.stop()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "cancel" or not self.run.done

    def action_cancel(self) -> None:
        self.run.cancel()
        self.action_close()

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False, immediate=True)
