"""A path or some text, a preview of what it holds, and Enter to keep it."""

import os
from collections.abc import Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual import events, on
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import TextArea

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, counted, listing
from beacon_engine.model.views import Line, Pane, Span, dim, line
from beacon_saves.importers import ImportResult
from beacon_saves.library.library import Library

from ...lines.card import creature_card
from ...lines.fitting import cells, fit
from ...widgets.pick_list import PickList
from ..base import Page
from ..dialogs import Confirm, Item
from ..pages import TextPane
from .sources import completions, looks_like_a_path, read_source

_MOST_TO_EDIT = 200_000  # characters; the editor is slow with more
_WELCOME: list[Line] = [
    [Span("Type the path of a file, drop one here, or paste the text itself.")],
    (),
    [Span("Any game  ", "strong"), dim("CSV, TSV and Markdown tables with a header; TOML sheets")],
    [Span("WWN       ", "strong"), dim("stat lines; Foundry VTT actors and packs")],
    (),
    [dim("You will see what was read before anything is stored.")],
]


class Row(NamedTuple):
    label: str
    status: Span
    creature: int | None = None  # its place among those that were read
    text: str = ""


class _Editor(TextArea):
    class Pasted(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self) -> None:
        super().__init__(
            soft_wrap=False,
            highlight_cursor_line=False,
            placeholder="a file's path, or the text",
            classes="pane",
        )
        self.cursor_blink = False  # an idle app runs no timer

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        self.post_message(self.Pasted(event.text))

    def put(self, text: str) -> None:
        """At the cursor, with no control character but tabs and line ends."""
        lines = ("\t".join(map(clean, each.split("\t"))) for each in text.split("\n"))
        self.replace("\n".join(lines), *self.selection, maintain_selection_offset=False)


