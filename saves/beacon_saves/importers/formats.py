"""Telling a text's format from its content, and handing it to the right reader."""

import re

from attrs import evolve

from beacon_engine.game import Game
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal

from . import foundry, statlines, tables, wwn
from .columns import wrong_game
from .records import COLOURS, MOST_LINES, Reading, numbered_lines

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
    """Without code fences, comment lines, and the empty rows that a spreadsheet leaves."""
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
    """Any format but a sheet."""
    reading, only_for_wwn = Reading(source), True
    if foundry.is_json(text):
        foundry.read_actors(text, reading)
    elif tables.is_markdown(text):
        prose = tables.read_markdown(text, game, reading)
        only_for_wwn = not reading.records
        if only_for_wwn or game.name == wwn.GAME:
            statlines.read_stat_lines(prose, reading)
            reading.records.sort(key=lambda record: record.line)
    elif tables.read_csv(text, game, reading):
        only_for_wwn = False
    else:
        reading.format = "stat lines"
        statlines.read_stat_lines(numbered_lines(text), reading)
    if game.name == wwn.GAME:
        reading.records = [evolve(r, written=wwn.as_fields(r.written)) for r in reading.records]
    elif only_for_wwn and any(not record.problem for record in reading.records):
        raise wrong_game(f"{source} is", wwn.GAME, game)
    return reading
