"""Making, changing and deleting the library's homebrew, one entry at a time."""

import re

from beacon_engine.history.building import check_homebrew
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.model.text import listing
from beacon_engine.rules.rulebook import merged

from ..toml_text import parse_toml
from .entry_editing import with_entry
from .library import Library
from .sheet_writing import homebrew_text
from .sheets import Sheet, text_only
from .storing import append, writing


def as_it_would_be(
    library: Library, table: str, old: str, name: str, entry: Data | None
) -> Homebrew:
    """The library's homebrew with `old` replaced by this entry, or with None taken out."""
    others = {key: each for key, each in library.homebrew.get(table, {}).items() if key != old}
    return library.homebrew | {table: others | ({} if entry is None else {name: text_only(entry)})}


def creatures_naming(library: Library, name: str) -> list[str]:
    word = re.compile(rf"(?i)(?<![\w-]){re.escape(name)}(?![\w-])")
    return [
        creature
        for creature, fields in library.creatures.items()
        if word.search(repr([value for key, value in fields.items() if key.lower() != "name"]))
    ]


def check_name(library: Library, table: str, old: str, name: str) -> None:
    """Refuses a name that is taken, or a new name for what something else goes by."""
    if name == old:
        return
    if library.defines(table, name):
        raise Refusal(f"You already have a {table} called {name}.")
    if old and old not in library.game.rules.rulebook.as_printed.get(table, ()):
        if users := creatures_naming(library, old):
            raise Refusal(f"{old} is used by {listing(users, 'and', 4)}. Make a copy instead.")
        check_removal(library, table, old)


def check_removal(library: Library, table: str, name: str) -> None:
    try:
        check_homebrew(library.game, as_it_would_be(library, table, name, name, None))
    except Refusal as refusal:
        raise Refusal(f"Another rule needs {name}, so change that first. {refusal}") from refusal


def save(
    library: Library, table: str, old: str, name: str, entry: Data, needs: Homebrew | None = None
) -> None:
    """Keep an entry in place of `old`, in the file that holds it; or with no `old`, as a new one.

    `needs` are other entries that it names, which are added if the library lacks them.
    """
    with writing(library) as drafts:
        check_name(library, table, old, name)
        lacking = {
            kind: {key: rule for key, rule in rules.items() if not library.defines(kind, key)}
            for kind, rules in (needs or {}).items()
        }
        lacking.get(table, {}).pop(name, None)
        check_homebrew(
            library.game, merged(lacking, as_it_would_be(library, table, old, name, entry))
        )
        if holders := library.holding(table, old):
            path, sheet = holders[-1]  # of several, the last counts
            kept = _as_spelled(sheet, table, old, entry)
            drafts[path] = with_entry(sheet, table, old, name, kept)
        else:
            lacking = merged(lacking, {table: {name: entry}})
        if text := homebrew_text(lacking):
            append(library, drafts, text)


def _as_spelled(sheet: Sheet, table: str, name: str, entry: Data) -> Data:
    """Reading makes text of a fraction, so a value that is unchanged keeps the file's form."""
    for key, entries in parse_toml(sheet.text, sheet.name).items():
        if key.lower() == table and name in entries:
            was = entries[name]
            return {
                k: was[k] if k in was and text_only(was[k]) == v else v for k, v in entry.items()
            }
    return entry


def delete(library: Library, table: str, name: str) -> None:
    """Take an entry out of every file that holds it."""
    with writing(library) as drafts:
        check_removal(library, table, name)
        for path, sheet in library.holding(table, name):
            drafts[path] = with_entry(sheet, table, name, name, None)
