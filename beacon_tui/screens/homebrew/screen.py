"""The GM's homebrew beside the book's entries, and what can be done with each."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from typing import ClassVar

from textual.binding import ActiveBinding, Binding, BindingType

from beacon_engine.game import Game
from beacon_engine.games import GAMES, load_game
from beacon_engine.history.building import check_homebrew
from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.model.text import listing, search
from beacon_engine.model.views import Line, Pane, Span, dim, line
from beacon_engine.rules.rulebook import merged
from beacon_saves.library import own_rules
from beacon_saves.library.library import Library

from ...lines.fitting import fit
from ...styles.tones import plain_content
from ..dialogs import Confirm, Item
from ..pages import Browser
from .at_table import AtTable
from .form import Brew
from .form_fields import keys_of
from .listing import Rule, every_rule
from .using import uses
from .wording import key_by_key, looked_up


class HomebrewScreen(Browser[Rule]):
    """With a session, a rule can be given to someone, and the encounter's copy updated."""

    CSS_PATH = "../../styles/homebrew.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "choose", priority=True),
        Binding("tab", "next_game", "next game"),
    ]

    def __init__(self, game: Game[object] | str, session: AtTable | None = None) -> None:
        super().__init__("")
        self.session = session
        game = load_game(game) if isinstance(game, str) else game
        self.library = session.live.library if session else Library(game)
        self.search.placeholder = "type to search, or a name for a new one"
        self.rules: list[Rule] = []
        self._just_saved: tuple[str, str] | None = None

    @property
    def _carried(self) -> Homebrew:
        return self.session.history.encounter.homebrew if self.session else {}

    @property
    def _here(self) -> str:
        return "campaign" if self.session and self.session.live.is_campaign else "encounter"

    def footer_keys(self) -> Iterator[ActiveBinding]:
        return iter(sorted(super().footer_keys(), key=lambda each: each.binding.key == "escape"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_game" or self.session is None

    def on_mount(self) -> None:
        with self.app.guarded("reading the library"):
            self._read()
            self.app.tell(" ".join(self.library.problems.values()), "warn")

    def _read(self, table: str = "", name: str = "") -> None:
        """List the rules afresh, with this one highlighted."""
        self.library.refresh()
        self.rules = every_rule(self.library, self._carried)
        self.list.border_title = plain_content(f"Homebrew · {self.library.game.title}")
        found = [(rule.table, rule.name) for rule in self.find(self.search.value)]
        self.search_again(found.index((table, name)) if (table, name) in found else 0)

    def action_next_game(self) -> None:
        games = list(GAMES)
        following = games[(games.index(self.library.game.name) + 1) % len(games)]
        self.library = Library(load_game(following))
        self._read()

    # Showing

    def find(self, query: str) -> Sequence[Rule]:
        """The start of a table's name finds its rules. Any other word may name a new rule."""
        if not (word := query.strip().lower()):
            return self.rules
        of_table = [rule for rule in self.rules if rule.table.startswith(word)]
        names = search(query, dict.fromkeys(rule.name for rule in self.rules if rule.name))
        named = [rule for name in names for rule in self.rules if rule.name == name]
        new = [rule for rule in self.rules if rule.source == "new"]
        found = [*of_table, *named, *new]
        return list({(rule.table, rule.name): rule for rule in found}.values())

    def row(self, item: Rule) -> Line:
        if item.source == "new":
            return [Span(f"New {item.table}…", "accent")]
        mark = {"book": dim("built in"), "carried": dim("only here")}.get(item.source, Span(""))
        if item.is_faulty or item.is_older_here:
            mark = Span("faulty", "bad") if item.is_faulty else Span("older here", "warn")
        name = Span(item.name) if item.source == "book" else Span(item.name, "strong")
        width = max(8, min(28, self.app.size.width // 2 - 27))
        return line(fit([name], width), " ", fit([dim(item.table)], 10), mark)

    def describe(self, item: Rule) -> Pane:
        if item.source == "new":
            about = f"Make your own {item.table} in a form. It is kept in the library."
            copying = "To start from one of the book's, choose that and copy it."
            return Pane(f"New {item.table}", [[Span(about)], (), [dim(copying)]])
        game = self.library.game
        keys = keys_of(game.rules.rulebook.tables[item.table], game.view.homebrew_layouts())
        homebrew = merged(self._carried, self.library.homebrew)
        said = looked_up(game, homebrew, item.table, item.name) + key_by_key(keys, item.entry)
        return Pane(item.name, [*said, (), self._standing(item)])

    def _standing(self, rule: Rule) -> Line:
        if rule.is_faulty:
            try:
                whole = merged(self.library.homebrew, {rule.table: {rule.name: rule.entry}})
                check_homebrew(self.library.game, whole)
            except Refusal as refusal:
                return [Span(f"{refusal} Edit it to mend that.", "bad")]
        if rule.is_older_here:
            return [Span(f"This {self._here} still plays by an older copy.", "warn")]
        if rule.source == "carried":
            return [dim(f"Only this {self._here} has it. Editing it keeps it in the library.")]
        return [dim("Built in. Copy it to make your own.")] if rule.source == "book" else ()

    # Choosing

    def choose(self, item: Rule) -> None:
        if item.source == "new":
            typed = self.search.value.strip()
            self._edit(item, "" if item.table.startswith(typed.lower()) else typed)
        else:
            self.app.push_screen(Confirm(f"{item.name} ({item.table})", list(self._items(item))))

    def _items(self, rule: Rule) -> Iterator[Item]:
        table, name = rule.table, rule.name
        copy = Item("Copy", partial(self._copy, rule), "under a new name", "c")
        if rule.source == "book":
            yield copy
            yield Item("Edit", partial(self._edit, rule, name), "yours replaces it", "e")
        else:
            old = name if rule.source == "library" else ""
            yield Item("Edit", partial(self._edit, rule, name, old), key="e")
            yield copy
        if self.session and not rule.is_faulty:
            yield from uses(self.app, self.session, table, name, self._back_to_the_table)
        if rule.is_older_here:
            yield self._update_item(rule, "u")
        if rule.source == "library":
            yield Item("Delete", partial(self._ask_to_delete, rule), key="x")

    def _back_to_the_table(self) -> None:
        self.dismiss()

    def _copy(self, rule: Rule) -> None:
        taken = {each.name for each in self.rules}
        name = next(new for n in count(2) if (new := f"{rule.name[:36]}-{n}") not in taken)
        self._edit(rule, name)

    def _edit(self, rule: Rule, name: str, old: str = "") -> None:
        """A form that starts from this rule. It takes the place of `old` in the library."""

        def saved(name: str) -> None:
            self._just_saved = rule.table, name

        brew = Brew(self.library, rule, old, self._carried)
        self.app.push_screen(brew.form(name, saved))

    def on_screen_resume(self) -> None:
        saved, self._just_saved = self._just_saved, None
        if saved:
            with self.app.guarded("listing the homebrew"):
                self._saved(*saved)

    def _saved(self, table: str, name: str) -> None:
        with self.search.prevent(self.search.Changed):
            self.search.set("")
        self._read(table, name)
        hint = " Enter offers to give it." if self.session else ""
        self.app.tell(f"{name} is in the library.{hint}")
        if (rule := self.list.picked) and rule.is_older_here:
            items = [
                self._update_item(rule, "y"),
                Item("Keep the older copy", lambda: None, key="n"),
            ]
            self.app.tell(f"{name} is in the library.")
            self.app.push_screen(Confirm(f"This {self._here} has an older {name}", items))

    def _update_item(self, rule: Rule, key: str) -> Item:
        def update() -> None:
            assert self.session
            self.session.do(f"update {quote(rule.name)}")
            self._read(rule.table, rule.name)
            self.app.tell(f"This {self._here} now plays by the new {rule.name}.")

        return Item(f"Update this {self._here}", update, "one step, which can be undone", key)

    def _ask_to_delete(self, rule: Rule) -> None:
        def delete() -> None:
            own_rules.delete(self.library, rule.table, rule.name)
            self._read(rule.table, rule.name)
            self.app.tell(f"Deleted {rule.name}.")

        own_rules.check_removal(self.library, rule.table, rule.name)
        about: list[Line] = [[dim("Encounters that use it keep their own copies.")]]
        if rule.name in self.library.game.rules.rulebook.as_printed.get(rule.table, ()):
            about.append([dim(f"The book's {rule.name} comes back.")])
        elif users := own_rules.creatures_naming(self.library, rule.name):
            about.append(
                [Span(f"In the library it is used by {listing(users, 'and', 4)}.", "warn")]
            )
        items = [
            Item("Keep it", lambda: None, key="n"),
            Item("Delete it for good", delete, key="y"),
        ]
        self.app.push_screen(Confirm(f"Delete {rule.name} from the library?", items, about))
