"""Two shapes of whole screen: text to read, and a searchable list beside its details."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from beacon_engine.model.views import Line, Span, line

from ..controls import Editor, Picker
from ..layout import beside, frame, hidden_count, wrap_all
from ..panes.bars import Hint, footer
from ..shell import Screen, Shell

T = TypeVar("T")
_STEPS = {"down": 1, "j": 1, "up": -1, "k": -1, "pagedown": 15, "space": 15, "pageup": -15}


class Reader(Screen):
    def __init__(self, shell: Shell, title: str, text: Callable[[int], Sequence[Line]]) -> None:
        super().__init__(shell)
        self.title, self.text, self.top = title, text, 0

    @property
    def hints(self) -> list[Hint]:
        return [("down", "scroll"), ("space", "page"), ("escape", "back")]

    def press(self, key: str) -> None:
        if key in _STEPS:
            self.top = max(0, self.top + _STEPS[key])
        elif key in ("escape", "enter", "q", "?", "f1"):
            self.shell.pop()

    def draw(self, width: int, height: int) -> list[Line]:
        foot = [*self.shell.message_lines(width), footer(self.hints, width)]
        lines, room = wrap_all(self.text(width - 4), width - 4, 2), height - len(foot) - 2
        self.top = max(0, min(self.top, len(lines) - room))
        more = hidden_count(self.top, len(lines), room)
        return [*frame(self.title, lines[self.top :][:room], width, room + 2, more=more), *foot]


class Browser(Screen, ABC, Generic[T]):
    """Typing searches, the arrows move, and Enter acts on the highlighted entry."""

    title = ""
    hints: Sequence[Hint] = (("down", "next"), ("escape", "back"))

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.query = Editor()
        self.picker: Picker[T] = Picker(self.find(""))

    @abstractmethod
    def find(self, query: str) -> Sequence[T]: ...

    @abstractmethod
    def row(self, item: T) -> Line: ...

    @abstractmethod
    def detail(self, item: T, width: int, height: int) -> list[Line]:
        """A framed block of just this size."""

    def choose(self, item: T) -> None:
        self.shell.pop()

    def resume(self) -> None:
        self.picker.show(self.find(self.query.text), self.picker.index or 0)

    def press(self, key: str) -> None:
        before = self.query.text
        if key == "escape":
            self.shell.pop()
        elif key == "enter" and self.picker.picked is not None:
            self.choose(self.picker.picked)
        elif not self.picker.press(key) and self.query.press(key) and self.query.text != before:
            self.picker.show(self.find(self.query.text))

    def paste(self, text: str) -> None:
        self.query.insert(text)
        self.picker.show(self.find(self.query.text))

    def click(self, target: str) -> None:
        before = self.picker.index
        if self.picker.click(target) and self.picker.index == before:
            self.press("enter")

    def sizes(self, width: int, height: int) -> tuple[int, int]:
        """The list's width and height. Its details go beside it, or else beneath."""
        return width * 2 // 5, height

    def draw(self, width: int, height: int) -> list[Line]:
        search = line(Span(" / ", "accent"), self.query.draw(width - 3, "type to search"))
        foot = [*self.shell.message_lines(width), search, footer(self.hints, width)]
        height -= len(foot)
        wide, tall = self.sizes(width, height)
        listed = self.picker.draw(self.title, self.row, wide, tall)
        size = (width - wide, height) if wide < width else (width, height - tall)
        item = self.picker.picked
        detail = frame("", (), *size) if item is None else self.detail(item, *size)
        return [*(beside(listed, detail) if wide < width else listed + detail), *foot]
