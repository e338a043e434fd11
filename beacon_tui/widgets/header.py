"""The bar at the top of the combat screen."""

from collections.abc import Sequence

from beacon_engine.model.views import Line

from .lines_view import LinesView


class FightHeader(LinesView):
    def __init__(self) -> None:
        super().__init__(classes="bar")
        self._shown: Sequence[Line] = ()

    def show(self, lines: Sequence[Line]) -> None:
        if lines != self._shown:
            self._shown = lines
            self.redraw()

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        return self._shown
