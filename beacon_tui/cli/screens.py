"""The commands that open the app."""

import click

from beacon_saves import places

from ..launch import open_encounter, run_app, screen_of
from .output import FILE, game_names


def home() -> None:
    from ..screens.home import HomeScreen

    run_app(lambda settings: HomeScreen())


@click.command("open")
@FILE
def open_(file: str) -> None:
    """Open an encounter or a campaign exactly where it was left. `beacon FILE` does the same."""
    open_encounter(file)


@click.command()
@click.argument("game", required=False, shell_complete=game_names)
@click.option(
    "--set-piece", is_flag=True, help="A prepared fight, with a boss, waves and triggers."
)
def demo(game: str | None, set_piece: bool) -> None:
    """Play a fresh copy of a ready-made fight, in any GAME."""
    from beacon_saves.encounters.starting import start_example

    run_app(lambda settings: screen_of(start_example(game or settings.game, set_piece), settings))


@click.command()
@FILE
def watch(file: str) -> None:
    """Show the players' screen: live, read-only, and with no secrets."""
    from ..screens.watch import WatchScreen

    path = places.find_encounter(file)
    run_app(lambda settings: WatchScreen(path))


COMMANDS = (open_, demo, watch)
