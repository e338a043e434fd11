"""The commands that open the app."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from beacon_engine.model.errors import Refusal
from beacon_saves import places
from beacon_saves.settings import load_settings

from .output import FILE, game_names

if TYPE_CHECKING:
    from ..shell import Screen, Shell


def _run(start: "Callable[[Shell], Screen]") -> None:
    from ..shell import Shell

    shell = Shell(load_settings())
    try:
        shell.push(start(shell))
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise Refusal(
                "The app needs a terminal. In a script, use `beacon do` and `beacon show`."
            )
        from ..app import BeaconApp

        BeaconApp(shell).run()
    finally:
        shell.quit()
    if shell.parting_words:
        raise Refusal(" ".join(shell.parting_words))


def home() -> None:
    from ..screens.home import Home

    _run(Home)


@click.command("open")
@FILE
def open_(file: str) -> None:
    """Open an encounter exactly where it was left. `beacon FILE` does the same."""
    from ..screens.combat.screen import Combat

    path = places.find_encounter(file)
    _run(lambda shell: Combat(shell, path))


@click.command()
@click.argument("game", required=False, shell_complete=game_names)
def demo(game: str | None) -> None:
    """Play a fresh copy of a ready-made fight, in any GAME."""
    from beacon_saves.encounters.starting import start_example

    from ..screens.combat.screen import Combat

    _run(lambda shell: Combat(shell, start_example(game or shell.settings.game)))


@click.command()
@FILE
def watch(file: str) -> None:
    """Show the players' screen: live, read-only, and with no secrets."""
    from ..screens.watch import Watch

    path = places.find_encounter(file)
    _run(lambda shell: Watch(shell, path))


COMMANDS = (open_, demo, watch)
