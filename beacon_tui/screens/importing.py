"""Importing: a path or pasted text, a preview of what it holds, and Enter to keep it."""

import os
import re
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.request import url2pathname

from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, counted, listing
from beacon_engine.model.views import Line, Pane, Span, dim, line
from beacon_saves import disk
from beacon_saves.importers import ImportResult, gather
from beacon_saves.library.library import Library

from ..controls import Editor, Picker
from ..layout import beside, fit, frame, wrap_all
from ..panes.bars import Hint, footer
from ..panes.card import creature_card
from ..shell import Screen, Shell
from .dialogs import Item, Menu

PASTED = "Pasted text"
_MOST_PATHS = 500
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


def _file(typed: str) -> Path | None:
    """Terminals drop a path in quotes, with backslashes before its spaces, or as a URL."""
    bare = typed.strip().strip("'\"")
    url = url2pathname(bare.removeprefix("file://")) if bare.startswith("file://") else bare
    spellings = (typed.strip(), bare, url, re.sub(r"\\(.)", r"\1", bare))
    return next((Path(p) for p in map(os.path.expanduser, spellings) if _is_file(p)), None)


def _is_file(path: str) -> bool:
    return len(path) <= limits.LINE and os.path.isfile(path)


def _completions(typed: str) -> list[str]:
    """What the last part of a path could become; a folder ends with a slash."""
    folder, start = os.path.split(typed)
    try:
        with os.scandir(os.path.expanduser(folder) or ".") as entries:
            return sorted(
                entry.name + os.sep * entry.is_dir()
                for entry in entries
                if entry.name.startswith(start) and (start or not entry.name.startswith("."))
            )
    except (OSError, ValueError):
        return []


class ImportScreen(Screen):
    def __init__(self, shell: Shell, library: Library, text: str = "") -> None:
        super().__init__(shell)
        self.library, self.editor = library, Editor()
        self.result: ImportResult | None = None
        self.picker: Picker[Row] = Picker()
        self.about: list[Line] = _WELCOME
        if text.strip():
            self.paste(text)

    def paste(self, text: str) -> None:
        if "\n" in text.strip() or len(text) > limits.LINE:
            self.editor.set("")
            self._read(text)
            return
        if self.result:
            self.editor.set("")
        self.editor.insert(text.strip())
        self._read(self.editor.text)

    def _read(self, text: str) -> None:
        """A refusal stays on the screen, to be read while the file is mended."""
        self.result = None
        try:
            self._preview(self._gather(text))
        except Refusal as refusal:
            self.about = [[Span(f"! {clean(str(refusal))}", "bad")], (), *_WELCOME]

    def _gather(self, text: str) -> ImportResult:
        lines = text.strip().split("\n", _MOST_PATHS)
        if len(text) <= _MOST_PATHS * limits.LINE and _file(lines[0]):
            paths = [_file(each) or Path(each) for each in lines if each.strip()]
            return gather(self.library, ((path.name, disk.read_text(path)) for path in paths))
        try:
            return gather(self.library, [(PASTED, text)])
        except Refusal as refusal:
            if len(lines) == 1 and re.fullmatch(r"\S+|[~/.].*|.*\.\w+", lines[0][: limits.LINE]):
                raise Refusal(f"There is no file {lines[0][:200]}. Tab completes a path.") from None
            raise refusal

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
        self.picker.show([*skipped, *read, *notes])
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
        self.about = [[Span(sources)], tally, *([dim(remark)] for remark in result.remarks())]
        self.result = result

    def press(self, key: str) -> None:
        before = self.editor.text
        if key == "escape":
            self.shell.pop()
        elif key == "enter" and self.result:
            self._confirm(self.result)
        elif key == "enter" and before.strip():
            self._read(before)
        elif key == "tab" and not self.result:
            self._complete(before)
        elif not self.picker.press(key) and self.editor.press(key) and self.editor.text != before:
            self.result, self.about = None, _WELCOME

    def _complete(self, typed: str) -> None:
        if not (names := _completions(typed)):
            raise Refusal("No file begins like that.")
        common = os.path.commonprefix(names)  # noqa: RUF071 - letter by letter is what is wanted
        self.editor.set(os.path.join(os.path.dirname(typed), common))
        self.about = [[Span(clean(name))] for name in names] if names[1:] else _WELCOME

    def click(self, target: str) -> None:
        self.picker.click(target)

    def _confirm(self, result: ImportResult) -> None:
        if clashing := result.store(dry_run=True).clashing:
            items = [
                Item(
                    "Leave the library's", partial(self._store, result, False), "add the rest", "n"
                ),
                Item("Replace with the imported", partial(self._store, result, True), key="y"),
            ]
            title = f"The library has another {listing(clashing, 'and', 3)}"
            self.shell.push(Menu(self.shell, title, items))
        else:
            self._store(result, False)

    def _store(self, result: ImportResult, replace: bool) -> None:
        stored = result.store(replace)
        self.shell.pop()
        self.shell.tell(" ".join(stored.lines()))
        if result.skipped:
            self.shell.tell(f"{len(result.skipped):,} skipped.", "warn")

    def _card(self, result: ImportResult, row: Row) -> Pane:
        if row.creature is None:
            return Pane(row.status.text.capitalize(), [[Span(clean(row.text))]])
        return creature_card(
            self.library, row.label, result.distinct[row.creature], result.homebrew
        )

    def draw(self, width: int, height: int) -> list[Line]:
        hints: list[Hint] = [("enter", "read"), ("tab", "complete")]
        if self.result:
            hints = [("enter", "import"), ("down", "next")]
        entry = line(Span(" › ", "accent"), self.editor.draw(width - 3, "a file's path"))
        foot = [
            *self.shell.message_lines(width),
            entry,
            footer([*hints, ("escape", "back")], width),
        ]
        title, room = f"Import · {self.library.game.title}", height - len(foot)
        about = wrap_all(self.about, width - 4, 2)
        if not self.result or not (picked := self.picker.picked):
            return [*frame(title, about, width, room), *foot]
        head = frame(title, about, width, min(len(about) + 2, room // 2))
        wide, tall = width // 2, room - len(head)

        def row(item: Row) -> Line:
            return line(
                fit([Span(item.label)], wide - 8 - len(item.status.text)), "  ", item.status
            )

        card = self._card(self.result, picked)
        details = frame(card.title, wrap_all(card.lines, width - wide - 4, 1), width - wide, tall)
        return [*head, *beside(self.picker.draw("Read", row, wide, tall), details), *foot]
