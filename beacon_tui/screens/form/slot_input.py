"""The input of one slot."""

from textual import events
from textual.geometry import Size
from textual.reactive import Reactive

from ...widgets.text_input import TextInput
from .draft import Slot


class SlotInput(TextInput):
    # The grid sets its size, so typing need not lay the screen out.
    virtual_size = Reactive(Size(0, 0))

    def __init__(self, slot: Slot) -> None:
        super().__init__(self.shown(slot.text))
        self.slot = slot
        self.validate_on = set()  # the draft does that, and Input's way restyles it

    def shown(self, text: str) -> str:
        return text

    @property
    def is_untouched(self) -> bool:
        """A field just reached is selected, so that typing replaces it."""
        return bool(self.value) and self.selected_text == self.value

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key not in ("space", "comma") and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if self.is_untouched and event.key in ("space", "comma", "backspace"):
            self.action_end()
