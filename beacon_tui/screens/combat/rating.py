"""The rating in the header, which follows the roster while a fight is being prepared."""

from typing import TYPE_CHECKING

from beacon_engine.history.history import History
from beacon_engine.model.views import Line, dim, line

if TYPE_CHECKING:
    from ...forecasting import Forecaster


def _is_aftermath(history: History[object]) -> bool:
    """Whether a fight has been finished, and nobody has been added for the next."""
    verbs = (step.command.verb for step in reversed(history.steps))
    return next((verb for verb in verbs if verb in ("finish", "add")), "") == "finish"


class LiveRating:
    def __init__(self, history: History[object]) -> None:
        self.history = history
        self._forecaster: Forecaster | None = None

    @property
    def is_wanted(self) -> bool:
        if self.history.encounter.fight.started:
            return False
        table = self.history.table()
        sides = {who.side for who in table.everyone if table.rules.fights_on(who)}
        return len(sides) == 2 and not _is_aftermath(self.history)

    def poll(self) -> bool:
        """Begin, or take in what has arrived. Returns whether more is to come."""
        from ...forecasting import Forecaster  # slow to import

        self._forecaster = self._forecaster or Forecaster(self.history, until_sure=True)
        self._forecaster.collect()
        return not self._forecaster.done

    def stop(self) -> None:
        if self._forecaster:
            self._forecaster.cancel()
        self._forecaster = None

    def words(self) -> Line:
        if not (self._forecaster and self._forecaster.forecast.fights):
            return ()
        from ...lines.forecast import rating

        unsure = "" if self._forecaster.done else "?"
        return line(dim("Forecast: "), rating(self._forecaster.forecast), dim(f"{unsure} · "))
