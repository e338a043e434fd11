"""Small questions, drawn over the foot of the screen beneath."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from beacon_engine.model.text import search
from beacon_engine.model.views import Line, Span, dim, line

from ..controls import Editor, Picker
from ..layout import cells, fit, frame, wrap_all
from ..panes.bars import Hint, footer
from ..shell import Screen, Shell


class Item(NamedTuple):
    label: str
    do: Callable[[], object]
    help: str = ""
    key: str = ""


class Dialog(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.beneath = shell.top

    def over(
        self, block: Sequence[Line], hints: Sequence[Hint], width: int, height: int
    ) -> list[Line]:
        foot = [*block, *self.shell.message_lines(width), footer(hints, width)]
        room = height - len(foot)
        above = self.beneath.draw(width, height)[:room]
        return [*above, *foot]


class Menu(Dialog):
    """Each entry shows its key, or a digit. With `searchable`, typing narrows the list instead."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        items: Sequence[Item],
        searchable: bool = False,
        about: Sequence[Line] = (),
    ) -> None:
        super().__init__(shell)
        if not searchable and not any(item.key for item in items):
            items = [item._replace(key=str(n) if n < 10 else "") for n, item in enumerate(items, 1)]
        self.title, self.items, self.about = title, items, about
        self.picker = Picker(items)
        self.query = Editor() if searchable else None

    def press(self, key: str) -> None:
        keyed = next((item for item in self.items if item.key == key), None)
        if key == "escape":
            self.shell.pop()
        elif key == "enter" or (key == "space" and not self.query):
            self._take(self.picker.picked)
        elif self.picker.press(key):
            pass
        elif self.query:
            self.query.press(key)
            self._narrow(self.query.text)
        elif keyed:
            self._take(keyed)
        else:
            self.picker.press({"j": "down", "k": "up"}.get(key, ""))

    def _narrow(self, query: str) -> None:
        by_label = {item.label: item for item in self.items}
        by_name = [by_label[label] for label in search(query, by_label)]
        by_help = [
            i for i in self.items if query.casefold() in i.help.casefold() and i not in by_name
        ]
        self.picker.show(by_name + by_help)

    def click(self, target: str) -> None:
        if self.picker.click(target):
            self._take(self.picker.picked)

    def _take(self, item: Item | None) -> None:
        if item:
            self.shell.pop()
            item.do()

    def draw(self, width: int, height: int) -> list[Line]:
        keys = max(cells(item.key) for item in self.items)
        labels = min(width // 2, max(cells(item.label) for item in self.items))

        def row(item: Item) -> Line:
            return line(
                fit([Span(item.key, "accent strong")], keys + 1),
                fit([Span(item.label)], labels + 2),
                dim(item.help),
            )

        about = wrap_all(self.about, width - 4, 2)
        block = frame(self.title, about, width, min(len(about) + 2, height // 2)) if about else []
        tall = min(len(self.items) + 2, height * 2 // 3 - len(block) + 2 * bool(block))
        block += self.picker.draw("" if about else self.title, row, width, max(3, tall))
        if self.query:
            block.append(line(Span(" › ", "accent"), self.query.draw(width - 3, "type to search")))
        return self.over(
            block, [("enter", "choose"), ("down", "next"), ("escape", "back")], width, height
        )


class Prompt(Dialog):
    """One line of text. If `done` refuses it, the text stays to be mended."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        done: Callable[[str], object],
        default: str = "",
        about: Sequence[Line] = (),
    ) -> None:
        super().__init__(shell)
        self.title, self.done, self.default, self.about = title, done, default, about
        self.editor = Editor()

    def press(self, key: str) -> None:
        if key == "escape":
            self.shell.pop()
        elif key == "enter":
            self.shell.screens.remove(self)
            try:
                self.done(self.editor.text.strip() or self.default)
            except Exception:
                self.shell.push(self)
                raise
        elif key in ("tab", "right") and not self.editor.text:
            self.editor.set(self.default)
        else:
            self.editor.press(key)

    def paste(self, text: str) -> None:
        self.editor.insert(text)

    def draw(self, width: int, height: int) -> list[Line]:
        lines = [*wrap_all(self.about, width - 4, 2)[:8], self.editor.draw(width - 4, self.default)]
        block = frame(self.title, lines, width, len(lines) + 2, lit=True)
        hints = [
            ("enter", "done"),
            *[("tab", "edit the suggestion")] * bool(self.default),
            ("escape", "back"),
        ]
        return self.over(block, hints, width, height)
