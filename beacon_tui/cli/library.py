"""Commands that fill and check the library."""

import click

from beacon_engine.games import load_game
from beacon_engine.history.building import blank_scope
from beacon_engine.language.targets import find_all
from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, listing, squash
from beacon_engine.verbs.adding import library_of
from beacon_saves.library import storing
from beacon_saves.library.library import Library
from beacon_saves.settings import load_settings

from ..endings import complain
from .output import FILE, GAME, open_file, say, say_saved

REPLACE = click.option(
    "--replace", is_flag=True, help="Overwrite library entries of the same name."
)


@click.command()
@FILE
@click.argument("who", nargs=-1, required=True)
@REPLACE
def keep(file: str, who: tuple[str, ...], replace: bool) -> None:
    """Put combatants of an encounter into the library, unhurt."""
    encounter = open_file(file)
    table = encounter.history.table()
    names = {squash(each.name) for each in table.everyone}
    words = (quote(word) if squash(word) in names else word for word in map(clean, who))
    kept = [each for word in words for each in find_all(table, word)]
    if clashing := storing.keep(encounter.library, table, kept, replace, dry_run=True).clashing:
        raise Refusal(
            "The library already has another "
            f"{listing(clashing, 'and')}. Give --replace to overwrite."
        )
    say_saved(*storing.keep(encounter.library, table, kept, replace).lines())


@click.command()
@GAME
def library(game: str | None) -> None:
    """List a game's creatures, and check the library's files."""
    shelf = Library(load_game(game or load_settings().game))
    for name in library_of(blank_scope(shelf.game, shelf=shelf)):
        say(name if name in shelf.creatures else f"{name} (built in)")
    if faults := shelf.check():
        for fault in faults[:-1]:
            complain(fault)
        raise Refusal(faults[-1])


COMMANDS = (keep, library)
