"""Letting a player's own answer in without the GM's key, and yet never under the GM's hands."""

import time
from collections.abc import Callable

from textual import events

QUIET_SECONDS = 1.0  # since the GM's last key, before anything goes straight in
AFTER_AN_ANSWER_SECONDS = 1.0  # the GM may be about to type that same answer
AFTER_A_MOVE_SECONDS = 0.5  # or to act on the row that was selected


class KeyWatch:
    """It sees every key, and holds off those that were meant for the moment just gone."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._busy_until = self._held_until = 0.0

    @property
    def is_quiet(self) -> bool:
        return time.monotonic() >= self._busy_until

    def hold_off(self, was_an_answer: bool) -> None:
        seconds = AFTER_AN_ANSWER_SECONDS if was_an_answer else AFTER_A_MOVE_SECONDS
        self._held_until = max(self._held_until, time.monotonic() + seconds)

    def lets_through(self, key: events.Key) -> bool:
        """A total is held off whole: each digit holds off the next, up to its Enter."""
        now = time.monotonic()
        self._busy_until = now + QUIET_SECONDS
        if now >= self._held_until:
            return True
        if key.key.isdigit():
            self.hold_off(was_an_answer=True)
        elif key.key in ("enter", "space", "escape"):
            self._held_until = 0
        self._tell("A phone got in just before you, so what you typed was not taken.")
        return False
