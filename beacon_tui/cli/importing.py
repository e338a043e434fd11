"""The command that reads other people's files into the library."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from beacon_engine.games import load_game
from beacon_engine.model.text import counted
from beacon_saves import file_names
from beacon_saves.library.library import Library
from beacon_saves.settings import load_settings

from ..endings import having_saved
from ..garbage_collection import start_up_is_over
from .library import REPLACE
from .output import GAME, JSON, progress_bar, say, say_json

_STEPS = 100


@contextmanager
def _progress_bar(files: int) -> Iterator[Callable[[float], None]]:
    """Drawn only on a terminal, and wiped when the reading ends."""
    if not files or not sys.stderr.isatty():
        yield lambda done: None
        return
    with progress_bar(f"Reading {counted(files, 'file')}", _STEPS) as reach:
        yield lambda done: reach(int(done * _STEPS / files))
    click.echo("\x1b[A\x1b[2K", err=True, nl=False)


@click.command("import")
@click.argument("files", metavar="PATH...", nargs=-1, required=True, type=click.Path())
@GAME
@REPLACE
@click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing.")
@JSON
def import_creatures(
    files: tuple[str, ...], game: str | None, replace: bool, dry_run: bool, as_json: bool
) -> None:
    """Add creatures to the library, from files or folders.

    A file may be a CSV, TSV or Markdown table, a TOML sheet, or for wwn notes with stat blocks, a
    JSON or YAML bestiary, or Foundry VTT actors. The format is told from the content. A folder is
    read with its subfolders. What cannot be read is skipped and named, and the rest is stored.
    """
    from beacon_saves.importers import folders, telling  # slow to load, and needed only here

    library = Library(load_game(game or load_settings().game))
    start_up_is_over()  # a long import makes garbage
    listed = folders.list_files(path for typed in files for path in file_names.matches(typed))
    with _progress_bar(len(listed)) as progress:
        result = folders.gather_files(library, listed, progress)
    if not result.creatures:
        raise folders.nothing_read(result)
    remarks, report = result.remarks(), telling.report(result)  # before the library has them
    stored = result.store(replace, dry_run)
    with having_saved("" if dry_run else " ".join(stored.lines())):
        if as_json:
            skipped = [each._asdict() for each in result.skipped]
            say_json(
                {
                    "creatures": result.creatures,
                    "skipped": skipped,
                    **stored._asdict(),
                    "notes": [*remarks, *result.notes],
                    "passed_over": result.passed_over,
                }
            )
            return
        for line in report:
            say(line)
        if dry_run:
            say("This is a dry run, and nothing was stored. Without --dry-run:")
        for line in stored.lines():
            say(line)
        if stored.clashing:
            say("Give --replace to overwrite what the library has.")


COMMANDS = (import_creatures,)
