"""The Textual app: one canvas, and every key routed to the shell in the order it came."""

import os
from functools import cache
from itertools import groupby
from operator import attrgetter

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from beacon_engine.model.text import CONTROL
from beacon_engine.model.views import Line

from . import escape_key
from .garbage_collection import start_up_is_over
from .layout import cells
from .shell import Shell
from .styles import glyphs, themes

_POLL_SECONDS = 0.05


@cache
def _style(theme: str, tone: str) -> Style:
    looks = themes.THEMES.get(theme, themes.NO_COLOR)
    return Style.chain(*(Style.parse(looks.get(name, "none")) for name in ("", *tone.split())))


class Canvas(Widget):
    """Draws the shell's lines with the Line API, and repaints only those that changed."""

    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell = shell
        self.lines: list[Line] = []
        self._theme, self._size_drawn = "", Size()
        self._plain = bool(os.environ.get("NO_COLOR"))

    def redraw(self) -> None:
        old, looks = self.lines, (self._theme, self._size_drawn)
        self._draw()
        width, height = self.size
        if looks != (self._theme, self._size_drawn):
            self.refresh()
        elif changed := [Region(0, y, width, 1) for y in range(height) if old[y] != self.lines[y]]:
            self.refresh(*changed)

    def _draw(self) -> None:
        self._theme = "" if self._plain else self.shell.settings.theme
        self._size_drawn = self.size
        self.lines = self.shell.draw(*self.size) if self.size else []

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past Textual's pass for borders, padding and filters, none of which the canvas has."""
        if self._size_drawn != self.size:  # so that no frame is blank, the first least of all
            self._draw()
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        segments = []
        for tone, spans in groupby(self.lines[y], key=attrgetter("tone")):
            text = "".join([span.text for span in spans])
            if self.shell.settings.ascii:
                text = text.translate(glyphs.ASCII)
            if text:  # the last of several guards: no control character reaches the terminal
                segments.append(Segment(CONTROL.sub("", text), _style(self._theme, tone)))
        return Strip(segments, self.size.width)

    def target_at(self, x: int, y: int) -> str:
        for span in self.lines[y] if 0 <= y < len(self.lines) else ():
            x -= cells(span.text)
            if x < 0:
                return span.click
        return ""


class BeaconApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "Beacon TUI"

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        escape_key.install()
        self.shell = shell
        self.canvas = Canvas(shell)
        self._poller: Timer | None = None
        self._redraw_due = False

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self._mind_the_timer()
        self.call_after_refresh(start_up_is_over)

    async def on_event(self, event: events.Event) -> None:
        """Bindings and focus would reorder keys that arrive together, so none is used."""
        if isinstance(event, events.Key):
            for key in _keys(event):
                self.shell.press(key)
        elif isinstance(event, events.Paste):
            self.shell.paste(event.text)
        elif isinstance(event, events.MouseDown):
            self.shell.click(self.canvas.target_at(event.screen_x, event.screen_y))
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            key = "up" if isinstance(event, events.MouseScrollUp) else "down"
            self.shell.scroll(key, event.screen_x, event.screen_y)
        else:
            await super().on_event(event)
            return
        self._changed()

    def _changed(self) -> None:
        if not self.shell.screens:
            self.exit()
        elif not self._redraw_due:  # one drawing serves all the keys that are waiting
            self._redraw_due = True
            self.call_later(self._redraw)

    def _redraw(self) -> None:
        self._redraw_due = False
        self.canvas.redraw()
        self._mind_the_timer()

    def _mind_the_timer(self) -> None:
        if self.shell.polls and not self._poller:
            self._poller = self.set_interval(_POLL_SECONDS, self._poll)
        elif self._poller and not self.shell.polls:
            self._poller.stop()
            self._poller = None

    def _poll(self) -> None:
        if self.shell.poll():
            self._changed()


def _keys(event: events.Key) -> list[str]:
    """Alt with a key means what Esc and then that key would."""
    name = event.key.removeprefix("alt+")
    character = event.character if event.is_printable else None
    if name.startswith("shift+") and len(name) == len("shift+a"):
        name = name[-1].upper()
    key = character if character and character != " " else name
    return ["escape", key] if event.key.startswith("alt+") else [key]
