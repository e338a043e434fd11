"""Printing, and the arguments that several commands share."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from beacon_engine.games import GAMES
from beacon_engine.model.text import clean
from beacon_engine.model.views import Line, text_of
from beacon_saves import places
from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.opening import open_live

from ..endings import ENDINGS, complain, having_saved, on_signals, printing


def write(text: str) -> None:
    with printing():
        click.echo(text, nl=False)


def say(text: str = "") -> None:
    write(clean(text).rstrip() + "\n")


def say_saved(*lines: str) -> None:
    """Tell of a change that is on disk. If that cannot be printed, standard error has it."""
    with having_saved(" ".join(lines)):
        for line in lines:
            say(line)


def say_lines(lines: Iterable[Line]) -> None:
    for line in lines:
        say(text_of(line))


def say_json(value: object) -> None:
    write(json.dumps(value, indent=2) + "\n")


@contextmanager
def progress_bar(label: str, length: int, eta: bool = False) -> Iterator[Callable[[int], None]]:
    """Gives a function to call, and often, with how much is done. Only a terminal shows the bar.

    A signal to end is acted on in that call, so that the cursor comes back and workers stop.
    """
    heard: list[int] = []
    quiet = not sys.stderr.isatty()
    with (
        on_signals(ENDINGS, heard.append),
        click.progressbar(
            length=length, label=label, file=sys.stderr, hidden=quiet, show_eta=eta
        ) as bar,
    ):

        def reach(done: int) -> None:
            if heard:
                sys.exit(128 + heard[0])
            if done != bar.pos:
                bar.update(done - bar.pos)

        yield reach
        reach(bar.pos)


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
