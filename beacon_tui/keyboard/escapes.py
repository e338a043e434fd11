"""Telling Esc, pastes and terminal sequences apart, before Textual's parser sees them.

When a key is close behind Esc, that parser drops the Esc or changes the key (Esc `1` becomes `¡`).
It also turns an escape code inside a paste into key presses. No public hook sits that early, so
each driver is given a subclass of the private class. Only its `feed` and `tick` are relied on.
"""

import re
import sys
from collections.abc import Generator, Iterable, Iterator
from time import monotonic

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESC, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(r"\x1b(?:\[\[[A-E]|\[[0-?]*[ -/]*[@-~]|O[A-DFHMP-S])")
_HALF_A_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|O)?\Z")
# What macOS sends for Option with ←, → and Backspace.
_OPTION_KEY = re.compile(r"\x1b(?:[bf\x7f]|\x1b\[[CD])")
_OPTION_KEYS = {
    "b": "alt+b",
    "f": "alt+f",
    "\x7f": "alt+backspace",
    "C": "alt+right",
    "D": "alt+left",
}
_WAIT_SECONDS = 0.05  # for the rest of a sequence


class EscapeParser(XTermParser):
    _held = ""  # what may be the start of a sequence
    _held_since = 0.0
    _pasted: str | None = None

    def feed(self, data: str) -> Iterable[Message]:
        if not data:  # the end of input
            yield from super().feed(data)
            return
        if self._held == _ESC and data[0] not in "[O":  # two presses, since they came apart
            yield from self._release()
        text, self._held = self._held + data, ""
        while text:
            text = yield from (self._keys(text) if self._pasted is None else self._paste(text))

    def tick(self) -> Iterable[Message]:
        if self._held and monotonic() - self._held_since > _WAIT_SECONDS:
            yield from self._release()
        # It was fed only whole sequences, so one that it still waits on is one it does not know.
        for _ in super().tick():
            pass

    def _release(self) -> Iterator[Message]:
        rest, self._held = self._held[1:], ""
        yield events.Key("escape", _ESC)
        if rest:
            yield from super().feed(rest)

    def _keys(self, text: str) -> Generator[Message, None, str]:
        """Take the next piece of the text, and return the rest."""
        if text[0] != _ESC:
            keys, escape, rest = text.partition(_ESC)
            yield from super().feed(keys)
            return escape + rest
        if text.startswith(_PASTE_START):
            self._pasted = ""
            return text.removeprefix(_PASTE_START)
        if found := _SEQUENCE.match(text):
            yield from self._sequence(found[0])
            return text[found.end() :]
        if found := _OPTION_KEY.match(text):
            yield events.Key(_OPTION_KEYS[found[0][-1]], None)
            return text[found.end() :]
        if _HALF_A_SEQUENCE.match(text):
            self._held, self._held_since = text, monotonic()
            return ""
        yield events.Key("escape", _ESC)
        return text[1:]

    def _sequence(self, sequence: str) -> Iterator[Message]:
        """One that Textual does not know is dropped, where it would be typed out as keys."""
        messages = list(super().feed(sequence))
        if not messages:
            # A known sequence ends its search, and all that this gives is thrown away.
            list(super().feed("\x1b[O"))
        yield from messages

    def _paste(self, text: str) -> Generator[Message, None, str]:
        """A paste may hold the end mark itself, so the last one before the next paste counts."""
        assert self._pasted is not None
        start = max(0, len(self._pasted) - len(_PASTE_END))
        self._pasted += text
        if (end := self._pasted.find(_PASTE_END, start)) < 0:
            return ""
        next_paste = self._pasted.find(_PASTE_START, end)
        end = self._pasted.rfind(_PASTE_END, end, next_paste if next_paste > 0 else None)
        pasted, rest = self._pasted[:end], self._pasted[end + len(_PASTE_END) :]
        self._pasted = None
        yield events.Paste(pasted)
        return rest


def install(driver: type) -> None:
    """Have this driver class read its input with `EscapeParser`."""
    for name in (driver.__module__, "textual.drivers.win32"):
        if name in sys.modules:
            vars(sys.modules[name])[XTermParser.__name__] = EscapeParser
