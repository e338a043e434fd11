"""Keeping Esc apart from the key that follows it.

When another key is close behind Esc, Textual's parser reads the two as Alt and that key, or drops
the Esc, or turns it into `^`. The app binds no Alt key, so an Esc that begins no terminal sequence
is handed to the parser in the Kitty protocol's form, which is unmistakable. This leans on a private
class, which is why Textual's major version is pinned and a test types through a real pty.
"""

import re
from collections.abc import Iterable

from textual import constants
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESC, _REST = "\x1b", "[27u"
_LONE_ESC = re.compile(r"\x1b(?!\[|O[A-DFHMP-S]|O?\Z)")
_feed = XTermParser.feed
_ended_on_esc = False


def _feed_apart(parser: XTermParser, data: str) -> Iterable[Message]:
    global _ended_on_esc
    waiting, _ended_on_esc = _ended_on_esc, data.endswith(_ESC)
    spelled = _LONE_ESC.sub(_ESC + _REST, _ESC * waiting + data)
    # The parser already holds that Esc, unless it has tired of waiting and sent it on.
    still_held = waiting and parser._timeout_time is not None
    return _feed(parser, spelled[1:] if still_held else _LONE_ESC.sub(_ESC + _REST, data))


def install() -> None:
    if not constants.DISABLE_KITTY_KEY:
        XTermParser.feed = _feed_apart  # type: ignore[method-assign, assignment]
