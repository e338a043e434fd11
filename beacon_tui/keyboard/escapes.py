"""Telling Esc, pastes and terminal sequences apart, before Textual's parser sees them.

When a key is close behind Esc, that parser drops the Esc or changes the key (Esc `1` becomes `¡`).
It also turns an escape code inside a paste into key presses. No public hook sits that early, so
each driver is given a subclass of the private class. Only its `feed` and `tick` are relied on.
"""

import codecs
import sys
from collections.abc import Generator, Iterable, Iterator
from functools import partial
from time import monotonic

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from beacon_engine.model.patterns import regex

_ESC, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
# The Linux console's F1 to F5, an old mouse report, any other CSI, and the arrows and F1 to F4.
_SEQUENCE = regex(r"\x1b(?:\[\[[A-E]|\[M[^\x1b]{3}|\[(?![\[M])[0-?]*[ -/]*[@-~]|O[A-DFHMP-S])")
_HALF_A_SEQUENCE = regex(r"\x1b(?:\[\[|\[M[^\x1b]{0,2}|\[[0-?]*[ -/]*|O|\x1b\[)?\Z")
_LONGEST_SEQUENCE = 32  # Textual would type a longer one out as keys
_KITTY_TEXT = regex(r"(\x1b\[\d*;\d*;)(\d+(?::\d+)+)u")  # what an input method sends
_MOUSE_REPORTS = regex(r"(?:\x1b\[<[\d;-]+[Mm])+")
# What macOS sends for Option with ←, → and Backspace. Only the app can tell if it is Esc and a key.
_OPTION_KEY = regex(r"\x1b(?:[bf\x7f]|\x1b\[[CD])")
_OPTION_KEYS = {"b": "b", "f": "f", "\x7f": "backspace", "C": "right", "D": "left"}
_WAIT_SECONDS = 0.05  # for the rest of a sequence, or for a later end mark
_PASTE_WAIT_SECONDS = 2  # for the rest of a paste that has no end mark yet


class EscapeParser(XTermParser):
    """The driver calls `feed` with each read, and `tick` after each read and each idle wait."""

    _held = ""  # what may be the start of a sequence
    _pasted: list[str] | None = None  # the reads since a paste began
    _quiet_since: float | None = None

    def feed(self, data: str) -> Iterable[Message]:
        if not data:  # the end of input
            yield from super().feed(data)
            return
        if not (self._pasted and _MOUSE_REPORTS.fullmatch(data)):
            self._quiet_since = None
        if self._held == _ESC and data[0] not in "[O":  # two presses, since they came apart
            yield from self._release()
        text, self._held = self._held + data, ""
        yield from self._read(text)

    def tick(self) -> Iterable[Message]:
        if self._quiet_since is None:  # from now, so that a slow `feed` is not taken for a pause
            self._quiet_since = monotonic()
        quiet = monotonic() - self._quiet_since
        if quiet > _WAIT_SECONDS:
            yield from self._end_pastes(give_up=quiet > _PASTE_WAIT_SECONDS)
            yield from self._release()

    def _read(self, text: str) -> Iterator[Message]:
        while text and self._pasted is None:
            text = yield from self._next(text)
        if self._pasted is not None:
            self._pasted.append(text)

    def _release(self) -> Iterator[Message]:
        """No more has come, so what was held is keys after all."""
        held, self._held = self._held, ""
        for character in held:
            yield from [_escape()] if character == _ESC else super().feed(character)

    def _next(self, text: str) -> Generator[Message, None, str]:
        """Take the next piece of the text, and return the rest."""
        if text[0] != _ESC:
            keys, escape, rest = text.partition(_ESC)
            yield from super().feed(keys)
            return escape + rest
        if text.startswith(_PASTE_START):
            self._pasted = []
            return text.removeprefix(_PASTE_START)
        if found := _SEQUENCE.match(text):
            yield from self._sequence(found[0])
            return text[found.end() :]
        if found := _OPTION_KEY.match(text):
            yield events.Key(f"escape+{_OPTION_KEYS[found[0][-1]]}", None)
            return text[found.end() :]
        if _HALF_A_SEQUENCE.match(text):
            self._held = text
            return ""
        yield _escape()
        return text[1:]

    def _sequence(self, sequence: str) -> Iterator[Message]:
        """One that Textual does not know is dropped, where it would be typed out as keys."""
        if found := _KITTY_TEXT.fullmatch(sequence):
            for code in found[2].split(":"):
                yield from self._sequence(f"{found[1]}{code}u")
        elif len(sequence) <= _LONGEST_SEQUENCE:
            try:
                messages = list(super().feed(sequence))
            except (ValueError, OverflowError):  # a number that is no key; that ends its parser
                super().__init__()
                return
            if not messages:  # a known sequence ends its search, and is thrown away
                list(super().feed("\x1b[O"))
            yield from messages

    def _end_pastes(self, give_up: bool) -> Iterator[Message]:
        """A paste may hold the end mark itself, so the last one before the next paste counts."""
        while self._pasted is not None:
            text = "".join(self._pasted)
            if (end := text.find(_PASTE_END)) >= 0:
                next_paste = text.find(_PASTE_START, end)
                end = text.rfind(_PASTE_END, end, next_paste if next_paste > 0 else None)
            elif give_up:
                end = len(text)
            else:
                return
            self._pasted = None
            yield events.Paste(text[:end])
            yield from self._read(text[end + len(_PASTE_END) :])


def _escape() -> events.Key:
    return events.Key("escape", _ESC)


def _forgiving_decoder(encoding: str) -> partial[codecs.IncrementalDecoder]:
    return partial(codecs.getincrementaldecoder(encoding), errors="replace")


def install(driver: type) -> None:
    """Have this driver class read with `EscapeParser`, and outlive bytes that are not UTF-8."""
    for name in (driver.__module__, "textual.drivers.win32"):
        if name in sys.modules:
            vars(sys.modules[name]).update(
                XTermParser=EscapeParser, getincrementaldecoder=_forgiving_decoder
            )
