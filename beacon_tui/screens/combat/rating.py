"""The rating in the header, which follows the roster while a fight is being prepared."""

from typing import TYPE_CHECKING

from beacon_engine.history.history import History
from beacon_engine.model.views import Line, dim, line

if TYPE_CHECKING:
    from ...forecasting import Forecaster
    from ...worker import Worker

_MOST_FIGHTS = 100  # a fight that is not sure by then lies near a line, and the header says so


def _is_aftermath(history: History[object]) -> bool:
    """Whether a fight has been finished, and nobody has been added for the next."""
    verbs = (step.command.verb for step in reversed(history.steps))
    return next((verb for verb in verbs if verb in ("finish", "add")), "") == "finish"


class LiveRating:
    def __init__(self, history: History[object]) -> None:
        self.history = history
        self._forecaster: Forecaster | None = None
        self._waiting: list[Worker] = []  # for the next change of the roster

    @property
    def is_wanted(self) -> bool:
        if self.history.encounter.fight.started:
            return False
        table = self.history.table()
        sides = {who.side for who in table.everyone if table.rules.fights_on(who)}
        return len(sides) == 2 and not _is_aftermath(self.history)

    def poll(self) -> bool:
        """Begin, or take in what has arrived. Returns whether more is to come."""
        from ...forecasting import Forecaster, stand_by  # slow to import

        if self._forecaster is None:
            self._forecaster = Forecaster(
                self.history, _MOST_FIGHTS, until_sure=True, waiting=self._waiting
            )
            self._waiting = []
        self._forecaster.collect()
        if self._forecaster.done and not self._waiting:
            self._waiting = stand_by(self.history.game.name, _MOST_FIGHTS)
        return not self._forecaster.done

    def close(self) -> None:
        self.stop()
        while self._waiting:
            self._waiting.pop().cancel()

    def stop(self) -> None:
        if self._forecaster:
            self._forecaster.cancel()
        self._forecaster = None

    def words(self) -> Line:
        if not (self._forecaster and self._forecaster.forecast.fights):
            return ()
        from ...lines.forecast import rating

        forecast, doubt = self._forecaster.forecast, "?"
        if self._forecaster.done:
            others = [each for each in forecast.range_of_ratings if each != forecast.rating]
            doubt = f" or {others[-1]}" if others else ""
        return line(dim("Forecast: "), rating(forecast), dim(f"{doubt} · "))
