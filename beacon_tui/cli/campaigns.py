"""Making campaigns, and bringing encounters into them."""

from collections.abc import Iterator
from pathlib import Path

import click

from beacon_engine.history.history import History
from beacon_saves import disk, file_names, places
from beacon_saves.encounters.starting import who_stays_behind
from beacon_saves.library.sheets import Sheet
from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.settings import load_settings

from ..endings import complain, having_saved
from .output import FILE, GAME, open_file, open_path, say, say_saved


def open_campaign(word: str) -> LiveEncounter:
    return open_path(places.find_campaign(word))


def fight_lines(file: LiveEncounter) -> Iterator[str]:
    """A campaign's fights. An encounter has none."""
    if fights := file.tie.state(players=False).get("fights"):
        yield "FIGHTS"
        for fight in fights:
            flags = [", missing"] * fight["missing"] + [", not carried home"] * fight["owed"]
            yield f"   {fight['title']}: {fight['status']}{''.join(flags)}"


def say_created(path: Path, party_from: History[object] | None) -> None:
    with having_saved(created := f"Created {path}"):
        say(created)
        if party_from and (dead := who_stays_behind(party_from)):
            say(dead)


def _is_a_sheet(path: Path) -> bool:
    if path.suffix.lower() == ".toml" or not path.is_file():
        return path.suffix.lower() == ".toml"
    with disk.refusing(f"{path} cannot be read"):
        return b"{" not in disk.read_bytes(path, 8)  # an encounter is JSON, in any encoding


@click.command()
@click.argument("name")
@GAME
@click.option(
    "--from", "source", metavar="FILE", help="Start with the party of a sheet or an encounter."
)
def campaign(name: str, game: str | None, source: str | None) -> None:
    """Create a campaign: one party for many fights. It never overwrites one.

    NAME is a path, or a bare name to keep it among the saved campaigns.
    """
    from beacon_saves.campaigns.making import create_campaign

    path = places.new_campaign_path(name)
    named = file_names.only_match(source) if source else None
    sheet = Sheet.read(named) if named and _is_a_sheet(named) else None
    last = open_file(source).history if source and not sheet else None
    title = path.stem if places.is_path(name) else name
    create_campaign(path, title, load_settings(), game, sheet, last, warn=complain)
    say_created(path, last)


@click.command()
@FILE
@click.argument("campaign")
def join(file: str, campaign: str) -> None:
    """Make an encounter one of a campaign's fights. Its party is matched by name."""
    from beacon_saves.campaigns import making

    say_saved(making.join(places.find_encounter(file), open_campaign(campaign)))


COMMANDS = (campaign, join)
