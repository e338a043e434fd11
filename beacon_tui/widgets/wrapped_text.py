"""Text that changes with every key."""

from collections.abc import Sequence

from beacon_engine.model.views import Line, Span

from ..lines.fitting import spread, wrap_all
from .lines_view import LinesView


class WrappedText(LinesView):
    """Its size is fixed, so a change lays nothing out. Lines that do not fit are counted."""

    _text: Sequence[Line] = ()
    _brief: Sequence[Line] | None = None

    def show(self, text: Sequence[Line], brief: Sequence[Line] | None = None) -> None:
        """`brief` stands in where the text is too long."""
        if (text, brief) != (self._text, self._brief):
            self._text, self._brief = text, brief
            self.redraw()

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        lines = wrap_all(self._text, width, 1)
        if len(lines) > height and self._brief is not None:
            lines = wrap_all(self._brief, width, 1)
        if len(lines) <= height or not height:
            return lines
        more = [Span(f" ↓ +{len(lines) - height}", "warn")]
        return [*lines[: height - 1], spread(lines[height - 1], more, width)]
