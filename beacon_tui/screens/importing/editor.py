"""The box that takes a path, or the text to import."""

from textual import events
from textual.message import Message
from textual.widgets import TextArea

from beacon_engine.model.text import clean


class Editor(TextArea):
    class Pasted(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self) -> None:
        super().__init__(
            soft_wrap=False,
            highlight_cursor_line=False,
            placeholder="a file, a folder, or the text",
            classes="pane",
        )
        self.cursor_blink = False  # an idle app runs no timer

    @property
    def is_one_line(self) -> bool:
        return self.document.line_count == 1

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        self.post_message(self.Pasted(event.text))

    def put(self, text: str) -> None:
        """At the cursor, with no control character but tabs and line ends."""
        lines = ("\t".join(map(clean, each.split("\t"))) for each in text.split("\n"))
        self.replace("\n".join(lines), *self.selection, maintain_selection_offset=False)
