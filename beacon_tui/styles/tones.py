"""What each tone of a span looks like. A colour always has a word or a glyph beside it."""

import os
from collections.abc import Iterable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.content import Content
from textual.content import Span as Styled
from textual.filter import LineFilter

from beacon_engine.model.text import CONTROL
from beacon_engine.model.views import Line

_COLORS = {
    "strong": "bold",
    "dim": "$foreground-muted",
    "edge": "$foreground-disabled",
    "accent": "$text-primary",
    "good": "$text-success",
    "warn": "$text-warning",
    "bad": "$text-error",
    "selected": "on $block-cursor-blurred-background",
    "lit": "bold $background on $text-primary",
    "alarm": "bold $background on $text-error",
    "paper": "#000000 on #ffffff",  # for a camera, whatever the theme
    "ink": "#000000 on #000000",
}
_NO_COLOR = {
    "strong": "bold",
    "accent": "bold",
    "bad": "bold",
    "selected": "reverse",
    "lit": "bold reverse",
    "alarm": "bold reverse",
    "paper": "reverse",
}
_GROUNDS = frozenset(tone for tone, style in _COLORS.items() if "on" in style.split())
_MEANS_REVERSE = (255, 0, 255)  # as a background in a `:nocolor` rule


def no_color() -> bool:
    return bool(os.environ.get("NO_COLOR"))


class ColorlessFilter(LineFilter):
    """Textual's own filter for NO_COLOR still sends greys, or the codes of the default colours."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _colorless(style)) for text, style, _ in segments]


@lru_cache(maxsize=1024)
def _colorless(style: Style) -> Style:
    if style.bgcolor is not None and style.bgcolor.triplet == _MEANS_REVERSE:
        return style.without_color + Style(reverse=True)
    return style.without_color


@lru_cache(maxsize=256)
def _style(tone: str, colorless: bool) -> str:
    looks = _NO_COLOR if colorless else _COLORS
    styles = [looks[name] for name in tone.split() if name in looks]
    # Textual takes any colour after `on` for the background, so a bare background goes last.
    ground = [style for style in styles if style.startswith("on ")]
    rest = [style for style in styles if style not in ground]
    return " ".join(rest if any(" on " in style for style in rest) else rest + ground)


def style_of(tone: str) -> str:
    """A Textual style for one tone, or several joined by spaces."""
    return _style(tone, no_color())


@lru_cache(maxsize=1024)
def same_ground(tone: str, other: str) -> bool:
    """Whether a blank looks the same in both."""
    return _GROUNDS.intersection(tone.split()) == _GROUNDS.intersection(other.split())


def content(line: Line) -> Content:
    """A line for any of Textual's widgets. Its text is never read as markup."""
    text, styled, colorless = "", [], no_color()
    for span in line:
        start, text = len(text), text + CONTROL.sub("", span.text)
        if style := _style(span.tone, colorless):
            styled.append(Styled(start, len(text), style))
    return Content(text, styled)


def paragraphs(lines: Iterable[Line]) -> Content:
    return Content("\n").join(map(content, lines))


def plain_content(text: str) -> Content:
    """For a title that may hold a user's text."""
    return Content(CONTROL.sub("", text))
