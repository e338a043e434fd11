"""The stack of screens, and the one door through which input reaches them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean
from beacon_engine.model.views import Line, Span
from beacon_saves.errors import report
from beacon_saves.settings import THEMES, Settings, remember

from .layout import fit, wrap

SMALLEST = (64, 20)


class Screen:
    """Takes keys in order, and draws itself as lines. It holds no game state."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def draw(self, width: int, height: int) -> list[Line]:
        return []

    def press(self, key: str) -> None:
        """A printable character, or a name such as `enter`, `space` or `ctrl+p`."""

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    def click(self, target: str) -> None:
        """`target` is the `click` of the span under the pointer."""

    def scroll(self, key: str, x: int, y: int) -> None:
        self.press(key)

    @property
    def polls(self) -> bool:
        """Whether something outside may change it. An idle app runs no timer."""
        return False

    def poll(self) -> bool:
        """Whether there is something new to draw."""
        return False

    def resume(self) -> None:
        """The screen above it has gone."""

    def close(self) -> None:
        """Let go of files and processes."""


class Shell:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.screens: list[Screen] = []
        self.message: Line = ()  # until the next key
        self.parting_words: list[
            str
        ] = []  # trouble in closing files, to print once the app is gone
        if settings.problems:
            self.tell(" ".join(settings.problems), "warn")

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)

    def pop(self) -> None:
        self._close_top()
        if self.screens:
            self.top.resume()

    def quit(self) -> None:
        while self.screens:
            self._close_top()

    def _close_top(self) -> None:
        try:
            self.screens.pop().close()
        except Refusal as refusal:
            self.parting_words.append(str(refusal))
            self.tell(str(refusal), "bad")

    def tell(self, text: str, tone: str = "") -> None:
        if text:
            earlier = [*self.message, Span(" ")] if self.message else []
            self.message = [
                *earlier,
                Span(("! " if tone in ("bad", "warn") else "") + clean(text), tone),
            ]

    def message_lines(self, width: int, most: int = 4) -> list[Line]:
        lines = wrap(self.message, width - 2, 2)[:most] if self.message else []
        return [[Span(" "), *line] for line in lines]

    def next_theme(self) -> None:
        self.settings.theme = THEMES[(THEMES.index(self.settings.theme) + 1) % len(THEMES)]
        self.tell(f"Theme: {self.settings.theme}.")
        remember(self.settings.theme, "theme")

    @contextmanager
    def guarded(self, doing: str) -> Iterator[None]:
        """Whatever goes wrong, the app says so and runs on."""
        try:
            yield
        except Refusal as refusal:
            self.tell(str(refusal), "bad")
        except Exception as error:
            self.tell(report(error, doing), "bad")

    def _handle(self, doing: str, handle: Callable[[Screen], None]) -> None:
        self.message = ()
        if self.screens:
            with self.guarded(doing):
                handle(self.top)

    def press(self, key: str) -> None:
        if key in ("ctrl+c", "ctrl+q"):
            self.quit()
        self._handle(f"key {key}", lambda screen: screen.press(key))

    def paste(self, text: str) -> None:
        lines = text.replace("\r\n", "\n").replace("\r", "\n")
        self._handle("paste", lambda screen: screen.paste(lines))

    def click(self, target: str) -> None:
        if target.startswith("key:"):
            self.press(target.removeprefix("key:"))
        elif target:
            self._handle("click", lambda screen: screen.click(target))

    def scroll(self, key: str, x: int, y: int) -> None:
        self._handle("scroll", lambda screen: screen.scroll(key, x, y))

    @property
    def polls(self) -> bool:
        return any(screen.polls for screen in self.screens)

    def poll(self) -> bool:
        with self.guarded("poll"):
            fresh = [screen.poll() for screen in self.screens if screen.polls]
            return any(fresh)
        return True

    def draw(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = []
        if width < SMALLEST[0] or height < SMALLEST[1]:
            needs = (
                f"This terminal is too small: {width}×{height}. Make it at "
                f"least {SMALLEST[0]}×{SMALLEST[1]}."
            )
            lines = wrap([Span(needs, "warn")], width)
        elif self.screens:
            with self.guarded("draw"):
                lines = self.top.draw(width, height)
            lines = lines or self.message_lines(width)
        return [fit(line, width) for line in [*lines, *[()] * height][:height]]
