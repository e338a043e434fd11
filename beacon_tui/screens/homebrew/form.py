"""The form for one homebrew entry, of any table of any game."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.screen import Screen

from beacon_engine.history.building import blank_scope, check_homebrew, is_reserved
from beacon_engine.language.declare import Field, Kind, Scope
from beacon_engine.language.fields import BadField
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.model.views import Line, Pane, Span
from beacon_engine.rules.rulebook import EffectRule, is_a_name, merged, named_in
from beacon_saves.library import own_rules
from beacon_saves.library.library import Library
from beacon_saves.library.sheet_writing import toml_value

from ..form.draft import Preview, Slot
from ..form.editors import Editor, Write
from ..form.screen import Form
from .form_fields import Key, defaults_of, entry_of, keys_of, read_toml, texts_of, unasked
from .listing import Rule
from .wording import check_by_field, key_by_key, looked_up


def _read_name(word: str, scope: Scope) -> str:
    """`Deep Cut` is `deep-cut`."""
    name = "-".join(word.lower().split())
    if not is_a_name(name):
        raise Refusal("Begin with a letter, and use up to 48 letters, digits and hyphens.")
    return name


class Brew:
    """An entry that is being made or changed. `old` is its name in the library, if it is there.

    It may name what only the open encounter has, `carried`, which is then kept with it.
    """

    def __init__(self, library: Library, start: Rule, old: str, carried: Homebrew) -> None:
        table, was = start.table, start.entry
        self._sound = {} if start.is_faulty else was
        self.library, self.game, self.table = library, library.game, table
        self.old, self.was, self.carried = old, was, carried
        self.rulebook = self.game.rules.rulebook
        kind, layouts = self.rulebook.tables[table], self.game.view.homebrew_layouts()
        self.keys = keys_of(kind, layouts)
        self._unasked = {name: was[name] for name in unasked(kind, layouts) if name in was}
        self.scope = blank_scope(self.game, merged(carried, library.homebrew))
        self._latest: tuple[str, Data] | None = None

    def form(self, name: str, saved: Callable[[str], object]) -> Form:
        """`saved` is told the name under which it was kept."""

        def save(typed: Data) -> None:
            name, entry = self._read(typed)
            own_rules.save(self.library, self.table, self.old, name, entry, self._needs(entry))
            saved(name)

        section = self.keys[0].field.section if self.keys else ""
        named = Field("name", Kind(_read_name), "Name", "what commands call it", section)
        editors: dict[Field, Editor] = {
            key.field: partial(self._inner_form, key) for key in self.keys if key.shape == "entry"
        }
        return Form(
            f"{self.table.capitalize()}: {self.old}" if self.old else f"New {self.table}",
            self.scope,
            [named, *(key.field for key in self.keys)],
            texts_of(self.keys, self.was) | {"name": name},
            self._attempt,
            save,
            1 if name and self.keys and (self.old or not self.was) else 0,
            editors,
            "Rule",
        )

    def _read(self, typed: Data) -> tuple[str, Data]:
        if not typed["name"]:
            raise BadField("name", "It needs a name.")
        name = _read_name(typed["name"], self.scope)
        try:
            own_rules.check_name(self.library, self.table, self.old, name)
            self._check_among_effects(name)
        except Refusal as refusal:
            raise BadField("name", refusal) from refusal
        return name, entry_of(self.keys, typed, self.scope, self._sound) | self._unasked

    def _check_among_effects(self, name: str) -> None:
        """The effects of all tables go by one list of names, which commands share."""
        if name == self.old or not issubclass(self.rulebook.tables[self.table], EffectRule):
            return
        other = self.game.rules.effects(self.scope.table).get(name)
        if other and other.kind != self.table:
            raise Refusal(f"There is already a {other.kind} called {name}.")
        if not other and is_reserved(self.game, name):
            raise Refusal(f"Commands use the word {name}. Pick another name.")

    def _needs(self, entry: Data) -> Homebrew:
        """The encounter's own entries that it names."""
        return named_in(entry | {"text": ""}, self.carried)

    def _with(self, name: str, entry: Data) -> Homebrew:
        whole = own_rules.as_it_would_be(self.library, self.table, self.old, name, entry)
        return merged(self._needs(entry), whole)

    def _attempt(self, typed: Data) -> Preview:
        name, entry = self._read(typed)
        check_by_field(
            lambda tried: check_homebrew(self.game, self._with(name, tried)), self.keys, entry
        )
        self._latest = name, entry
        said: list[Line] = looked_up(self.game, self._with(name, entry), self.table, name)
        said += key_by_key(self.keys, entry)
        if name in self.rulebook.as_printed.get(self.table, ()):
            said += [(), [Span(f"It takes the place of the book's {name}.", "warn")]]
        return Preview(Pane(name, said), defaults_of(self.keys))

    def _inner_form(self, key: Key, slots: Sequence[Slot], write: Write) -> Screen[None]:
        """For an entry within the entry. With every field left empty, there is none."""
        if self._latest is None:
            raise Refusal(f"Fill in what the {self.table} needs first.")
        (slot,), (name, outer) = slots, self._latest

        def check(inner: Data) -> None:
            check_homebrew(self.game, self._with(name, outer | {key.name: inner}))

        def read(typed: Data) -> Data:
            return entry_of(key.inner, typed, self.scope) if any(typed.values()) else {}

        def attempt(typed: Data) -> Preview:
            if inner := read(typed):
                check_by_field(check, key.inner, inner)
            said = [[Span(inner.get("text", ""))], *key_by_key(key.inner, inner)]
            return Preview(Pane(name, said), defaults_of(key.inner))

        def save(typed: Data) -> None:
            write({slot: toml_value(inner) if (inner := read(typed)) else ""})

        held = read_toml(slot.text or "{}")
        values = texts_of(key.inner, held if isinstance(held, dict) else {})
        fields = [each.field for each in key.inner]
        return Form(f"{name}: {key.field.label}", self.scope, fields, values, attempt, save)
