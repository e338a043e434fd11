"""The commands that open the app."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from beacon_engine.model.errors import Refusal
from beacon_saves import places
from beacon_saves.settings import Settings, load_settings

from .output import FILE, game_names

if TYPE_CHECKING:
    from textual.screen import Screen


def _run(first_screen: "Callable[[Settings], Screen[None]]") -> None:
    from ..app import BeaconApp

    settings = load_settings()
    app = BeaconApp(settings)
    app.start(first_screen(settings))
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The app needs a terminal. In a script, use `beacon do` and `beacon show`.")
    app.run()
    if app.parting_words:
        raise Refusal(" ".join(app.parting_words))


def _play(path: Path, settings: Settings) -> "Screen[None]":
    from ..screens.combat.screen import CombatScreen
    from ..screens.combat.session import Session

    return CombatScreen(Session(path, settings))


def home() -> None:
    from ..screens.home import HomeScreen

    _run(lambda settings: HomeScreen())


@click.command("open")
@FILE
def open_(file: str) -> None:
    """Open an encounter exactly where it was left. `beacon FILE` does the same."""
    path = places.find_encounter(file)
    _run(lambda settings: _play(path, settings))


@click.command()
@click.argument("game", required=False, shell_complete=game_names)
def demo(game: str | None) -> None:
    """Play a fresh copy of a ready-made fight, in any GAME."""
    from beacon_saves.encounters.starting import start_example

    _run(lambda settings: _play(start_example(game or settings.game), settings))


@click.command()
@FILE
def watch(file: str) -> None:
    """Show the players' screen: live, read-only, and with no secrets."""
    from ..screens.watch import WatchScreen

    path = places.find_encounter(file)
    _run(lambda settings: WatchScreen(path))


COMMANDS = (open_, demo, watch)
