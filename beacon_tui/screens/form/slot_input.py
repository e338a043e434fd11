"""The input of one slot."""

from rich.cells import cell_len
from textual import events
from textual.geometry import Region, Size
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

    def validate_scroll_x(self, value: float) -> float:
        """A long text shows its beginning, except while it is being typed."""
        return super().validate_scroll_x(value) if self.has_focus else 0

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        if _has_focus:
            cursor = Region(cell_len(self.value[: self.cursor_position]), 0, 2, 1)
            self.scroll_to_region(cursor, animate=False, force=True, immediate=True)
        else:
            self.scroll_to(x=0, animate=False, force=True, immediate=True)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key not in ("space", "comma") and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if self.is_untouched and event.key in ("space", "comma", "backspace"):
            self.action_end()
