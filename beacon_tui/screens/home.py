"""The home screen: saved encounters, a new one, the library and the examples."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from beacon_engine.games import GAMES
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import listing, search
from beacon_engine.model.views import Line, Span, dim, line
from beacon_saves import EncounterFile, catalog, places
from beacon_saves.catalog import Listing
from beacon_saves.encounters.starting import example_sheet, prepare, start_example, who_stays_behind

from ..controls import Editor, Picker
from ..layout import fit, frame, wrap_all
from ..panes.bars import Hint, footer, title_bar
from ..shell import Screen, Shell
from .combat.screen import Combat
from .dialogs import Item, Menu, Prompt
from .library import LibraryScreen
from .pages import Reader

_WELCOME = (
    "Welcome. Press Enter to play a ready-made fight, or n to prepare "
    "your own. Everything is saved as you go."
)
_KEYS = {
    "enter": "Open the selected encounter, exactly where it was left",
    "n": "A new encounter",
    "p": "A new encounter, with the party as the selected one left it",
    "c": "Copy the selected encounter",
    "r": "Rename it",
    "x": "Delete it",
    "u": "Take back the last delete",
    "/": "Search by title or game",
    "l": "The library of creatures and PCs",
    "T": "Next colour theme",
    "q": "Quit",
}


class Choice(NamedTuple):
    title: str
    about: str
    do: Callable[[], object]
    game: str = ""
    saved: Listing | None = None


def _ago(when: float) -> str:
    seconds = time.time() - when
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if (count := int(seconds // size)) >= 1:
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "just now"


class Home(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.query: Editor | None = None
        self.deleted: list[tuple[Path, Path]] = []
        self.picker: Picker[Choice] = Picker()
        self._reload()

    def _reload(self, select: Path | None = None) -> None:
        self.saved = catalog.listings()
        self._list()
        paths = [choice.saved and choice.saved.path for choice in self.picker.items]
        if select and select in paths:
            self.picker.index = paths.index(select)

    def resume(self) -> None:
        picked = self.picker.picked
        self._reload(picked.saved.path if picked and picked.saved else None)

    def _list(self) -> None:
        choices = [
            Choice(each.title, self._about(each), partial(self._open, each.path), each.game, each)
            for each in self.saved
        ]
        examples = [
            Choice(
                f"Example: {example_sheet(game).title}",
                f"A fresh copy of a ready-made fight in {GAMES[game]}.",
                partial(self._demo, game),
                game,
            )
            for game in self._games
        ]
        tools = [
            Choice(
                "New encounter…", "Pick a game and a title, and bring the party along.", self._new
            ),
            Choice(
                "Library…", "Your creatures and PCs: make, edit and import them.", self._library
            ),
        ]
        choices += tools + examples if choices else examples + tools
        if self.query and self.query.text:
            texts = {f"{c.title} {GAMES.get(c.game, '')} {n}": c for n, c in enumerate(choices)}
            choices = [texts[text] for text in search(self.query.text, texts)]
        self.picker.show(choices)

    @property
    def _games(self) -> list[str]:
        return sorted(GAMES, key=lambda game: game != self.shell.settings.game)

    def _about(self, saved: Listing) -> str:
        sides = [listing(names, "and", 6) for names in (saved.party, saved.foes) if names]
        return saved.problem or " against ".join(sides) or "Nobody is here yet."

    def _open(self, path: Path) -> None:
        self.query = None
        self.shell.push(Combat(self.shell, path))
        self.picker.show(())  # on return, the latest is on top

    def _demo(self, game: str) -> None:
        self._open(start_example(game))

    def _help(self) -> None:
        lines = [line(Span(f"{key:>7}  ", "accent strong"), does) for key, does in _KEYS.items()]
        self.shell.push(Reader(self.shell, "Help", lambda width: lines))

    def _library(self) -> None:
        self.shell.push(LibraryScreen(self.shell, self.shell.settings.game))

    def _new(self) -> None:
        items = [Item(GAMES[game], partial(self._ask_party, game)) for game in self._games]
        self.shell.push(Menu(self.shell, "Which game?", items))

    def _ask_party(self, game: str) -> None:
        items = [
            Item(
                f"The party from {each.title}",
                partial(self._ask_title, game, each.path),
                listing(each.party, "and"),
            )
            for each in self.saved
            if each.game == game and each.party
        ]
        if items:
            nobody = Item("Nobody yet", partial(self._ask_title, game, None))
            self.shell.push(Menu(self.shell, "Who starts in it?", [nobody, *items]))
        else:
            self._ask_title(game, None)

    def _ask_title(self, game: str, party_from: Path | None) -> None:
        def create(title: str) -> None:
            path = places.free_path(places.encounters_folder(), title)
            last = EncounterFile(party_from).history if party_from else None
            EncounterFile.create(path, prepare(title, self.shell.settings, game, party_from=last))
            self._open(path)
            self.shell.tell(who_stays_behind(last) if last else "", "warn")

        self.shell.push(Prompt(self.shell, "Title", create, f"Encounter {len(self.saved) + 1}"))

    def _tidy(self, key: str, saved: Listing) -> None:
        def ask(title: str, change: Callable[[Path, str], Path], default: str) -> None:
            self.shell.push(
                Prompt(
                    self.shell, title, lambda text: self._reload(change(saved.path, text)), default
                )
            )

        if key == "x":
            self.deleted.append((catalog.delete(saved.path), saved.path))
            self._reload()
            self.shell.tell(f"Deleted {saved.title}. Press u to take that back.")
        elif saved.problem and not saved.game:
            raise Refusal(saved.problem)
        elif key == "p":
            self._ask_title(saved.game, saved.path)
        elif key == "c":
            ask("Title of the copy", catalog.duplicate, f"{saved.title} (copy)")
        else:
            ask("New title", catalog.rename, saved.title)

    def _undelete(self) -> None:
        trashed, was = self.deleted.pop() if self.deleted else (catalog.last_deleted(), None)
        if trashed is None:
            raise Refusal("Nothing has been deleted.")
        self._reload(catalog.undelete(trashed, was))

    def press(self, key: str) -> None:
        picked = self.picker.picked
        actions: dict[str, Callable[[], object]] = {
            "n": self._new,
            "l": self._library,
            "u": self._undelete,
            "T": self.shell.next_theme,
            "q": self.shell.pop,
            "?": self._help,
            "f1": self._help,
        }
        if key == "enter" and picked:
            picked.do()
        elif self.picker.press(key if self.query else {"j": "down", "k": "up"}.get(key, key)):
            pass
        elif key == "escape" or (key == "/" and not self.query):
            self.query = Editor() if key == "/" else None
            self._list()
        elif self.query:
            self.query.press(key)
            self._list()
        elif key in actions:
            actions[key]()
        elif key in ("p", "c", "r", "x"):
            if not (picked and picked.saved):
                raise Refusal("Select a saved encounter first.")
            self._tidy(key, picked.saved)

    def click(self, target: str) -> None:
        before = self.picker.index
        if self.picker.click(target) and self.picker.index == before:
            self.press("enter")

    def _hints(self) -> list[Hint]:
        if self.query:
            return [("enter", "open"), ("down", "next"), ("escape", "stop searching")]
        picked = self.picker.picked
        tidy = (
            [("p", "party on"), ("c", "copy"), ("r", "rename"), ("x", "delete")]
            if picked and picked.saved
            else []
        )
        undelete = [("u", "undelete")] * bool(self.deleted)
        return [
            ("enter", "open"),
            ("n", "new"),
            *undelete,
            ("l", "library"),
            *tidy,
            ("/", "search"),
            ("q", "quit"),
            ("?", "help"),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        def row(choice: Choice) -> Line:
            saved = choice.saved
            game = GAMES.get(choice.game, "")
            if saved is None:
                return line(fit([Span(choice.title)], width - 44), dim(f" {game}"))
            title = fit([Span(choice.title, "strong")], width - 44)
            game = game if len(game) < 13 else choice.game
            return line(title, dim(f" {game:13}{saved.moment:9}{_ago(saved.used)}"))

        picked = self.picker.picked
        about: list[Line] = [[Span(picked.about)]] if picked else []
        if not self.saved:
            about.insert(0, [Span(_WELCOME, "accent")])
        foot = [*frame("", wrap_all(about, width - 4), width, 5), *self.shell.message_lines(width)]
        if self.query:
            foot.append(line(Span(" / ", "accent"), self.query.draw(width - 3)))
        return [
            title_bar([Span("Beacon TUI", "strong"), dim(" · a combat tracker")], (), width),
            *self.picker.draw("Encounters", row, width, height - len(foot) - 2),
            *foot,
            footer(self._hints(), width),
        ]
