"""Help: one page of keys, and everything else behind a search."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup, Vertical, VerticalScroll
from textual.widgets import Static

from beacon_engine.game import Game
from beacon_engine.model.views import Entry, Line, Pane, Span, dim, line

from ..keyboard.keymap import Keymap
from ..lines.fitting import cells, fit
from ..styles.tones import content, plain_content
from ..widgets.box import Box
from ..widgets.key_footer import KeyFooter
from ..widgets.notice import Notice
from ..widgets.text_input import InputRow, TextInput
from . import help_topics
from .help_topics import KeyGroup
from .lookup import find_entries
from .pages import Browser

if TYPE_CHECKING:
    from textual.widgets import Markdown

_COLUMN_WIDTH = 26


class _Search(TextInput):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """It leaves `?` to close the help."""
        return character != "?" and super().check_consume_key(key, character)


def _key(key: str) -> Span:
    return Span(key, "accent strong")


def _boxes(groups: Sequence[KeyGroup]) -> list[Box]:
    width = max((cells(key) for group in groups for key, _ in group.keys), default=0)
    return [
        Box(Pane(title, [line(fit([_key(key)], width + 1), word) for key, word in keys]))
        for title, keys in groups
    ]


class BaseHelp(Browser[Entry]):
    CSS_PATH = "../styles/help.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "all_topics", "keys / all topics"),
        Binding("question_mark,f1", "close", show=False, priority=True),
        Binding("pagedown", "page(1)", "read on", key_display="pgdn", priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
    ]

    def __init__(
        self, heading: Line, columns: Sequence[Sequence[KeyGroup]], topics: Sequence[Entry], of: str
    ) -> None:
        super().__init__("Help")
        self.add_class("help")
        self._heading, self._columns, self._topics = heading, columns, topics
        self.search = _Search(placeholder=f"type to search {of}")
        self._keys = VerticalScroll(id="keys", can_focus=False)
        self._text = VerticalScroll(classes="pane detail", can_focus=False)
        self._found = Container(self.list, self._text, classes="split")
        self._found.display = False
        self._markdown: Markdown | None = None
        self._written: Entry | None = None
        self._lists_all = False

    def compose(self) -> ComposeResult:
        yield Static(content(self._heading), classes="bar")
        columns = self._columns
        if self.app.size.width < _COLUMN_WIDTH * len(columns):
            groups = [group for column in columns for group in column]
            columns = [groups[::2], groups[1::2]]
        with self._keys:
            yield HorizontalGroup(*(Vertical(*_boxes(column)) for column in columns))
        yield self._found
        yield Notice()
        yield InputRow("/", self.search)
        yield KeyFooter()

    def find(self, query: str) -> Sequence[Entry]:
        return find_entries(query.strip(), self._topics) if self._found.display else ()

    def row(self, item: Entry) -> Line:
        return [Span(item.name), dim(f"  {item.kind}")]

    def search_again(self, index: int = 0) -> None:
        self._found.display = self._lists_all or bool(self.search.value.strip())
        self._keys.display = not self._found.display
        super().search_again(index)

    def show_details(self, item: Entry | None) -> None:
        if self._found.display:
            self.call_later(self._write, item)

    async def _write(self, topic: Entry | None) -> None:
        if topic == self._written:
            return
        with self.app.guarded("showing help"):
            if self._markdown is None:
                from textual.widgets import Markdown  # slow to import

                self._markdown = Markdown(open_links=False)
                await self._text.mount(self._markdown)
            self._written = topic
            self._text.border_title = plain_content(topic.name if topic else "")
            await self._markdown.update(topic.text if topic else "")
            self._text.scroll_home(animate=False, immediate=True)

    def action_all_topics(self) -> None:
        self._lists_all = not self._found.display
        self.search.set("")
        self.search_again()

    def action_move(self, step: int) -> None:
        if self._found.display:
            super().action_move(step)
        else:
            self._keys.scroll_relative(y=step, animate=False, immediate=True)

    def action_page(self, pages: int) -> None:
        """Through a topic that is too long for its pane, or else through the list."""
        if self._found.display and self._text.max_scroll_y:
            self._text.scroll_relative(y=10 * pages, animate=False, immediate=True)
        else:
            self.action_move(10 * pages)

    def action_choose(self) -> None:
        if not self._found.display:
            self.action_close()


class HelpScreen(BaseHelp):
    def __init__(self, game: Game[object], keymap: Keymap) -> None:
        heading = line(Span("Help", "strong"), dim(" · "))
        if key := keymap.key("advance"):
            heading += line("Begin the fight and move it on with ", _key(key), ". ")
        super().__init__(
            line(heading, dim("All is saved at once.")),
            help_topics.key_columns(game, keymap),
            help_topics.topics(game, keymap),
            "commands, targets, dice and named rolls",
        )


class HomeHelpScreen(BaseHelp):
    def __init__(self) -> None:
        heading = line(Span("Help", "strong"), dim(" · "), "In a fight, ", _key("?"))
        super().__init__(
            line(heading, " shows that game's keys."),
            help_topics.home_key_columns(),
            help_topics.home_topics(),
            "these keys",
        )
