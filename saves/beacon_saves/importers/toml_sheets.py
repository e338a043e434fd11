"""Our own TOML sheets. They are written by hand, so any fault refuses the whole sheet."""

from collections.abc import Callable

from beacon_engine.history.building import blank_scope
from beacon_engine.importing.reading import check_count
from beacon_engine.language.fields import read_fields, sheet_fields
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.model.text import squash
from beacon_engine.rules.rulebook import merged
from beacon_engine.verbs.adding import laid_over, library_of

from ..library.library import Library
from ..library.sheets import Sheet, name_of
from .columns import wrong_game


def read_sheet(
    text: str, source: str, library: Library, warn: Callable[[str], object]
) -> tuple[list[Data], Homebrew]:
    game = library.game
    sheet = Sheet(text, source)
    if sheet.game not in (None, game.name):
        raise wrong_game(f"{sheet.where(key='game')}: This sheet is", sheet.game or "", game)
    check_count(len(sheet.entries), source)
    homebrew = sheet.homebrew(game)
    every = merged(library.homebrew, homebrew)
    sheet.check_homebrew(game, every)
    scope = blank_scope(game, every, library)
    shelved = {squash(name): entry for name, entry in library_of(scope).items()}
    creatures = []
    for place, entry in enumerate(sheet.entries):
        try:
            fields = read_fields(entry, sheet_fields(game), scope)
            base = shelved.get(squash(name_of(entry)))
            if base and not _stands_alone(fields, library, homebrew):
                fields = laid_over(scope, read_fields(base, sheet_fields(game), scope), fields)
            table, _ = library.tried(fields, homebrew)
        except Refusal as refusal:
            raise sheet.fault(refusal, place) from refusal
        for warning in table.warnings:
            warn(f"{sheet.where(place)}: {warning}")
        creatures.append(fields)
    return creatures, homebrew


def _stands_alone(fields: Data, library: Library, homebrew: Homebrew) -> bool:
    """Whether an entry has statistics of its own, and does not just name a library creature."""
    try:
        library.tried(fields, homebrew)
    except Refusal:
        return False
    return any(field.name in fields for field in library.game.fields)
