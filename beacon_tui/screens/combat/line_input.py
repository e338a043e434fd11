"""The command bar's input."""

from collections.abc import Callable

from textual import events

from ...widgets.text_input import TextInput


class LineInput(TextInput):
    """It leaves pastes, and the keys that `is_hotkey` picks out, to the bar."""

    def __init__(self, is_hotkey: Callable[[events.Key], bool]) -> None:
        super().__init__()
        self._is_hotkey = is_hotkey

    def on_key(self, event: events.Key) -> None:
        if self._is_hotkey(event):
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()

    def on_hide(self, event: events.Hide) -> None:
        event.prevent_default()  # it can come after the next key has opened the line again

    def watch_has_focus(self, has_focus: bool) -> None:
        """It looks the same with or without the focus, so its styles need not be applied again."""
