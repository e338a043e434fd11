"""A line of text being typed, and a list being picked from.

They take each key at once and in order. Widgets with focus do not, when keys arrive together.
"""

import re
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from beacon_engine.model import limits
from beacon_engine.model.text import clean
from beacon_engine.model.views import Line, Span, dim

from .layout import cells, fit, frame, hidden_count, scroll_to, toned

T = TypeVar("T")


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, text: str) -> None:
        text = clean(text)[: limits.LINE + 1 - len(self.text)]  # one over, so that it is refused
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def press(self, key: str) -> bool:
        """Whether the key was one for editing."""
        at, end = self.cursor, len(self.text)
        word = len(re.sub(r"\S*\s*$", "", self.text[:at])) if key in ("ctrl+w", "ctrl+left") else 0
        moves = {"left": at - 1, "right": at + 1, "ctrl+left": word}
        moves |= {"home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        cuts = {"backspace": (max(0, at - 1), at), "delete": (at, at + 1)}
        cuts |= {"ctrl+w": (word, at), "ctrl+u": (0, at), "ctrl+k": (at, end)}
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
        elif key in moves:
            self.cursor = max(0, min(moves[key], end))
        elif key in cuts:
            start, stop = cuts[key]
            self.text, self.cursor = self.text[:start] + self.text[stop:], start
        else:
            return False
        return True

    def draw(self, width: int, placeholder: str = "") -> Line:
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        if cells(before) > width - 2:
            before = before[-width:]
            while before and cells(before) > width - 3:
                before = before[1:]
            before = "…" + before
        hint = dim(placeholder if not self.text else "")
        return fit([Span(before), Span(after[:1] or " ", "cursor"), Span(after[1:]), hint], width)


class Picker(Generic[T]):
    def __init__(self, items: Sequence[T] = (), index: int | None = 0) -> None:
        self.show(items, index)

    def show(self, items: Sequence[T], index: int | None = 0) -> None:
        self.items, self._top = items, 0
        self.index = min(index, len(items) - 1) if items and index is not None else None

    @property
    def picked(self) -> T | None:
        return None if self.index is None else self.items[self.index]

    def press(self, key: str) -> bool:
        step = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10}.get(key)
        if step and self.items:
            if self.index is None:
                self.index = 0 if step > 0 else len(self.items) - 1
            elif abs(step) == 1:
                self.index = (self.index + step) % len(self.items)
            else:
                self.index = max(0, min(self.index + step, len(self.items) - 1))
        return step is not None

    def click(self, target: str) -> bool:
        kind, _, index = target.partition(":")
        if kind == "pick" and int(index) < len(self.items):
            self.index = int(index)
        return kind == "pick"

    def draw(
        self,
        title: str,
        row: Callable[[T], Line],
        width: int,
        height: int,
        empty: str = "Nothing matches.",
    ) -> list[Line]:
        """Only the rows in sight are made."""
        room, count = height - 2, len(self.items)
        self._top = top = scroll_to(self._top, self.index or 0, count, room)
        lines: list[Line] = []
        for index in range(top, min(count, top + room)):
            chosen = index == self.index
            line = fit(
                [Span("› " if chosen else "  ", "accent"), *row(self.items[index])], width - 4
            )
            lines.append(toned(line, "selected" if chosen else "", f"pick:{index}"))
        more = hidden_count(top, count, room)
        return frame(title, lines or [[dim(empty)]], width, height, more=more, lit=True)
