"""Editing text of several lines, such as the brief or a creature's notes."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import TextArea

from beacon_engine.model.text import on_its_lines, on_one_line

from ..styles.tones import plain_content
from .base import Dialog
from .dialogs import Confirm, Item


class _Text(TextArea):
    def __init__(self, text: str, placeholder: str) -> None:
        super().__init__(text, highlight_cursor_line=False, placeholder=placeholder, compact=True)
        self.cursor_blink = False  # an idle app runs no timer

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        self.replace(event.text, *self.selection, maintain_selection_offset=False)


class TextEditor(Dialog):
    """`text`, and what `save` gets, are as the state holds them. If `save` refuses, it stays."""

    CSS_PATH = "../styles/editors.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", "save", key_display="ctrl+s"),
        Binding("escape", "leave", "leave"),
    ]

    def __init__(self, title: str, text: str, save: Callable[[str], object]) -> None:
        super().__init__()
        self.heading, self._initial, self._save = title, text, save
        self.area = _Text(on_its_lines(text), "For the GM alone. Enter makes a new line.")

    def compose(self) -> ComposeResult:
        with Vertical(classes="box pane -lit") as box:
            box.border_title = plain_content(self.heading)
            yield self.area
        yield from self.foot()

    def on_mount(self) -> None:
        self.area.move_cursor(self.area.document.end)

    @property
    def _text(self) -> str:
        return on_one_line(self.area.text)

    def action_save(self) -> None:
        if self._text != self._initial:
            self._save(self._text)
        self.action_close()

    def action_leave(self) -> None:
        if self._text == self._initial:
            self.action_close()
            return
        items = [
            Item("Save them", self.action_save, key="s"),
            Item("Keep editing", lambda: None, key="e"),
            Item("Drop them", self.action_close, key="d"),
        ]
        self.app.push_screen(Confirm("Your changes are not saved yet", items))
