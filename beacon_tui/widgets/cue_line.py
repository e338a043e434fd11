"""The line or few above the footer: a cue, a message, or what a half-typed command would do."""

from collections.abc import Sequence

from textual import events

from beacon_engine.model.views import Line, dim, line

from ..lines.fitting import spread, width_of, wrap_all
from .lines_view import LinesView


class CueLine(LinesView):
    """It is one row high unless its text needs more, since a new height lays the screen out."""

    DEFAULT_CSS = "CueLine { height: 1; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__()
        self._said: tuple[Sequence[Line], Line, int] = ((), (), 1)
        self._height = 1

    def show(self, lines: Sequence[Line], keys: Line = (), most: int = 5) -> None:
        """`keys` stand at the right. Of more than `most` rows, the last are shown."""
        if (lines, keys, most) != self._said:
            self._said = (lines, keys, most)
            self._fit()

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        height = max(1, len(self._rows(self.app.size.width - 2)))
        if height != self._height:
            self.styles.height = self._height = height
        self.redraw()

    def _rows(self, width: int) -> list[Line]:
        lines, keys, most = self._said
        rows = wrap_all(lines, width, 2)
        if keys:
            fits = rows and width_of(rows[-1]) + 2 + width_of(keys) <= width
            rows.append(spread(rows.pop() if fits else (), keys, width))
        if len(rows) > most:
            rows = [line(dim(f"+{len(rows) - most + 1} lines above")), *rows[1 - most :]]
        return rows

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        return self._rows(width)

    def on_click(self, event: events.Click) -> None:
        """A click on a key presses it."""
        if key := self.clicked(event):
            self.app.simulate_key(key)
