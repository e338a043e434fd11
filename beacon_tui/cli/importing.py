"""The command that reads other people's files into the library."""

from pathlib import Path

import click

from beacon_engine.games import load_game
from beacon_saves.library.library import Library
from beacon_saves.settings import load_settings

from .library import REPLACE
from .output import GAME, JSON, say, say_json


@click.command("import")
@click.argument(
    "files", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@GAME
@REPLACE
@click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing.")
@JSON
def import_creatures(
    files: tuple[Path, ...], game: str | None, replace: bool, dry_run: bool, as_json: bool
) -> None:
    """Add creatures to the library.

    A file may be a CSV, TSV or Markdown table, a TOML sheet, or for wwn stat lines or Foundry VTT
    actors. The format is told from the content. A folder is read with its subfolders.
    """
    from beacon_saves.importers import folders  # slow to load, and no other command needs it

    library = Library(load_game(game or load_settings().game))
    result = folders.gather_files(library, folders.list_files(files))
    if not result.creatures:
        raise folders.nothing_read(result)
    remarks = [*result.remarks(), *result.notes]
    stored = result.store(replace, dry_run)
    if as_json:
        skipped = [each._asdict() for each in result.skipped]
        say_json(
            {
                "creatures": result.creatures,
                "skipped": skipped,
                **stored._asdict(),
                "notes": remarks,
            }
        )
        return
    for summary in result.summaries:
        say(f"Read {summary}")
    for where, why in result.skipped:
        say(f"Skipped {where}: {why}")
    for remark in remarks:
        say(remark)
    if dry_run:
        say("This is a dry run, and nothing was stored. Without --dry-run:")
    for line in stored.lines():
        say(line)
    if stored.clashing:
        say("Give --replace to overwrite what the library has.")


COMMANDS = (import_creatures,)
