"""The app: its themes, its keyboard, and its word to the GM when something is refused."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.actions import ActionParseResult, SkipAction
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.command import CommandInput
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.screen import Screen
from textual.signal import Signal

from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, exact, unknown
from beacon_engine.model.views import Line, Span
from beacon_saves.errors import report
from beacon_saves.settings import Settings, remember

from .endings import ENDINGS
from .garbage_collection import start_up_is_over
from .keyboard import escapes
from .keyboard.gate import Gate
from .keyboard.keys import plain_keys, plain_paste
from .styles.ascii import AsciiFilter
from .styles.themes import THEMES, adjustments
from .styles.tones import ColorlessFilter, no_color

if TYPE_CHECKING:
    from .phones.sharing import Sharing

_QUIT_KEYS = ("ctrl+c", "ctrl+q")
_QUIT_SECONDS = 0.5  # for the keys that were typed before it
_ENDING_SECONDS = 10
_KEY_NAMES = {"escape": "esc", "enter": "enter", "backspace": "backspace"}


class BeaconApp(App[None]):
    """It opens on the screen that `start` is given, and closes when that one does."""

    TITLE = "Beacon TUI"
    CSS_PATH = "styles/app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "copy_or_quit", "Quit", show=False, priority=True),
        Binding("ctrl+q", "quit", "Quit", show=False, priority=True),
        Binding("ctrl+p", "command_palette", show=False),  # a screen may give the key another use
    ]

    _has_theme = False

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        escapes.install(self.driver_class)
        self.settings = settings
        self.animation_level = "none"
        self.gate = Gate(self, self._deliver, self._handled)
        self.message: Line = ()
        """What the GM has been told. It stays until the next key."""
        self.message_changed: Signal[None] = Signal(self, "message-changed")
        self._message_was_dropped = False  # by the key in hand
        self.parting_words: list[str] = []
        """Trouble in closing a file, to print once the terminal is back."""
        self.sharing: Sharing | None = None
        """The table that is being served to phones. It outlasts the screens of its fights."""
        self.lets_through: Callable[[events.Key], bool] | None = None
        """Asked about each key, while a phone may change the fight under the GM's hands."""
        self._first: Screen[None] | None = None
        self._keyed_screen: Screen[object] | None = None  # where the latest key was pressed
        self.no_color = no_color()  # Textual would count an empty NO_COLOR too
        self._line_filters: list[LineFilter] = [ColorlessFilter()] if self.no_color else []
        if settings.ascii:
            self._line_filters.append(AsciiFilter())
        self._choose_theme()
        self.tell(" ".join(settings.problems), "warn")

    def start(self, screen: Screen[None]) -> "BeaconApp":
        self._first = screen
        self.css_path += screen.css_path  # Textual reads it only for a screen that is pushed
        return self

    def get_default_screen(self) -> Screen[None]:
        return self._first or super().get_default_screen()

    def replace_screen(self, screen: Screen[None]) -> None:
        """Close the screen in view, and show this one in its place."""
        if self.screen is self._first:  # Textual can switch only from a screen that was pushed
            self.screen._push_result_callback(self, None)
        self.switch_screen(screen)

    def on_load(self) -> None:
        """This comes before the terminal is taken over, and mounting comes after."""
        loop = asyncio.get_running_loop()
        # From Python 3.12 Textual starts tasks eagerly, which mounts a screen before its CSS.
        loop.set_task_factory(None)
        if sys.platform != "win32" and not self.is_headless:
            for ending in ENDINGS:
                loop.add_signal_handler(ending, self._told_to_end)

    def on_mount(self) -> None:
        self.run_worker(self.gate.run(), "gate")
        self.theme_changed_signal.subscribe(self, lambda _: self._remember_theme())
        self.call_after_refresh(start_up_is_over)

    async def on_unmount(self) -> None:
        if self.sharing:
            await self.sharing.hang_up()

    def after_first_frame(self, work: Callable[[], Awaitable[None]]) -> None:
        """For a screen's `on_mount`. The work is done before any key reaches that screen."""
        self.gate.put_first(events.Callback(work))

    def _told_to_end(self) -> None:
        """Close the files and put the terminal back, as on any other way out."""
        if sys.platform != "win32":
            signal.alarm(_ENDING_SECONDS)  # ends it anyway, if a terminal that is gone blocks it
        self.exit()

    # The keyboard

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self._take(event)
        elif isinstance(event, events.AppBlur):
            pass  # it would take the focus from under keys that are still waiting
        elif isinstance(event, events.Key) and self.screen is not self._keyed_screen:
            pass  # it has closed or opened a screen, and must not act on the next as well
        elif isinstance(event, events.Callback):  # the palette runs its commands so
            with self.guarded("a command"):
                await super().on_event(event)
        else:
            await super().on_event(event)

    async def _take(self, event: events.Event) -> None:
        if isinstance(event, events.MouseMove) and self.gate.idle.is_set():
            await super().on_event(event)
            return
        self.gate.put(event)
        if isinstance(event, events.Key) and event.key in _QUIT_KEYS:
            self.set_timer(_QUIT_SECONDS, lambda: self.exit() if self.gate.holds(event) else None)

    async def _deliver(self, event: events.Event) -> None:
        """Hand on what the gate has let through."""
        if isinstance(event, events.Key):
            if not (keys := plain_keys(event, self._is_typing)):
                return
            self.gate.put_first(*keys[1:])
            event, self._keyed_screen = keys[0], self.screen
            if self.screen.selections and event.key not in ("ctrl+c", "super+c"):
                self.screen.clear_selection()
        elif isinstance(event, events.Paste):
            event = events.Paste(self._pasted(event.text))
        if isinstance(event, events.Key | events.Paste | events.MouseDown):
            self._message_was_dropped, self.message = bool(self.message), ()
        if isinstance(event, events.Key) and self._holds_off(event):
            return
        with self.guarded("a key"):
            await super().on_event(event)

    def _holds_off(self, key: events.Key) -> bool:
        return bool(self.lets_through and key.key not in _QUIT_KEYS and not self.lets_through(key))

    def _handled(self) -> None:
        """Said any sooner, the message's going would take a frame ahead of the key's own."""
        if self._message_was_dropped:
            self._message_was_dropped = False
            self.message_changed.publish(None)

    def _pasted(self, text: str) -> str:
        text = plain_paste(text)
        if isinstance(self.focused, CommandInput):  # it would keep only the first line
            return clean(text).strip()[: limits.NAME]
        return text

    @property
    def _is_typing(self) -> bool:
        return self.focused is not None and self.focused.check_consume_key("a", "a")

    def get_key_display(self, binding: Binding) -> str:
        return (
            binding.key_display or _KEY_NAMES.get(binding.key) or super().get_key_display(binding)
        )

    async def action_copy_or_quit(self) -> None:
        """Copy the text that has been selected, on the screen or in an input, if any."""
        if selected := self.screen.get_selected_text() or self._selected_in_input:
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
            self.tell("Copied. ctrl+q quits.")
        else:
            await self.action_quit()

    @property
    def _selected_in_input(self) -> str:
        return getattr(self.focused, "selected_text", "")

    # Messages

    def tell(self, text: str, tone: str = "") -> None:
        if text:
            earlier = [*self.message, Span(" ")] if self.message else []
            mark = "! " if tone in ("bad", "warn") else ""
            self.message = [*earlier, Span(mark + clean(text), tone)]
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
        return self._line_filters

    def get_css_variables(self) -> dict[str, str]:
        if not self._has_theme:  # Textual asks once before there is one, and colours are slow
            return {}
        variables = super().get_css_variables()
        self.theme_variables = variables | adjustments(self.current_theme, variables)
        return self.theme_variables

    def _choose_theme(self) -> None:
        for theme in THEMES:
            self.register_theme(theme)
        name = exact(self.settings.theme, self.available_themes)
        if name is None:
            problem = unknown(self.settings.theme, self.available_themes, "theme")
            self.tell(f"settings.toml, theme: {problem}", "warn")
        self.settings.theme = name or THEMES[0].name
        # Setting `theme` itself would have all the CSS parsed and applied a second time.
        self.set_reactive(App.theme, self.settings.theme)
        self._has_theme = True
        self.stylesheet.set_variables(self.get_css_variables())
        dark = self.current_theme.dark
        self.update_classes({"-dark-mode": dark, "-light-mode": not dark}, update=False)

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
