"""Telling a text's format from its content, and handing it to the right reader."""

import re
from collections.abc import Iterable, Iterator

from beacon_engine.game import Game
from beacon_engine.games import every_game
from beacon_engine.importing.reading import Reading
from beacon_engine.importing.text import COLOURS, numbered_lines
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal

from . import foundry, tables
from .columns import wrong_game

MOST_LINES = 500_000
_SHEET = re.compile(
    r"^[ \t]*+(?:\[\[?[ \t]*+combatants?[ \t]*+\]|combatants? *+= *+\[)", re.I | re.M
)
_WRAPPING = re.compile(r"^(?:```|~~~|//).*|\A#.*(?=\n\s*+\[?\s*+\{)", re.MULTILINE)
_OTHER_FILES = {
    "PK\x03\x04": "is a workbook or an archive. Save the sheet as CSV, or unpack it",
    "ÐÏ\x11à": "is a workbook or a document. Save it as CSV or plain text",
    "%PDF": "is a PDF. Copy its stat lines, and paste them or save them as plain text",
}


def is_sheet(text: str) -> bool:
    return _SHEET.search(text) is not None


def trimmed(text: str, source: str) -> str:
    """The text without code fences, comment lines, and the empty rows that a spreadsheet leaves."""
    if len(text) > limits.FILE_BYTES:
        raise Refusal(f"{source} is past the limit of {limits.FILE_BYTES // 2**20} MB.")
    for start, what in _OTHER_FILES.items():
        if text.startswith(start):
            raise Refusal(f"{source} {what}.")
    text = _WRAPPING.sub("", COLOURS.sub("", text.lstrip("\ufeff"))).rstrip(" \t\n,;\x00")
    if text.count("\n") >= MOST_LINES:
        raise Refusal(f"{source} is past the limit of {MOST_LINES:,} lines.")
    return text


def read_records(text: str, source: str, game: Game[object]) -> Reading:
    """Read any format but a sheet."""
    reading, read_by = Reading(source), game
    if foundry.is_json(text):
        read_by = _read_actors(text, game, reading)
    elif tables.is_markdown(text):
        prose = tables.read_markdown(text, game, reading)
        if game.importer.read_stat_lines or not reading.records:
            read_by = _read_stat_lines(prose, game, reading)
            reading.records.sort(key=lambda record: record.line)
    elif not tables.read_csv(text, game, reading):
        reading.format = "stat lines"
        read_by = _read_stat_lines(numbered_lines(text), game, reading)
    if read_by is not game and any(not record.problem for record in reading.records):
        raise wrong_game(f"{source} is", read_by.name, game)
    game.importer.convert(reading)
    return reading


def _read_actors(text: str, game: Game[object], reading: Reading) -> Game[object]:
    """Returns the game whose reader was used."""
    for each in _starting_with(game):
        if read_actor := each.importer.read_actor:
            foundry.read_actors(text, read_actor, reading)
            return each
    return game


def _read_stat_lines(
    lines: Iterable[tuple[int, str]], game: Game[object], reading: Reading
) -> Game[object]:
    """Returns the game whose reader was used."""
    for each in _starting_with(game):
        if read_stat_lines := each.importer.read_stat_lines:
            read_stat_lines(lines, reading)
            return each
    return game


def _starting_with(game: Game[object]) -> Iterator[Game[object]]:
    """A game that lacks a reader borrows another's, so that a refusal can say whose file it is."""
    yield game
    yield from every_game()
