"""The library: its creatures with a preview, and forms to make and change them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import Container, Vertical
from textual.message import Message
from textual.widgets import Static

from beacon_engine.games import GAMES, load_game
from beacon_engine.history.building import blank_scope
from beacon_engine.language.fields import COUNT, read_fields, sheet_fields
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import search
from beacon_engine.model.views import Line, Pane, Span, dim, line
from beacon_engine.verbs.adding import library_of
from beacon_saves.library import storing
from beacon_saves.library.library import Library

from ..lines.card import creature_card, number_columns, number_headings
from ..lines.fitting import fit, width_of
from ..styles.tones import content
from ..widgets.key_footer import KeyFooter
from ..widgets.notice import Notice
from ..widgets.text_input import InputRow, TextInput
from ..widgets.wrapped_text import WrappedText
from .dialogs import Confirm, Item
from .pages import Browser

NEW, IMPORT, HOMEBREW = "New…", "Import…", "Homebrew…"
_ABOUT = {
    NEW: "Make a creature or a PC in a form.",
    IMPORT: "Read creatures from a file or pasted text.",
    HOMEBREW: "Make or change your own rules: conditions, boons, gear and more.",
}
_BUILT_IN = "built in"
_SHORTEST_NAME, _LONGEST_NAME = 18, 36


class _Search(TextInput):
    class TextPasted(Message):
        """Several lines, which are to be imported rather than sought."""

        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def paste(self, text: str) -> None:
        if "\n" in text.strip():
            self.post_message(self.TextPasted(text))
        else:
            super().paste(text)


class LibraryScreen(Browser[str]):
    CSS_PATH = "../styles/library.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "edit", priority=True),
        Binding("tab", "next_game", "next game"),
    ]

    def __init__(self, game_name: str) -> None:
        super().__init__("")
        self.search = _Search(placeholder="type to search")
        self.library = Library(load_game(game_name))
        self._headings = Static(classes="pane -lit headings")
        self._card = WrappedText(classes="pane detail")
        self.creatures: dict[str, Data] = {}
        self._read_from: object = None
        self._just_saved = ""
        self._name_width, self._number_count, self._says_built_in = 0, 0, False

    def compose(self) -> ComposeResult:
        with Container(classes="split"):
            yield Vertical(self._headings, self.list, classes="creatures")
            yield self._card
        yield Notice()
        yield InputRow("/", self.search)
        yield KeyFooter()

    def footer_keys(self) -> Iterator[ActiveBinding]:
        return iter(sorted(super().footer_keys(), key=lambda each: each.binding.key == "escape"))

    def on_mount(self) -> None:
        self._read()

    def on_screen_resume(self) -> None:
        self._read_again()

    async def on_resize(self, event: events.Resize) -> None:
        self._show_headings()
        self.search_again(self.list.highlighted or 0)

    def _read(self) -> None:
        with self.app.guarded("reading the library"):
            library = self.library
            self.scope = blank_scope(library.game, library.homebrew, library)
            self.creatures, self._read_from = dict(library_of(self.scope)), library.creatures
            self._show_headings()
            self.app.tell(" ".join(library.problems.values()), "warn")

    def _read_again(self) -> None:
        self.library.refresh()
        if self.library.creatures is not self._read_from:
            self._read()
            found, saved, self._just_saved = self.find(self.search.value), self._just_saved, ""
            self.search_again(found.index(saved) if saved in found else self.list.highlighted or 0)

    def _show_headings(self) -> None:
        game = self.library.game
        room = self.app.size.width * 3 // 5 - 5  # less the borders and the scrollbar
        numbers = number_headings(game, room - _SHORTEST_NAME)
        room, self._number_count = room - width_of(numbers), len(numbers)
        self._says_built_in = room >= 24 + len(_BUILT_IN)
        self._name_width = min(_LONGEST_NAME, room - 2 - len(_BUILT_IN) * self._says_built_in)
        self._headings.border_title = f"Library · {GAMES[game.name]}"
        self._headings.update(content(line(fit([dim("Name")], self._name_width), numbers)))

    def find(self, query: str) -> Sequence[str]:
        if not query:
            return [NEW, IMPORT, HOMEBREW, *self.creatures]
        found = [*search(query, self.creatures), NEW]
        return [*found, HOMEBREW] if HOMEBREW.lower().startswith(query.lower()) else found

    def row(self, item: str) -> Line:
        if item not in self.creatures:
            return [Span(item, "accent")]
        numbers = number_columns(self.library, item, self.creatures[item], self._number_count)
        mark = "" if item in self.library.creatures else f"  {_BUILT_IN}"
        if mark and not self._says_built_in:
            mark = " ·"
        return line(fit([Span(item)], self._name_width), numbers, dim(mark))

    def show_details(self, item: str | None) -> None:
        self._card.show_pane(self.describe(item or NEW))

    def describe(self, item: str) -> Pane:
        if item not in self.creatures:
            return Pane(item, [[dim(_ABOUT[item])]])
        room = self.app.size.width * 2 // 5 - 4  # less the borders
        card = creature_card(self.library, item, self.creatures[item], room=room)
        if item in self.library.creatures:
            return card
        note = [dim("· Built in. Editing it makes it yours.")]
        return card._replace(lines=[*card.lines, (), note])

    def action_next_game(self) -> None:
        games = list(GAMES)
        following = games[(games.index(self.library.game.name) + 1) % len(games)]
        self.library = Library(load_game(following))
        self._read()
        self.search_again()

    @on(_Search.TextPasted)
    def _import_pasted(self, event: _Search.TextPasted) -> None:
        with self.app.guarded("importing"):
            self._import(event.text)

    def _import(self, text: str = "") -> None:
        from .importing import ImportScreen  # the importers are slow to load

        self.app.push_screen(ImportScreen(self.library, text))

    def choose(self, item: str) -> None:
        if item == IMPORT:
            self._import()
        elif item == HOMEBREW:
            from .homebrew import HomebrewScreen

            self.app.push_screen(HomebrewScreen(self.library.game))
        elif item in self.library.creatures:
            items = [
                Item("Edit", partial(self._edit, item), key="e"),
                Item("Delete", partial(self._ask_to_delete, item), key="x"),
            ]
            self.app.push_screen(Confirm(item, items))
        else:
            self._edit(item)

    def _ask_to_delete(self, name: str) -> None:
        def delete() -> None:
            storing.revise(self.library, name, None)
            self._read_again()
            self.app.tell(f"Deleted {name}.")

        items = [
            Item("Keep it", lambda: None, key="n"),
            Item("Delete it for good", delete, key="y"),
        ]
        self.app.push_screen(Confirm(f"Delete {name} from the library?", items))

    def _edit(self, name: str) -> None:
        """A built-in creature that is edited becomes the GM's own."""
        from .creature_form import creature_form

        library, every = self.library, sheet_fields(self.library.game)
        values = (
            {"name": self.search.value}
            if name == NEW
            else read_fields(self.creatures[name], every, self.scope)
        )

        def save(typed: Data) -> None:
            entry = read_fields(
                {key: value for key, value in typed.items() if value}, every, self.scope
            )
            if name in library.creatures:
                storing.revise(library, name, entry)
            elif storing.store(library, [entry]).clashing:
                raise Refusal(f"The library already has {entry['name']}. Pick another name.")
            self._just_saved = entry["name"]
            self.app.tell(f"{entry['name']} is in the library.")

        fields = [f for f in every if (f.in_form and f is not COUNT) or f.name in values]
        if name != NEW:
            fields = [f for f in fields if not f.makes_creature or f.name in values]
        title = "New creature" if name == NEW else name
        start = 1 if name == NEW and self.search.value else 0
        self.app.push_screen(
            creature_form(title, self.scope, fields, values, library.tried, save, start)
        )
