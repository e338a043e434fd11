"""Every rule that the homebrew screen lists, and where each comes from. It draws nothing."""

from typing import Literal, NamedTuple

from beacon_engine.model.data import Data
from beacon_engine.model.state import Homebrew
from beacon_saves.library.library import Library

Source = Literal["new", "library", "carried", "book"]


class Rule(NamedTuple):
    """One row. A `new` one has no name, and stands for making an entry of its table."""

    table: str
    name: str
    source: Source
    entry: Data
    is_faulty: bool = False  # the library leaves it out, whole or in part
    is_older_here: bool = False  # the open encounter carries another copy


def every_rule(library: Library, carried: Homebrew) -> list[Rule]:
    """The GM's own, then a row to make each kind, then the book's that none replaces."""
    rulebook, rules = library.game.rules.rulebook, dict[tuple[str, str], Rule]()
    for table, entries in library.written_homebrew.items():
        for name, entry in entries.items():
            is_faulty = library.homebrew.get(table, {}).get(name) != entry
            is_older = not is_faulty and carried.get(table, {}).get(name, entry) != entry
            rules[table, name] = Rule(table, name, "library", entry, is_faulty, is_older)
    layers: dict[Source, Homebrew] = {
        "carried": carried,
        "new": {table: {"": {}} for table in rulebook.tables},
        "book": rulebook.as_printed,
    }
    for source, layer in layers.items():
        for table in rulebook.tables:
            for name, entry in layer.get(table, {}).items():
                rules.setdefault((table, name), Rule(table, name, source, entry))
    return list(rules.values())
