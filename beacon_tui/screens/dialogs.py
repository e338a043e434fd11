"""Small questions: pick from a menu, press one of a few keys, or type a line."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input, Static

from beacon_engine.model.text import sought
from beacon_engine.model.views import Line, Span, dim, line

from ..lines.fitting import cells, fit
from ..styles.tones import paragraphs, plain_content
from ..widgets.pick_list import PickList
from ..widgets.text_input import InputRow, TextInput
from .base import Dialog

LIST_KEYS = [
    Binding("down", "move(1)", "next", show=False),
    Binding("up", "move(-1)", show=False),
    Binding("pagedown", "move(10)", show=False, priority=True),
    Binding("pageup", "move(-10)", show=False, priority=True),
]


class Item(NamedTuple):
    label: str
    do: Callable[[], object]
    help: str = ""
    key: str = ""
    opens_line: bool = False  # what is typed after its key belongs to the command line


def matching(query: str, items: Sequence[Item]) -> list[Item]:
    """Those in which each word typed begins a word: by key, then by label, then by help."""
    wanted = [sought(word) for word in query.split()]

    def begins(text: str) -> bool:
        words = [sought(word) for word in text.replace("-", " ").replace(":", " ").split()]
        run_on = ["".join(words[place:]) for place in range(len(words))]
        return all(any(each.startswith(word) for each in run_on) for word in wanted)

    def rank(item: Item) -> int:
        starts = sought(item.label).startswith(sought(query))
        ranks = (item.key == query, starts, begins(item.label), begins(f"{item.label} {item.help}"))
        return ranks.index(True) if any(ranks) else -1

    return sorted((item for item in items if rank(item) >= 0), key=rank) if wanted else list(items)


class _Listed(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "take", "choose", priority=True),
        *LIST_KEYS,
    ]

    def __init__(
        self, title: str, items: Sequence[Item], about: Sequence[Line] = (), index: int = 0
    ) -> None:
        super().__init__()
        self.heading, self.items, self.about, self._index = title, items, about, index
        self.list: PickList[Item] = PickList()
        self._key_width = max(cells(item.key) for item in items)
        self._label_width = max(cells(item.label) for item in items)

    def compose(self) -> ComposeResult:
        with Vertical(classes="box pane -lit") as box:
            box.border_title = plain_content(self.heading)
            if self.about:
                yield Static(paragraphs(self.about), classes="about")
            yield self.list
            yield from self.beneath_the_list()
        yield from self.foot()

    def beneath_the_list(self) -> ComposeResult:
        yield from ()

    def on_mount(self) -> None:
        self.list.show(self.items, self.row, self._index)

    def row(self, item: Item) -> Line:
        return line(
            fit([Span(item.key, "accent strong")], self._key_width + 1),
            self.label(item.label, min(self.app.size.width // 2 + 2, self._label_width)),
            dim(f"  {item.help}"),
        )

    def label(self, text: str, width: int) -> Line:
        return fit([Span(text)], width)

    def action_move(self, step: int) -> None:
        self.list.move(step)

    def action_take(self) -> None:
        if item := self.list.picked:
            self.take(item)

    def on_pick_list_clicked(self) -> None:
        self.action_take()

    def take(self, item: Item) -> None:
        if self.is_active:
            self.dismiss()
            with self.app.guarded(item.label):
                item.do()


class Menu(_Listed):
    """Typing narrows it. Entries with no keys of their own get digits, which take them at once."""

    def __init__(
        self,
        title: str,
        items: Sequence[Item],
        about: Sequence[Line] = (),
        index: int = 0,
        first_digit: int = 1,
    ) -> None:
        self._numbered = not any(item.key for item in items)
        if self._numbered:
            numbered = enumerate(items, first_digit)
            items = [item._replace(key=str(n) if n < 10 else "") for n, item in numbered]
        super().__init__(title, items, about, index)
        self.filter = TextInput(placeholder="type to narrow the list")
        self._query = ""

    def beneath_the_list(self) -> ComposeResult:
        yield InputRow("/", self.filter)

    def on_input_changed(self, event: Input.Changed) -> None:
        before, self._query = self._query, event.value
        if self._query == before:
            return
        if self._query == " ":  # space takes the highlighted entry, as Enter does
            self.action_take()
            return
        found = matching(self._query, self.items)
        keyed = {item.key: item for item in self.items if item.key}
        if self._numbered and not before and self._query in keyed:
            self.take(keyed[self._query])
        elif not found and before in keyed and keyed[before].opens_line:
            self.take(keyed[before])
            self.app.gate.put_first(events.Paste(self._query.removeprefix(before)))
        else:
            self.list.show(found, self.row)


class TwoWayMenu(Menu):
    """One more key does something else with the highlighted entry. `other` has it by `Item.do`."""

    def __init__(
        self,
        title: str,
        items: Sequence[Item],
        key: str,
        word: str,
        other: Mapping[Callable[[], object], Callable[[], object]],
        first_digit: int = 1,
    ) -> None:
        super().__init__(title, items, first_digit=first_digit)
        self._other = other
        if other:
            shown = key if "+" in key else None
            self._bindings.bind(key, "other", word, key_display=shown, priority=True)

    def label(self, text: str, width: int) -> Line:
        """A long name comes first and what matters last, so the middle is what is cut."""
        if cells(text) <= width:
            return super().label(text, width)
        end = ""
        for word in reversed(text.split()):
            if cells(f" {word}{end}") > width // 2:
                break
            end = f" {word}{end}"
        return line(fit([Span(text)], width - cells(end)), Span(end))

    def action_other(self) -> None:
        if (item := self.list.picked) and item.do in self._other:
            self.take(item._replace(do=self._other[item.do]))


class Confirm(_Listed):
    """A few answers, each taken at once by its key."""

    def on_key(self, event: events.Key) -> None:
        if item := next((item for item in self.items if item.key == event.character), None):
            self.take(item)
        elif event.key == "space":
            self.action_take()
        elif event.key in ("j", "k"):
            self.list.move(1 if event.key == "j" else -1)


class Prompt(Dialog):
    """One line of text. If `done` refuses it, the text stays to be mended."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "done", "done", priority=True),
        Binding("tab", "suggested", "edit the suggestion"),
        Binding("right", "suggested", show=False, priority=True),
    ]

    def __init__(
        self,
        title: str,
        done: Callable[[str], object],
        default: str = "",
        about: Sequence[Line] = (),
    ) -> None:
        super().__init__()
        self.heading, self.done, self.default, self.about = title, done, default, about
        self.input = TextInput(placeholder=default)

    def compose(self) -> ComposeResult:
        with Vertical(classes="box pane -lit") as box:
            box.border_title = plain_content(self.heading)
            if self.about:
                yield Static(paragraphs(self.about), classes="about")
            yield self.input
        yield from self.foot()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "suggested" or bool(self.default and not self.input.value)

    def action_suggested(self) -> None:
        self.input.set(self.default)

    def action_done(self) -> None:
        typed = self.input.value
        self.dismiss()  # first, since `done` may open another screen
        try:
            self.done(typed.strip() or self.default)
        except Exception:
            again = Prompt(self.heading, self.done, self.default, self.about)
            again.input = TextInput(typed, self.default)
            self.app.push_screen(again)
            raise
