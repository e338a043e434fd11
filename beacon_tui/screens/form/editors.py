"""Fields that are too big for a line, and open an editor of their own."""

from collections.abc import Callable, Sequence

from textual import events
from textual.message import Message
from textual.screen import Screen

from beacon_engine.model.text import LINE_BREAK

from .draft import Slot
from .slot_input import SlotInput

Write = Callable[[dict[Slot, str]], object]
Editor = Callable[[Sequence[Slot], Write], Screen[None]]
"""It gets a field's slot, or all those of a record, and what writes texts into them."""


class EditorWanted(Message):
    """`first` is the key or paste that asked for it, if the editor should have that too."""

    def __init__(self, first: events.Event | None) -> None:
        super().__init__()
        self.first = first


class EditorInput(SlotInput):
    """It only shows its text. Typing, pasting or a click opens the editor."""

    def shown(self, text: str) -> str:
        return text.replace(LINE_BREAK, " / ")

    def validate_scroll_x(self, value: float) -> float:
        return 0

    def on_key(self, event: events.Key) -> None:
        if event.is_printable or event.key in ("backspace", "delete"):
            event.stop()
            event.prevent_default()
            goes_on = event.is_printable and event.key != "space" and not self.value
            first = events.Key(event.key, event.character) if goes_on else None
            self.post_message(EditorWanted(first))

    def replace(self, text: str, start: int, end: int) -> None:
        """Input's own editing keys change nothing here."""

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        self.post_message(EditorWanted(events.Paste(event.text)))

    def on_click(self) -> None:
        self.post_message(EditorWanted(None))
