"""Printing, and the arguments that several commands share."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from beacon_engine.games import GAMES
from beacon_engine.model.text import clean
from beacon_engine.model.views import Line, text_of
from beacon_saves import places
from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.opening import open_live


def say(text: str = "") -> None:
    click.echo(clean(text).rstrip())


def say_lines(lines: Iterable[Line]) -> None:
    for line in lines:
        say(text_of(line))


def say_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def complain(text: str) -> None:
    click.echo(clean(text), err=True)


def open_file(word: str, write: bool = False) -> LiveEncounter:
    return open_path(places.find_encounter(word), write)


def open_path(path: Path, write: bool = False) -> LiveEncounter:
    file = open_live(path, write)
    if file.notice:
        complain(file.notice)
    return file


def saved_names(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    return [name for name in places.saved_files() if name.startswith(typed)] or [
        CompletionItem(typed, type="file")
    ]


def game_names(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [name for name in GAMES if name.startswith(typed)]


FILE = click.argument("file", shell_complete=saved_names)
GAME = click.option(
    "--game", metavar="GAME", shell_complete=game_names, help=f"One of {', '.join(GAMES)}."
)
JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
PLAYERS = click.option("--players", is_flag=True, help="Only what the players may know.")
SEED = click.option("--seed", type=int, metavar="N", help="The same seed gives the same dice.")
