"""One line of text being typed."""

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Input, Static

from beacon_engine.model import limits
from beacon_engine.model.text import clean


class TextInput(Input):
    """It takes a paste whole, as one line, where `Input` keeps only the first."""

    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(value, placeholder, select_on_focus=False, compact=True, id=id)
        self.cursor_blink = False  # an idle app runs no timer

    def set(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        self.paste(event.text)

    def paste(self, text: str) -> None:
        room = limits.LINE + 1 - len(self.value)  # one over, so that it is refused with a reason
        self.replace(clean(text.strip("\n"))[: max(0, room)], *self.selection)


class InputRow(Widget):
    """An input behind a one-letter prompt."""

    def __init__(self, prompt: str, input: TextInput, id: str | None = None) -> None:
        super().__init__(id=id)
        self.prompt, self.input = Static(prompt, classes="prompt", markup=False), input

    def compose(self) -> ComposeResult:
        yield self.prompt
        yield self.input
