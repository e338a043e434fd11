"""One fight's forecast."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from beacon_engine.forecast.fights import plain_answer
from beacon_engine.forecast.samples import Kind
from beacon_engine.history.history import History
from beacon_engine.model.views import Pane, Span, dim

from ...lines import forecast as lines
from .sample import SampleScreen, reading_keys
from .sharpening import SharpeningScreen

_OTHER_ROWS = 11  # the bars, the frames, and the first lines of how it plays
_MOST_ROWS = 7


class ForecastScreen(SharpeningScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *reading_keys("fight"),
        Binding("percent_sign", "build", "build", key_display="%"),
    ]
    SHAPE = (1, 2, 2, 1)

    def __init__(
        self, history: History[object], builder: Callable[[], Screen[None]] | None = None
    ) -> None:
        """`builder` makes the screen that builds this fight to a difficulty, if it can be."""
        self._builder = builder
        title = Span(history.encounter.title, "strong")
        super().__init__([title, dim(" · played out from where it stands")], [history])

    def panes(self, whole: int, half: int, height: int) -> Sequence[Sequence[Pane]]:
        table, forecast = self.tables[0], self.run.forecast
        how = self.how_it_plays(lines.assumed(table, self.style, forecast))
        if forecast.fights and (answer := plain_answer(table, forecast)):
            return [[Pane("Forecast", [[Span(answer, "warn strong")]])], [], [], [how]]
        odds = [*lines.odds(self.forecasts, self.style, whole), *lines.already_down(table)]
        if not forecast.fights:
            return [[Pane("Forecast", odds)], [], [], [how]]
        rows = max(3, min(_MOST_ROWS, (height - _OTHER_ROWS - len(odds)) // 2))
        return [
            [Pane("Forecast", odds)],
            [lines.risks(table, forecast, half, rows), lines.deciders(forecast, half, rows)],
            [lines.costs(forecast, half, rows), lines.length(forecast, half, rows)],
            [Pane(how.title, [*lines.other_costs(forecast, rows), *how.lines])],
        ]

    def action_read(self, kind: Kind) -> None:
        self.app.push_screen(SampleScreen(self.run, kind))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "build":
            return self._builder is not None
        return bool(super().check_action(action, parameters))

    def action_build(self) -> None:
        if self._builder:
            builder = self._builder()
            self.action_close()
            self.app.push_screen(builder)
