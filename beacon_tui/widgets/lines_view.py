"""A Line API widget for lines of spans."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.markup import parse_style
from textual.selection import Selection
from textual.strip import Strip
from textual.widget import Widget

from beacon_engine.model.text import CONTROL
from beacon_engine.model.views import Line, text_of

from ..styles.tones import style_of


class LinesView(Widget):
    """A subclass makes only the lines in sight, in `make_lines`. Changed ones are repainted."""

    def __init__(self, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.lines: Sequence[Line] = ()
        self._made_for = (0, 0)
        self._tones: dict[str, Style] = {}
        self._pointed_at = False  # selecting needs each cell's offset, which is slow to add

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        return ()

    def redraw(self) -> None:
        """Call it when what `make_lines` reads has changed."""
        if not self.size:
            self._made_for = (0, 0)
            return
        old = self.lines
        self._make()
        changed = [
            Region(0, y, self.size.width, 1)
            for y in range(max(len(old), len(self.lines)))
            if old[y : y + 1] != self.lines[y : y + 1]
        ]
        if changed:
            self.refresh(*changed)

    def _make(self) -> None:
        self._made_for = self.size
        self.lines = list(self.make_lines(*self.size))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._made_for != self.size:  # so that no frame is blank, the first least of all
            self._make()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else ()
        segments = [Segment(CONTROL.sub("", s.text), self._style(s.tone)) for s in line if s.text]
        strip = Strip(segments).adjust_cell_length(self.size.width, self._style(""))
        if not self._pointed_at:
            return strip
        if (selection := self.text_selection) and (span := selection.get_span(y)):
            start, end = span[0], strip.cell_length if span[1] < 0 else span[1]
            chosen = Segment.apply_style(strip.crop(start, end), post_style=Style(reverse=True))
            strip = Strip.join([strip.crop(0, start), Strip(chosen), strip.crop(end)])
        return strip.apply_offsets(0, y)

    def _style(self, tone: str) -> Style:
        if tone not in self._tones:
            style = parse_style(style_of(tone), self.app.theme_variables)
            self._tones[tone] = (self.visual_style + style).rich_style
        return self._tones[tone]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tones = {}

    def on_enter(self) -> None:
        self._pointed_at = True
        self.refresh()

    def on_leave(self) -> None:
        self._pointed_at = self.text_selection is not None

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract("\n".join(text_of(line).rstrip() for line in self.lines)), "\n"
