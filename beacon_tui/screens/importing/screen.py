"""A path or some text, a preview of what it holds, and Enter to keep it."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, listing
from beacon_engine.model.views import Line, Pane, Span, dim
from beacon_saves.importers.review import Review
from beacon_saves.library.library import Library

from ...widgets.pick_list import PickList
from ..base import Page
from ..dialogs import Confirm, Item
from ..pages import TextPane
from .editor import Editor
from .path_list import PathList
from .preview import Preview, summary
from .reading import Reader
from .sources import Source, completions, looks_like_a_path

_MOST_TO_EDIT = 200_000  # characters; the editor is slow with more
_WELCOME: list[Line] = [
    [Span("Pick a file or a folder with ↓, type or drop its path, or paste the text.")],
    [Span("Any game  ", "strong"), dim("CSV, TSV and Markdown tables; TOML sheets")],
    [Span("WWN       ", "strong"), dim("stat blocks, Obsidian vaults, bestiaries, Foundry VTT")],
    [dim("You will see what was read before anything is stored.")],
]


class ImportScreen(Page):
    CSS_PATH = "../../styles/importing.tcss"
    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "import", "import", priority=True),
        Binding("enter", "read_line", "read", priority=True),
        Binding("enter", "read_again", show=False, priority=True),
        Binding("e", "mend", "mend"),
        Binding("x", "drop", "drop"),
        Binding("x", "take_back", "take back"),
        Binding("space", "scroll_card", "read on"),
        Binding("tab", "edit", "edit the text", priority=True),
        Binding("tab", "open", "open", priority=True),
        Binding("tab", "complete", "complete", priority=True),
        Binding("tab", "read", "read", priority=True),
        Binding("down", "move(1)", "next", priority=True),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("pagedown", "move(10)", show=False, priority=True),
        Binding("pageup", "move(-10)", show=False, priority=True),
        Binding("escape", "stop", "stop"),
        Binding("escape", "back", "back"),
    ]

    class Ended(Message):
        def __init__(self, reader: Reader) -> None:
            super().__init__()
            self.reader = reader

    def __init__(self, library: Library, text: str = "") -> None:
        super().__init__()
        self.library, self._first_text = library, text
        self.review: Review | None = None
        self.reader: Reader | None = None
        self.editor, self.paths, self.preview = Editor(), PathList(), Preview()
        self.editor.border_title = f"Import · {library.game.title}"
        self.about = TextPane(classes="about")
        self.about.can_focus = False
        self._said: Sequence[Line] = _WELCOME
        self._last_read: str | None = None  # what the editor held then, until it is changed

    def compose(self) -> ComposeResult:
        yield from (self.editor, self.paths, self.about, self.preview)
        yield from self.foot()

    def on_mount(self) -> None:
        self._ticker = self.set_interval(0.1, self._show_progress, pause=True)
        self._show(None, _WELCOME)
        if self._first_text.strip():
            self._paste(self._first_text)

    def on_unmount(self) -> None:
        self._stop_reading()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        review, is_one_line = self.review, self.editor.is_one_line
        is_typing = not review and not self.reader
        fate = review.fates[self.preview.find] if review and self.preview.find else None
        return {
            "import": bool(review),
            "edit": bool(review),
            "scroll_card": bool(review),
            "mend": fate is not None,
            "drop": fate not in (None, "skipped", "dropped"),
            "take_back": fate == "dropped",
            "move": bool(review) or self.has_class("-browsing"),
            "open": self.has_class("-browsing") and self.paths.path is not None,
            "complete": is_typing and is_one_line,
            "read_line": is_typing and is_one_line,
            "read": is_typing and not is_one_line,
            # The files that were named may have been mended.
            "read_again": is_typing and not is_one_line and self._last_read is not None,
            "stop": self.reader is not None,
        }.get(action, True)

    def _show(self, review: Review | None, about: Sequence[Line]) -> None:
        self.review, self._said = review, about
        self.about.show(Pane("", about))
        is_typing = not review and not self.reader
        self.editor.can_focus = is_typing  # so that no stray letter undoes a preview
        self.set_focus(self.editor if is_typing else None)
        self.set_class(review is not None, "-read")
        self.set_class(self.reader is not None, "-reading")
        self._list_paths()

    def _list_paths(self) -> None:
        may_browse = self.editor.can_focus and self.editor.is_one_line
        self.set_class(may_browse and self.paths.follow(self.editor.text), "-browsing")
        self.refresh_bindings()

    # The text

    @on(Editor.Pasted)
    @on(events.Paste)
    def _take_paste(self, event: Editor.Pasted | events.Paste) -> None:
        event.stop()
        self._unless_changed(partial(self._paste, event.text))

    def _paste(self, text: str) -> None:
        """It joins a text that is being edited. Otherwise it is read at once."""
        is_huge, is_long = len(text) > _MOST_TO_EDIT, "\n" in text.strip()
        if not (self.editor.is_one_line or self._last_read is not None or is_huge):
            self.editor.put(text)
            return
        if is_huge or is_long or self.review or self.reader or not self.editor.is_one_line:
            self.editor.clear()
        if not is_huge:
            self.editor.put(text.strip("\n") if is_long else text.strip())
        if is_long:
            self.editor.move_cursor((0, 0))
        self._read(text if is_huge or is_long else self.editor.text)

    def on_text_area_changed(self) -> None:
        if self.editor.text != self._last_read:
            self._last_read = None
            if self.editor.is_one_line and self._said is not _WELCOME:
                self._show(None, _WELCOME)
        self._list_paths()

    def action_edit(self) -> None:
        def edit() -> None:
            self._last_read = None
            self._show(None, self._said)

        self._unless_changed(edit)

    def _type(self, path: str) -> None:
        self.editor.clear()
        self.editor.put(path)

    def action_open(self) -> None:
        self._type(self.paths.path or "")

    def action_complete(self) -> None:
        typed = self.editor.text
        if not (names := completions(typed)):
            raise Refusal("No file begins like that.")
        columns = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
        common = "".join(letters[0] for letters in columns)
        if len(common) > len(os.path.basename(typed)):
            self._type(os.path.join(os.path.dirname(typed), common))
        else:
            self.action_move(1)

    # Reading

    def action_read_line(self) -> None:
        """One line that is no path, and holds no creature, is the first of several."""
        if self.has_class("-browsing") and self.paths.path:
            self.action_open()
        if not (text := self.editor.text).strip():
            return
        self._read(text)
        is_read = self.reader or (self.review and self.review.result.creatures)
        if not is_read and not looks_like_a_path(text):
            said = [] if self.review else self._said
            self._show(None, [[dim("Type on, and press tab to read it.")], (), *said])
            self.editor.put("\n")

    def action_read(self) -> None:
        self._read(self.editor.text)

    def action_read_again(self) -> None:
        self.action_read()

    def _read(self, text: str) -> None:
        def begin() -> Review | None:
            source = Source.of(self.library.game, text)
            if source.is_small:
                return source.read()
            self.reader = Reader(source, lambda reader: self.post_message(self.Ended(reader)))
            self._show(None, self.reader.progress())
            self._ticker.resume()
            self.reader.start()
            return None

        self._stop_reading()
        self._last_read = self.editor.text
        self._preview(begin)

    def _preview(self, read: Callable[[], Review | None]) -> None:
        """A refusal stays on the screen, to be read while the text or the file is mended."""
        self._show(None, _WELCOME)
        with self.app.guarded("importing"):
            try:
                if review := read():
                    self.preview.show(review)
                    self._show(review, summary(review))
            except Refusal as refusal:
                self._show(None, [[Span(f"! {clean(str(refusal))}", "bad")], (), *_WELCOME])

    def _show_progress(self) -> None:
        if self.reader:
            self.about.show(Pane("", self.reader.progress()))

    @on(Ended)
    def _take_what_was_read(self, event: Ended) -> None:
        if event.reader is self.reader:
            self._stop_reading()
            self._preview(event.reader.review)

    def _stop_reading(self) -> None:
        if self.reader:
            self.reader.stop()
            self.reader = None
            self._ticker.pause()

    def action_stop(self) -> None:
        self._stop_reading()
        self._show(None, [[Span("Stopped. Nothing was stored.", "warn")], (), *_WELCOME])

    # The preview

    def action_move(self, step: int) -> None:
        (self.preview if self.review else self.paths).move(step)
        self.refresh_bindings()

    def action_scroll_card(self) -> None:
        self.preview.turn_page()

    def on_pick_list_clicked(self, event: PickList.Clicked) -> None:
        with self.app.guarded("a click"):
            if self.review:
                self.preview.show_card()
            elif event.again:
                self.action_open()
            self.refresh_bindings()

    def action_mend(self) -> None:
        if find := self.preview.find:
            self.app.push_screen(self.preview.form(find, self._show_changes))

    def action_drop(self) -> None:
        if self.review and (find := self.preview.find):
            self.review.drop(find)
            self._show_changes()

    def action_take_back(self) -> None:
        self.action_drop()

    def _show_changes(self) -> None:
        self.preview.show_again()
        self._show(self.review, summary(self.preview.review))

    def _unless_changed(self, leave: Callable[[], None]) -> None:
        if not (self.review and self.review.is_changed):
            leave()
            return
        items = [Item("Stay here", lambda: None, key="n"), Item("Discard them", leave, key="y")]
        self.app.push_screen(Confirm("Your changes to this import are not stored yet", items))

    def action_back(self) -> None:
        self._unless_changed(self.action_close)

    # Storing

    def action_import(self) -> None:
        planned = self.preview.review.store(dry_run=True)
        if not any(planned):
            raise Refusal("Nothing here can be imported yet. Press e to mend a creature.")
        if not planned.clashing:
            self._store(False)
            return
        items = [
            Item("Leave the library's", partial(self._store, False), "add the rest", "n"),
            Item("Replace with the imported", partial(self._store, True), key="y"),
        ]
        title = f"The library has another {listing(planned.clashing, 'and', 3)}"
        self.app.push_screen(Confirm(title, items))

    def _store(self, replace: bool) -> None:
        review = self.preview.review
        stored = review.store(replace)
        self.library.forget()
        self.action_close()
        self.app.tell(" ".join(stored.lines()))
        if skipped := sum(fate == "skipped" for fate in review.fates.values()):
            self.app.tell(f"{skipped:,} skipped.", "warn")
