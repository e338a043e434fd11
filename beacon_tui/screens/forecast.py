"""The forecast panel, which sharpens as results arrive."""

from beacon_engine.history.history import History
from beacon_engine.model.views import Line, dim, line, meter

from ..forecasting import Forecaster
from ..layout import wrap
from ..panes.bars import Hint
from ..panes.forecast import forecast_lines
from ..shell import Shell
from .pages import Reader


class ForecastPanel(Reader):
    def __init__(self, shell: Shell, history: History[object]) -> None:
        super().__init__(shell, "Forecast", self._lines)
        self.table = history.table()
        self.run = Forecaster(history)

    @property
    def hints(self) -> list[Hint]:
        return [("down", "scroll"), ("escape", "back" if self.run.done else "cancel")]

    def _lines(self, width: int) -> list[Line]:
        forecast = self.run.forecast
        progress = line(f"{'Fighting':16}", meter(forecast.fights, self.run.fights, 20, "accent"))
        return [
            *(forecast_lines(self.table, forecast) if forecast.fights else ()),
            () if self.run.done else progress,
            *wrap([dim(self.table.game.tactics.description)], width),
        ]

    @property
    def polls(self) -> bool:
        return not self.run.done

    def poll(self) -> bool:
        return self.run.collect()

    def close(self) -> None:
        self.run.cancel()
