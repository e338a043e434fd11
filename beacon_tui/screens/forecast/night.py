"""A whole night's forecast: a campaign's fights in a row."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from beacon_engine.forecast.fights import plain_answer
from beacon_engine.forecast.nights import Night
from beacon_engine.forecast.samples import Kind
from beacon_engine.history.history import History
from beacon_engine.model.text import counted
from beacon_engine.model.views import Pane, Span, dim

from ...lines.forecast import already_down, odds, risks
from ...lines.night import fight_by_fight, night_assumed, running_dry
from .sample import NightSampleScreen, reading_keys
from .sharpening import SharpeningScreen

_MOST_AT_RISK = 4


class NightScreen(SharpeningScreen):
    BINDINGS: ClassVar[list[BindingType]] = reading_keys("night")
    SHAPE = (1, 1, 2, 1)

    def __init__(
        self, title: str, histories: Sequence[History[object]], notes: Sequence[str] = ()
    ) -> None:
        fights = dim(f" · {counted(len(histories), 'fight')} in a row")
        super().__init__([Span(title, "strong"), fights], histories)
        self._notes = [[Span(f"! {note}", "warn")] for note in notes]

    def panes(self, whole: int, half: int, height: int) -> Sequence[Sequence[Pane]]:
        first, forecast = self.tables[0], self.run.forecast
        night = Night(forecast, self.run.night.fights or [forecast])
        how = self.how_it_plays(night_assumed(first, self.style))
        chances = odds(self.forecasts, self.style, whole, "night")
        top = Pane("The whole night", [*chances, *already_down(first), *self._notes])
        if not forecast.fights:
            return [[top], [], [], [how]]
        if answer := plain_answer(first, night.fights[0]):
            return [[Pane(first.title, [[Span(answer, "warn strong")]])], [], [], [how]]
        titles = [each.title for each in self.tables]
        return [
            [top],
            [fight_by_fight(titles, night, whole)],
            [running_dry(titles, night), risks(first, forecast, half, _MOST_AT_RISK)],
            [how],
        ]

    def action_read(self, kind: Kind) -> None:
        self.app.push_screen(NightSampleScreen(self.run, kind))
