"""The app: its themes, its keyboard, and its word to the GM when something is refused."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import ClassVar

from textual import events
from textual.actions import ActionParseResult, SkipAction
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.filter import LineFilter, NoColor
from textual.screen import Screen
from textual.signal import Signal

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, exact, unknown
from beacon_engine.model.views import Line, Span
from beacon_saves.errors import report
from beacon_saves.settings import Settings, remember

from .garbage_collection import start_up_is_over
from .keyboard import escapes
from .keyboard.gate import Gate
from .keyboard.keys import plain_keys
from .styles.ascii import AsciiFilter
from .styles.themes import THEMES
from .styles.tones import no_color

_COLOR_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_KEY_NAMES = {"escape": "esc", "enter": "enter", "backspace": "backspace"}


class BeaconApp(App[None]):
    """It opens on the screen that `start` is given, and closes when that one does."""

    TITLE = "Beacon TUI"
    CSS_PATH = "styles/app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "copy_or_quit", "Quit", show=False, priority=True),
        Binding("ctrl+q", "quit", "Quit", show=False, priority=True),
    ]

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        escapes.install(self.driver_class)
        self.settings = settings
        self.animation_level = "none"
        self.gate = Gate(self, self._deliver)
        self.message: Line = ()
        """What the GM has been told. It stays until the next key."""
        self.message_changed: Signal[None] = Signal(self, "message-changed")
        self.parting_words: list[str] = []
        """Trouble in closing a file, to print once the terminal is back."""
        self._first: Screen[None] | None = None
        self._line_filters: list[LineFilter] = [NoColor()] if no_color() else []
        if settings.ascii:
            self._line_filters.append(AsciiFilter())
        self._choose_theme()
        self.tell(" ".join(settings.problems), "warn")

    def start(self, screen: Screen[None]) -> "BeaconApp":
        self._first = screen
        return self

    def get_default_screen(self) -> Screen[None]:
        return self._first or super().get_default_screen()

    def on_mount(self) -> None:
        self.run_worker(self.gate.run(), "gate")
        self.theme_changed_signal.subscribe(self, lambda _: self._remember_theme())
        self.call_after_refresh(start_up_is_over)

    # The keyboard

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.gate.put(event)
            return
        if isinstance(event, events.MouseDown) and not event.is_forwarded:
            self.forget_message()
        await super().on_event(event)

    async def _deliver(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Paste):
            text = _COLOR_CODE.sub("", event.text).replace("\r\n", "\n").replace("\r", "\n")
            event = events.Paste(text)
        elif keys := plain_keys(event, self._is_typing):
            event = keys[0]
            self.gate.put_first(*keys[1:])
        else:
            return
        self.forget_message()
        with self.guarded("a key"):
            await super().on_event(event)

    @property
    def _is_typing(self) -> bool:
        return self.focused is not None and self.focused.check_consume_key("a", "a")

    def get_key_display(self, binding: Binding) -> str:
        return (
            binding.key_display or _KEY_NAMES.get(binding.key) or super().get_key_display(binding)
        )

    async def action_copy_or_quit(self) -> None:
        """Copy the text that has been selected with the mouse, if any."""
        if selected := self.screen.get_selected_text():
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
            self.tell("Copied.")
        else:
            await self.action_quit()

    # Messages

    def tell(self, text: str, tone: str = "") -> None:
        if text:
            earlier = [*self.message, Span(" ")] if self.message else []
            mark = "! " if tone in ("bad", "warn") else ""
            self.message = [*earlier, Span(mark + clean(text), tone)]
            self.message_changed.publish(None)

    def forget_message(self) -> None:
        if self.message:
            self.message = ()
            self.message_changed.publish(None)

    @contextmanager
    def guarded(self, doing: str) -> Iterator[None]:
        """Whatever goes wrong inside, the app says so and runs on."""
        try:
            yield
        except SkipAction:
            raise
        except Refusal as refusal:
            self.tell(str(refusal), "bad")
        except Exception as error:
            self.tell(report(error, doing), "bad")

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        with self.guarded(str(action)):
            return await super().run_action(action, default_namespace, namespaces)
        return True

    # Looks

    def get_line_filters(self) -> Sequence[LineFilter]:
        ansi = [] if no_color() or not self.native_ansi_color else super().get_line_filters()
        return [*ansi, *self._line_filters]

    def _choose_theme(self) -> None:
        for theme in THEMES:
            self.register_theme(theme)
        name = exact(self.settings.theme, self.available_themes)
        if name is None:
            problem = unknown(self.settings.theme, self.available_themes, "theme")
            self.tell(f"settings.toml, theme: {problem}", "warn")
        self.theme = self.settings.theme = name or THEMES[0].name

    def action_next_theme(self) -> None:
        ours = [theme.name for theme in THEMES]
        after = ours.index(self.theme) + 1 if self.theme in ours else 0
        self.theme = ours[after % len(ours)]
        self.tell(f"Theme: {self.theme}. The palette (ctrl+p) has more.")

    def _remember_theme(self) -> None:
        if self.theme != self.settings.theme:
            self.settings.theme = self.theme
            with self.guarded("remembering the theme"):
                remember(self.theme, "theme")

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        yield SystemCommand("themes", "Pick any colour theme", self.action_change_theme)
