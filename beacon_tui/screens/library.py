"""The library: its creatures with a preview, and forms to make and change them."""

from collections.abc import Sequence
from functools import partial

from beacon_engine.games import GAMES, load_game
from beacon_engine.history.building import blank_scope
from beacon_engine.language.fields import COUNT, read_fields, sheet_fields
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import search
from beacon_engine.model.views import Line, Pane, Span, dim
from beacon_engine.verbs.adding import library_of
from beacon_saves.library import storing
from beacon_saves.library.library import Library

from ..layout import frame, wrap_all
from ..panes.card import creature_card
from ..shell import Shell
from .dialogs import Item, Menu
from .form import Form
from .pages import Browser

NEW, IMPORT = "New…", "Import…"


class LibraryScreen(Browser[str]):
    hints = (("enter", "edit"), ("tab", "next game"), ("down", "next"), ("escape", "back"))

    def __init__(self, shell: Shell, game: str) -> None:
        self.shell = shell
        self._open(game)
        super().__init__(shell)

    def _open(self, game: str) -> None:
        self.library = Library(load_game(game))
        self.title = f"Library · {GAMES[game]}"
        self.scope = blank_scope(self.library.game, self.library.homebrew, self.library)
        self.creatures = library_of(self.scope)
        self.shell.tell(" ".join(self.library.problems.values()), "warn")

    def resume(self) -> None:
        self._open(self.library.game.name)
        super().resume()

    def find(self, query: str) -> Sequence[str]:
        return [*search(query, self.creatures), NEW] if query else [NEW, IMPORT, *self.creatures]

    def row(self, item: str) -> Line:
        if item not in self.creatures:
            return [Span(item, "accent")]
        return [Span(item), dim("" if item in self.library.creatures else "  built in")]

    def detail(self, item: str, width: int, height: int) -> list[Line]:
        does = (
            "Make a creature or a PC in a form."
            if item == NEW
            else "Read creatures from a file or pasted text."
        )
        card = (
            creature_card(self.library, item, self.creatures[item])
            if item in self.creatures
            else Pane(item, [[dim(does)]])
        )
        return frame(card.title, wrap_all(card.lines, width - 4, 1), width, height)

    def press(self, key: str) -> None:
        if key == "tab":
            games = list(GAMES)
            self._open(games[(games.index(self.library.game.name) + 1) % len(games)])
            self.picker.show(self.find(self.query.text))
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        if "\n" in text.strip():
            self._import(text)
        else:
            super().paste(text)

    def _import(self, text: str = "") -> None:
        from .importing import ImportScreen

        self.shell.push(ImportScreen(self.shell, self.library, text))

    def choose(self, item: str) -> None:
        if item == IMPORT:
            self._import()
        elif item in self.library.creatures:
            items = [
                Item("Edit", partial(self._edit, item), key="e"),
                Item("Delete", partial(self._ask_to_delete, item), key="x"),
            ]
            self.shell.push(Menu(self.shell, item, items))
        else:
            self._edit(item)

    def _ask_to_delete(self, name: str) -> None:
        def delete() -> None:
            storing.revise(self.library, name, None)
            self.resume()

        items = [
            Item("Keep it", lambda: None, key="n"),
            Item("Delete it for good", delete, key="y"),
        ]
        self.shell.push(Menu(self.shell, f"Delete {name} from the library?", items))

    def _edit(self, name: str) -> None:
        """A built-in creature that is edited becomes the GM's own."""
        library, every = self.library, sheet_fields(self.library.game)
        values = (
            {"name": self.query.text}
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
            self.shell.tell(f"{entry['name']} is in the library.")

        fields = [f for f in every if (f.in_form and f is not COUNT) or f.name in values]
        title = "New creature" if name == NEW else name
        self.shell.push(Form(self.shell, title, self.scope, fields, values, library.tried, save))