class ImportScreen(Page):
    CSS_PATH = "../../styles/importing.tcss"
    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "import", "import", priority=True),
        Binding("enter", "read_line", "read", priority=True),
        Binding("enter", "read_again", show=False, priority=True),
        Binding("tab", "edit", "edit the text", priority=True),
        Binding("tab", "complete", "complete", priority=True),
        Binding("tab", "read", "read", priority=True),
        Binding("down", "move(1)", "next", priority=True),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("pagedown", "move(10)", show=False, priority=True),
        Binding("pageup", "move(-10)", show=False, priority=True),
        Binding("escape", "close", "back"),
    ]

    def __init__(self, library: Library, text: str = "") -> None:
        super().__init__()
        self.library, self._first_text = library, text
        self.result: ImportResult | None = None
        self.editor = _Editor()
        self.editor.border_title = f"Import · {library.game.title}"
        self.about = TextPane(classes="about")
        self.list: PickList[Row] = PickList(classes="pane -lit")
        self.list.border_title = "Read"
        self.detail = TextPane(classes="detail")
        self.about.can_focus = self.detail.can_focus = False
        self._said: Sequence[Line] = _WELCOME
        self._last_read: str | None = None  # what the editor held then, until it is changed

    def compose(self) -> ComposeResult:
        yield self.editor
        yield self.about
        yield Horizontal(self.list, self.detail, classes="split")
        yield from self.foot()

    def on_mount(self) -> None:
        self._show(None, _WELCOME)
        if self._first_text.strip():
            self._paste(self._first_text)

    @property
    def _is_one_line(self) -> bool:
        return self.editor.document.line_count == 1

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("import", "edit", "move"):
            return self.result is not None
        if action == "read_again":  # the files that were named may have been mended
            return self.result is None and not self._is_one_line and self._last_read is not None
        if action in ("read_line", "complete"):
            return self.result is None and self._is_one_line
        return action != "read" or (self.result is None and not self._is_one_line)

    # The text

    @on(_Editor.Pasted)
    def _take_paste(self, event: _Editor.Pasted) -> None:
        self._paste(event.text)

    def _paste(self, text: str) -> None:
        """It joins a text that is being edited. Otherwise it is read at once."""
        is_huge, is_long = len(text) > _MOST_TO_EDIT, "\n" in text.strip()
        if not (self._is_one_line or self._last_read is not None or is_huge):
            self.editor.put(text)
            return
        if is_huge or is_long or self.result or not self._is_one_line:
            self.editor.clear()
        if not is_huge:
            self.editor.put(text.strip("\n") if is_long else text.strip())
        if is_long:
            self.editor.move_cursor((0, 0))
        self._read(text if is_huge or is_long else self.editor.text)

    def on_text_area_changed(self) -> None:
        if self.editor.text != self._last_read:
            self._last_read = None
            if self.result or (self._is_one_line and self._said is not _WELCOME):
                self._show(None, _WELCOME)
        self.refresh_bindings()

    def action_edit(self) -> None:
        self._last_read = None
        self._show(None, self._said)

    def action_complete(self) -> None:
        typed = self.editor.text
        if not (names := completions(typed)):
            raise Refusal("No file begins like that.")
        common = os.path.commonprefix(names)  # noqa: RUF071 - letter by letter is what is wanted
        self.editor.clear()
        self.editor.put(os.path.join(os.path.dirname(typed), common))
        self._last_read = self.editor.text
        self._show(None, [[Span(clean(name))] for name in names] if names[1:] else _WELCOME)

    def action_read_line(self) -> None:
        """One line that is no path, and holds no creature, is the first of several."""
        if not (text := self.editor.text).strip():
            return
        self._read(text)
        if not self.result and not looks_like_a_path(text):
            self._show(None, [[dim("Type on, and press tab to read it.")], (), *self._said])
            raise SkipAction

    def action_read(self) -> None:
        self._read(self.editor.text)

    def action_read_again(self) -> None:
        self.action_read()

    def _read(self, text: str) -> None:
        """A refusal stays on the screen, to be read while the text or the file is mended."""
        self._last_read = self.editor.text
        with self.app.guarded("importing"):
            try:
                self._preview(read_source(self.library, text))
            except Refusal as refusal:
                self._show(None, [[Span(f"! {clean(str(refusal))}", "bad")], (), *_WELCOME])

    # The preview

    def _show(self, result: ImportResult | None, about: Sequence[Line]) -> None:
        self.result, self._said = result, about
        self.about.show(Pane("", about))
        self.set_class(result is not None, "-read")
        self.refresh_bindings()

    def _preview(self, result: ImportResult) -> None:
        stored = result.store(dry_run=True)
        status = dict.fromkeys(stored.added, Span("new", "good"))
        status |= dict.fromkeys(stored.unchanged, dim("already there"))
        status |= dict.fromkeys(stored.clashing, Span("differs", "warn"))
        skipped = [
            Row(where.rpartition(", ")[2], Span("skipped", "bad"), text=f"{where}: {why}")
            for where, why in result.skipped
        ]
        notes = [
            Row(clean(note).partition(": ")[2], dim("note"), text=note) for note in result.notes
        ]
        read = [Row(c["name"], status[c["name"]], n) for n, c in enumerate(result.distinct)]
        rows = [*skipped, *read, *notes]
        width = max((cells(row.status.text) for row in rows), default=0)
        self.list.show(rows, partial(self._row, width))
        counts = (
            (len(stored.added), "new", "good"),
            (len(stored.unchanged), "already there", ""),
            (len(stored.clashing), "unlike the library's", "warn"),
            (len(result.skipped), "skipped", "bad"),
            (len(result.notes), "noted at the end of the list", "dim"),
        )
        tally = [Span(f"{count:,} {what}  ", tone) for count, what, tone in counts if count]
        sources = (
            result.summaries[0]
            if len(result.summaries) == 1
            else counted(len(result.summaries), "file")
        )
        self._show(result, [[Span(sources)], tally, *([dim(each)] for each in result.remarks())])
        self._show_card()

    def _row(self, width: int, row: Row) -> Line:
        return line(fit([row.status], width), "  ", row.label)

    def action_move(self, step: int) -> None:
        self.list.move(step)
        self._show_card()

    def on_pick_list_clicked(self) -> None:
        with self.app.guarded("a click"):
            self._show_card()

    def _show_card(self) -> None:
        if self.result and (row := self.list.picked):
            self.detail.show(self._card(self.result, row))

    def _card(self, result: ImportResult, row: Row) -> Pane:
        if row.creature is None:
            return Pane(row.status.text.capitalize(), [[Span(clean(row.text))]])
        return creature_card(
            self.library, row.label, result.distinct[row.creature], result.homebrew
        )

    # Storing

    def action_import(self) -> None:
        if self.result:
            self._confirm(self.result)

    def _confirm(self, result: ImportResult) -> None:
        if clashing := result.store(dry_run=True).clashing:
            items = [
                Item(
                    "Leave the library's", partial(self._store, result, False), "add the rest", "n"
                ),
                Item("Replace with the imported", partial(self._store, result, True), key="y"),
            ]
            title = f"The library has another {listing(clashing, 'and', 3)}"
            self.app.push_screen(Confirm(title, items))
        else:
            self._store(result, False)

    def _store(self, result: ImportResult, replace: bool) -> None:
        stored = result.store(replace)
        self.action_close()
        self.app.tell(" ".join(stored.lines()))
        if result.skipped:
            self.app.tell(f"{len(result.skipped):,} skipped.", "warn")
