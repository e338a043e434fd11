"""The command bar's input."""

from collections.abc import Callable

from textual import events
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input

from ...widgets.text_input import TextInput


class LineInput(TextInput):
    """It leaves pastes, and the keys that `is_hotkey` picks out, to the bar."""

    # Its size is the bar's, so a longer text need not lay the screen out.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(self, is_hotkey: Callable[[events.Key], bool], typed: Callable[[], None]) -> None:
        super().__init__()
        self._is_hotkey, self._typed = is_hotkey, typed

    def on_input_changed(self, event: Input.Changed) -> None:
        """Left to bubble, it would come after a frame that shows only the letter."""
        event.stop()
        self._typed()

    def on_key(self, event: events.Key) -> None:
        if self._is_hotkey(event):
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()

    def on_hide(self, event: events.Hide) -> None:
        event.prevent_default()  # it can come after the next key has opened the line again

    def watch_has_focus(self, has_focus: bool) -> None:
        """It looks the same with or without the focus, so its styles need not be applied again."""
