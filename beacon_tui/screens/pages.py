"""Two shapes of whole screen: text to read, and a searchable list beside its details."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.widget import Widget
from textual.widgets import Input, Static

from beacon_engine.model.views import Line, Pane

from ..styles.tones import paragraphs, plain_content
from ..widgets.key_footer import KeyFooter
from ..widgets.notice import Notice
from ..widgets.pick_list import PickList
from ..widgets.text_input import InputRow, TextInput
from .base import Page
from .dialogs import LIST_KEYS

T = TypeVar("T")


class TextPane(VerticalScroll):
    """A titled box of text that wraps and scrolls."""

    def __init__(self, pane: Pane | None = None, classes: str = "") -> None:
        super().__init__(classes=f"pane {classes}")
        self._text = Static()
        self.show(pane or Pane("", ()))

    def compose(self) -> ComposeResult:
        yield self._text

    def show(self, pane: Pane) -> None:
        self.border_title = plain_content(pane.title)
        self._text.update(paragraphs(pane.lines))


class Reader(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "scroll(1)", "scroll", key_display="↓"),
        Binding("k", "scroll(-1)", show=False),
        Binding("space", "scroll(15)", "page"),
        Binding("enter,q,question_mark,f1", "close", show=False),
        Binding("escape", "close", "back"),
    ]

    def __init__(self, title: str, lines: Sequence[Line] = ()) -> None:
        super().__init__()
        self.text = TextPane(Pane(title, lines))

    def compose(self) -> ComposeResult:
        yield self.text
        yield from self.foot()

    def action_scroll(self, lines: int) -> None:
        self.text.scroll_relative(y=lines, animate=False, immediate=True)


class Browser(Page, Generic[T]):
    """Typing searches, the arrows move, and Enter acts on the highlighted entry."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", show=False, priority=True),
        *LIST_KEYS,
        Binding("escape", "close", "back"),
    ]
    AUTO_FOCUS = "TextInput"

    def __init__(self, title: str) -> None:
        super().__init__()
        self.list: PickList[T] = PickList(classes="pane -lit")
        self.list.border_title = plain_content(title)
        self.search = TextInput(placeholder="type to search")
        self.detail = TextPane(classes="detail")
        self.detail.can_focus = False

    def find(self, query: str) -> Sequence[T]:
        return ()

    def row(self, item: T) -> Line:
        return ()

    def describe(self, item: T) -> Pane:
        return Pane("", ())

    def choose(self, item: T) -> None:
        self.action_close()

    def details(self) -> Widget:
        """What stands beside the list. With another widget, override `show_details` too."""
        return self.detail

    def show_details(self, item: T | None) -> None:
        self.detail.show(Pane("", ()) if item is None else self.describe(item))

    def compose(self) -> ComposeResult:
        with Container(classes="split"):
            yield self.list
            yield self.details()
        yield Notice()
        yield InputRow("/", self.search)
        yield KeyFooter()

    def on_mount(self) -> None:
        self.search_again()

    def search_again(self, index: int = 0) -> None:
        with self.app.guarded("searching"):
            self.list.show(self.find(self.search.value), self.row, index)
            self.show_details(self.list.picked)

    def on_input_changed(self, event: Input.Changed) -> None:
        self.search_again()

    def action_move(self, step: int) -> None:
        self.list.move(step)
        self.show_details(self.list.picked)

    def action_choose(self) -> None:
        if (item := self.list.picked) is not None:
            self.choose(item)

    def on_pick_list_clicked(self, event: PickList.Clicked) -> None:
        with self.app.guarded("a click"):
            self.show_details(self.list.picked)
            if event.again:
                self.action_choose()
