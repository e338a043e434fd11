"""A pane whose text is made for the room that it has."""

from collections.abc import Callable, Sequence

from beacon_engine.model.views import Line

from ..styles.tones import plain_content
from .lines_view import LinesView

LinesFor = Callable[[int, int], Sequence[Line]]
"""Makes the lines for a width and a height."""


class FittedPane(LinesView):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id, classes="pane")
        self._title = ""
        self._lines_for: LinesFor = lambda width, height: ()

    def show(self, title: str, lines_for: LinesFor) -> None:
        if title != self._title:
            self._title = title
            self.set_title(plain_content(title))
        self._lines_for = lines_for
        self.redraw()

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        return self._lines_for(width, height)
