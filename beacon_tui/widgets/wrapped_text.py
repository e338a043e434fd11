"""Text that changes with every key."""

from collections.abc import Sequence

from beacon_engine.model.views import Line, Pane, Span

from ..lines.fitting import spread, wrap_all
from ..styles.tones import plain_content
from .lines_view import LinesView


class WrappedText(LinesView):
    """Its size is fixed, so a change lays nothing out. Lines that do not fit are counted."""

    _text: Sequence[Line] = ()
    _title = ""

    def show(self, text: Sequence[Line]) -> None:
        if text != self._text:
            self._text = text
            self.redraw()

    def show_pane(self, pane: Pane) -> None:
        if pane.title != self._title:
            self._title = pane.title
            self.set_title(plain_content(pane.title))
        self.show(pane.lines)

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        lines = wrap_all(self._text, width, 1)
        if len(lines) <= height or not height:
            return lines
        more = [Span(f" ↓ +{len(lines) - height}", "warn")]
        return [*lines[: height - 1], spread(lines[height - 1], more, width)]
