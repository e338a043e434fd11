"""A Line API widget for lines of spans."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, zip_longest
from typing import Self

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size, Spacing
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
    _edge: Region | None = None  # while its label is being changed

    def __init__(self, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.lines: Sequence[Line] = ()
        self._made_for = (0, 0)
        self._tones: dict[str, Style] = {}
        self._painted: dict[Hashable, Strip] = {}  # by what the row says
        self._sides: dict[int, tuple[Strip, Strip]] = {}  # of the frame, by the widget's width
        self._last_frame: tuple[Hashable, list[Strip]] = (None, [])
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
        self._make(size)
        changed, top = [], 0
        for is_same, rows in groupby(was == now for was, now in zip_longest(old, self.lines)):
            height = len(list(rows))
            if not is_same:
                changed.append(Region(0, top, size.width, height))
            top += height
        if changed:
            self.refresh(*changed)

    def set_title(self, title: Content) -> None:
        """Setting `border_title` would repaint the whole pane."""
        with self._repainting_only(0):
            self.border_title = title

    def set_subtitle(self, subtitle: str) -> None:
        with self._repainting_only(self.outer_size.height - 1):
            self.border_subtitle = subtitle

    @contextmanager
    def _repainting_only(self, y: int) -> Iterator[None]:
        self._edge = Region(0, y, self.outer_size.width, 1).translate(-self.content_offset)
        try:
            yield
        finally:
            self._edge = None

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        if repaint:
            self._last_frame = (None, [])
        regions = (self._edge,) if self._edge else regions
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def _make(self, size: Size) -> None:
        self._made_for = size
        self.lines = list(self.make_lines(*size))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks for all its rows whenever a neighbour changes."""
        whole = self.region
        if self._last_frame[0] != (asked := (whole.size, crop)):
            self._painting = True
            try:
                self._last_frame = (asked, self._rows_in(crop, whole))
            finally:
                self._painting = False
        return self._last_frame[1]

    def _rows_in(self, crop: Region, whole: Region) -> list[Strip]:
        """A row that has been painted before, at any height, is not painted again."""
        gutter = self.styles.gutter
        size = whole.shrink(gutter).size
        if self._made_for != size:  # so that no frame is blank, the first least of all
            self._make(size)
        if self.text_selection or not size:
            return super().render_lines(crop)
        if len(self._painted) > _MOST_PAINTED:
            self._painted = {}
        strips, width, looks = [], whole.width, self._looks(size.height, gutter)
        for y in crop.line_range:
            if (strip := self._painted.get((width, looks[y]))) is None:
                strip = self._painted[width, looks[y]] = self._paint(y, width, gutter)
            strips.append(strip)
        return strips if crop.width == width else [each.crop(*crop.column_span) for each in strips]

    def _looks(self, height: int, gutter: Spacing) -> list[Hashable]:
        """For each row, the frame's too, all that its look depends on but for the styles."""
        return [
            *(("top", y, self.border_title) for y in range(gutter.top)),
            *map(tuple, self.lines[:height]),
            *[()] * (height - len(self.lines)),
            *(("bottom", y, self.border_subtitle) for y in range(gutter.bottom)),
        ]

    def _paint(self, y: int, width: int, gutter: Spacing) -> Strip:
        """Textual paints the edges and one row of text, whose sides then serve for the rest."""
        has_text = 0 <= y - gutter.top < self._made_for[1]
        if has_text and width in self._sides:
            left, right = self._sides[width]
            text = self.render_line(y - gutter.top)
            for each in self.get_line_filters():
                text = text.apply_filter(each, self.background_colors[1])
            return Strip([*left, *text, *right], width)
        (row,) = super().render_lines(Region(0, y, width, 1))
        if has_text:
            self._sides[width] = (row.crop(0, gutter.left), row.crop(width - gutter.right))
        return row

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
        self._tones, self._painted, self._sides, self._last_frame = {}, {}, {}, (None, [])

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
