"""A Line API widget for lines of spans."""

from collections.abc import Hashable, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.selection import Selection
from textual.strip import Strip
from textual.widget import Widget

from beacon_engine.model.text import CONTROL
from beacon_engine.model.views import Line, text_of

from ..lines.fitting import click_at
from ..styles.tones import same_ground, style_of

_MOST_PAINTED = 400  # rows


class LinesView(Widget):
    """A subclass makes only the lines in sight, in `make_lines`. Changed ones are repainted."""

    # It never scrolls, so a change of size need not ask for a second layout.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(self, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.lines: Sequence[Line] = ()
        self._made_for = (0, 0)
        self._tones: dict[str, Style] = {}
        self._painted: dict[Hashable, Strip] = {}  # by what the row says
        self._painting = False

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        return ()

    def redraw(self) -> None:
        """Call it when what `make_lines` reads has changed."""
        if self._made_for == (0, 0):
            return  # its lines are made when it is next painted
        if not (size := self.size):
            self._made_for = (0, 0)
            self.refresh()  # it may come back at its old size
            return
        old = self.lines
        self._make()
        changed = [
            Region(0, y, size.width, 1)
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
        self._painting = True
        try:
            return super().render_lines(crop) if self.text_selection else self._rows_in(crop)
        finally:
            self._painting = False

    def _rows_in(self, crop: Region) -> list[Strip]:
        """A row that has been painted before, at any height, is not painted again."""
        if len(self._painted) > _MOST_PAINTED:
            self._painted = {}
        painted, size = self._painted, self.region.size
        rows = zip(crop.line_range, self._looks(size)[crop.y : crop.bottom], strict=False)
        strips = []
        for is_known, group in groupby(rows, key=lambda row: row[1] in painted):
            heights, looks = zip(*group, strict=True)
            if not is_known:
                run = Region(0, heights[0], size.width, len(heights))
                painted.update(zip(looks, super().render_lines(run), strict=True))
            strips += [painted[each].crop(*crop.column_span) for each in looks]
        return strips

    def _looks(self, size: Size) -> list[Hashable]:
        """For each row, the frame's too, all that its look depends on but for the styles."""
        top, _, bottom, _ = self.styles.gutter
        height = size.height - top - bottom
        said: list[Hashable] = [("top", y, self.border_title) for y in range(top)]
        said += [tuple(self.lines[y]) if y < len(self.lines) else () for y in range(height)]
        said += [("bottom", y, self.border_subtitle) for y in range(bottom)]
        return [(size.width, each) for each in said]

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else ()
        segments = [Segment(CONTROL.sub("", text), self._style(tone)) for text, tone in _runs(line)]
        width = self._made_for[0] if self._painting else self.size.width
        strip = Strip(segments).adjust_cell_length(width, self._style(""))
        if not self._painting:  # Textual asks what is under the mouse; offsets are slow to add
            return strip.apply_offsets(0, y)
        if (selection := self.text_selection) and (span := selection.get_span(y)):
            return _reversed(strip, *span)
        return strip

    def _style(self, tone: str) -> Style:
        if tone not in self._tones:
            style = self.app.stylesheet.parse_style(style_of(tone))
            self._tones[tone] = (self.visual_style + style).rich_style
        return self._tones[tone]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tones, self._painted = {}, {}

    def clicked(self, event: events.Click) -> str:
        """The `click` of the span under the pointer."""
        at = event.get_content_offset(self)
        return "" if at is None else click_at(self.lines, *at)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        chosen = []
        for y, line in enumerate(self.lines):
            if span := selection.get_span(y):
                start, end = span
                chosen.append(text_of(line)[start : None if end < 0 else end].rstrip())
        return "\n".join(chosen), "\n"


def _runs(line: Line) -> list[tuple[str, str]]:
    """Text and tone, with neighbours that look alike joined: painting costs by the piece."""
    runs: list[tuple[str, str]] = []
    for span in line:
        text, tone = span.text, span.tone
        if runs and (tone == runs[-1][1] or (text.isspace() and same_ground(tone, runs[-1][1]))):
            runs[-1] = (runs[-1][0] + text, runs[-1][1])
        elif text:
            runs.append((text, tone))
    return runs


def _reversed(strip: Strip, start: int, end: int) -> Strip:
    """With the characters from `start` to `end` (-1 for the last) shown as selected."""
    left = cell_len(strip.text[:start])
    right = strip.cell_length if end < 0 else cell_len(strip.text[:end])
    chosen = [
        Segment(text, style + Style(reverse=not style.reverse))
        for text, style, _ in strip.crop(left, right)
        if style is not None
    ]
    return Strip.join([strip.crop(0, left), Strip(chosen), strip.crop(right)])
