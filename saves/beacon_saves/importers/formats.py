"""Telling a text's format from its content, and handing it to the right reader."""

import re
from collections.abc import Iterable, Iterator

from beacon_engine.game import Game
from beacon_engine.games import every_game
from beacon_engine.importing.reading import Reading
from beacon_engine.importing.text import COLOURS, numbered_lines
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal

from . import bestiaries, tables
from .columns import wrong_game
from .json_documents import is_json
from .markdown import read_note
from .note_parts import is_note

MOST_LINES = 500_000
_SHEET = re.compile(
    r"^[ \t]*+(?:\[\[?[ \t]*+combatants?[ \t]*+\]|combatants? *+= *+\[)", re.I | re.M
)
_FENCE = re.compile(r"^(?:```|~~~).*", re.MULTILINE)
_COMMENT = re.compile(r"^//.*|\A#.*(?=\n\s*+(?:```\w*+\s++)?\[?\s*+\{)", re.MULTILINE)
_BLANK_CELLS = " \t\n,;\x00"
_OTHER_FILES = {
    "PK\x03\x04": "is a workbook or an archive. Save the sheet as CSV, or unpack it",
    "ÐÏ\x11à": "is a workbook or a document. Save it as CSV or plain text",
    "%PDF": "is a PDF. Copy its stat lines, and paste them or save them as plain text",
}


def is_sheet(text: str) -> bool:
    return _SHEET.search(text) is not None


def trimmed(text: str, source: str) -> str:
    """The text without comment lines, a spreadsheet's empty rows, and fences around its data."""
    if len(text) > limits.FILE_BYTES:
        raise Refusal(f"{source} is past the limit of {limits.FILE_BYTES // 2**20} MB.")
    for start, what in _OTHER_FILES.items():
        if text.startswith(start):
            raise Refusal(f"{source} {what}.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = COLOURS.sub("", text.lstrip("\ufeff"))
    text = (_COMMENT.sub("", text) if "//" in text or "{" in text else text).rstrip(_BLANK_CELLS)
    if text.count("\n") >= MOST_LINES:
        raise Refusal(f"{source} is past the limit of {MOST_LINES:,} lines.")
    bare = _unfenced(text)
    return bare if bare != text and (is_sheet(bare) or is_json(bare)) else text


def _unfenced(text: str) -> str:
    return _FENCE.sub("", text).rstrip(_BLANK_CELLS) if "```" in text or "~~~" in text else text


def read_records(text: str, source: str, game: Game[object]) -> Reading:
    """Read any format but a sheet."""
    reading, read_by = Reading(source), game
    sheets, rest = Reading(source), text
    if game.importer.read_characters and not is_json(text):
        rest = game.importer.read_characters(text, sheets)
    # A sheet of labelled lines is often valid YAML too.
    has_a_pc = any(each.written.get("pc") and each.written.get("name") for each in sheets.records)
    if is_json(text):
        bestiaries.read_json(text, game, reading)
    elif not has_a_pc and bestiaries.read_yaml(text, game, reading):
        pass
    elif sheets.records:
        if rest.strip():  # tables of creatures, among the sheets
            reading = read_records(rest, source, game)
            sheets.records += reading.records
            sheets.notes += reading.notes
            sheets.ignored = reading.ignored
        return sheets
    elif (is_markdown := is_note(text)) or not tables.read_csv(_unfenced(text), game, reading):
        read_note(text, game, reading)
        reading.format = "Markdown" if is_markdown else "stat lines"
        if not reading.records and not game.importer.read_stat_lines:
            read_by = _read_stat_lines(numbered_lines(text), game, reading)
    if read_by is not game and any(not record.problem for record in reading.records):
        raise wrong_game(f"{source} is", read_by.name, game)
    game.importer.convert(reading)
    return reading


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
