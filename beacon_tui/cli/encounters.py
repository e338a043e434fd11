"""Making and playing encounters without the app."""

import sys
from collections.abc import Iterator

import click

from beacon_engine.history.history import Result
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import Played
from beacon_engine.model.steps import Question
from beacon_engine.model.text import listing
from beacon_saves import EncounterFile, disk, file_names, places
from beacon_saves.encounters.starting import prepare
from beacon_saves.library.sheet_writing import sheet_text
from beacon_saves.library.sheets import Sheet
from beacon_saves.settings import load_settings

from ..endings import complain, having_saved
from ..garbage_collection import start_up_is_over
from .campaigns import open_campaign, say_created
from .output import FILE, GAME, SEED, open_file, say, say_saved, write


@click.command()
@click.argument("file")
@GAME
@SEED
@click.option("--from", "sheet", metavar="SHEET", help="Start from a TOML sheet.")
@click.option(
    "--party-from", metavar="FILE", help="Start with the party as that encounter left it."
)
@click.option("--campaign", metavar="NAME", help="Make it a fight of that campaign's.")
def new(
    file: str,
    game: str | None,
    seed: int | None,
    sheet: str | None,
    party_from: str | None,
    campaign: str | None,
) -> None:
    """Create an encounter. It never overwrites one.

    FILE is a path, or a bare name to keep it among the saved encounters.
    """
    path, settings = places.new_encounter_path(file), load_settings()
    for problem in settings.problems:
        complain(problem)
    last = open_file(party_from).history if party_from else None
    written = Sheet.read(file_names.only_match(sheet)) if sheet else None
    if campaign is None:
        encounter = prepare(path.stem, settings, game, seed, written, last, warn=complain)
        EncounterFile.create(path, encounter)
    elif last:
        raise Refusal("A campaign's fight has the campaign's party. Leave out --party-from.")
    else:
        from beacon_saves.campaigns.making import new_fight

        home = open_campaign(campaign)
        new_fight(home, path.stem, settings, written, path, seed, game, warn=complain)
        last = home.history
    say_created(path, last)


def _raw_lines() -> Iterator[str]:
    # A line is read no further than its limit, however long it is.
    for data in iter(lambda: sys.stdin.buffer.readline(4 * limits.LINE + 8), b""):
        if disk.wide_encoding(data):  # as PowerShell writes; its lines do not end on a byte
            yield from disk.decode(data + sys.stdin.buffer.read(limits.FILE_BYTES)).split("\n")
        else:
            yield disk.decode(data)


def _typed_lines() -> Iterator[str]:
    for line in map(str.strip, _raw_lines()):
        if line and (not line.startswith("#") or len(line) > limits.LINE):
            yield line


def question_text(question: Question) -> str:
    choices = listing(choice.value for choice in question.choices)
    aside = choices or question.odds
    return f"? {question.prompt}{aside and f' ({aside})'}"


def _tell(result: Result) -> None:
    for step in result.steps:
        for place, event in enumerate(step.events):
            number = f"{step.number:>3}" if place == 0 else "   "
            say(f"{number} {'! ' * (event.tone == 'warning')}{event.text}")
        if not step.events:
            say(f"{step.number:>3} {step.command.text}")
    if result.question:
        say(question_text(result.question))
    elif result.summary:
        say(result.summary)


def _shortened(line: str) -> str:
    return line if len(line) <= 80 else line[:79] + "…"


def _saved_so_far(count: int, line: str, result: Result) -> str:
    step = f", as step {result.steps[0].number}" if isinstance(result.record, Played) else ""
    earlier = " So was each before it." if count > 1 else ""
    return f"Command {count} (`{_shortened(line)}`) was saved{step}.{earlier} No later one was run."


@click.command(context_settings={"ignore_unknown_options": True})
@FILE
@click.argument("commands", nargs=-1, metavar="[COMMAND]...")
def do(file: str, commands: tuple[str, ...]) -> None:
    """Apply commands, and print each step once it is on disk.

    With none given, it reads one a line from standard input. It stops at the first refusal.

    \b
    beacon do fight "add Imp x3 hp=10" start next
    """
    with open_file(file, write=True) as encounter:
        start_up_is_over()
        try:
            for count, line in enumerate(commands or _typed_lines(), 1):
                try:
                    result = encounter.do(line)
                except Refusal as refusal:
                    # Said at once, since closing the file may have a refusal of its own.
                    complain(f"{_shortened(line)}: {refusal}")
                    sys.exit(2)
                with having_saved(_saved_so_far(count, line, result)):
                    _tell(result)
        finally:
            for problem in encounter.library.problems.values():
                complain(f"Left out of the library: {problem}")


@click.command()
@FILE
@click.argument("sheet", required=False)
def sheet(file: str, sheet: str | None) -> None:
    """Write an encounter out as a TOML sheet, with everyone unhurt.

    It goes to the new file SHEET, or else to standard output.
    """
    text = sheet_text(open_file(file).history.table())
    if sheet is None:
        write(text)
    else:
        disk.create(path := file_names.from_home(sheet), text.encode())
        say_saved(f"Wrote {path}")


@click.command()
def where() -> None:
    """Print where settings, the library, encounters and campaigns live."""
    say(f"settings    {places.settings_file()}")
    say(f"library     {places.library_folder()}")
    say(f"encounters  {places.encounters_folder()}")
    say(f"campaigns   {places.campaigns_folder()}")
    say(f"trash       {places.trash_folder()}")
    say(f"errors      {places.error_log()}")


COMMANDS = (new, do, sheet, where)
