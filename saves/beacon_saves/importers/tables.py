"""Tables with a creature to a row, and CSV with any usual separator."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from io import StringIO
from itertools import islice
from typing import NamedTuple

from beacon_engine.game import Game
from beacon_engine.games import every_game
from beacon_engine.importing.headings import is_not_ours
from beacon_engine.importing.reading import NoCreature, Reading
from beacon_engine.importing.text import numbered_lines, plain, tidy, tidy_value
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import fold, quoted

from . import columns

NO_CREATURES = "This table holds no creatures, and is left out."
_SEPARATORS = {",": "CSV", ";": "CSV", "\t": "TSV", "|": "CSV"}
_TITLE_LINES = 50  # how far down the header may be
_MOST_HEADINGS = 2_000
_MOST_CELLS = 2_000_000
_NOTHING = ("-", "--", "n/a", "na", "#n/a", "null")
_AS_TEXT = re.compile(r"""="(.*)"|'([+-]?[0-9].*)""")  # a spreadsheet's numbers
_WORD = re.compile(r"[^\W\d_]{2}")
_SENTENCE = re.compile(r"\b(?:[a-z]++ ){3}[a-z]")
_DIGITS = frozenset("0123456789")
_END = "\x00end"


class Row(NamedTuple):
    line: int
    cells: list[str]


def _cut(cell: str) -> str:
    return cell if len(cell) <= limits.NOTES else f"{cell[: limits.NOTES]}…"


def row_of(line: int, cells: Sequence[str]) -> Row:
    """Cells are cut one past each limit, so that what is too long is still refused."""
    if any(map(str.strip, cells[columns.MOST_COLUMNS :])):
        cells = [*cells[: columns.MOST_COLUMNS], "…"]
    kept = [_cut(cell.strip()) for cell in cells[: columns.MOST_COLUMNS + 1]]
    while kept and not kept[-1]:
        kept.pop()
    return Row(line, kept)


@lru_cache(maxsize=1024)
def value_of(cell: str) -> str:
    value = tidy_value(cell)
    if found := _AS_TEXT.fullmatch(value):
        value = found[1] or found[2] or ""
    return "" if value.lower() in _NOTHING else value


def _header_fit(cells: Sequence[str], game: Game[object]) -> int:
    """How many fields a row names, if it could be a header at all."""
    fields = columns.fields_among(cells, game)
    if sum(not _DIGITS.isdisjoint(cell) for cell in cells[: columns.MOST_COLUMNS]) > len(fields):
        return 0  # a stat line, whose keys with no value would pass for headings
    return len(fields) if len(fields) > 1 or ("name" in fields and len(cells) > 1) else 0


def _unmarked(name: str) -> str:
    """Spreadsheets that were made from notes keep their entities and wikilinks."""
    return plain(name) if "&" in name or "[[" in name else name


class HeadedTable:
    """A header, and the rows that follow it."""

    def __init__(self, header: Row, game: Game[object], reading: Reading) -> None:
        self.reading, self.lacks_name = reading, False
        self.headings = [tidy(cell) for cell in header.cells]
        try:
            self.fields = columns.match(self.headings, game)
        except Refusal as refusal:
            raise reading.fault(header.line, refusal) from refusal
        if not set(self.fields) - {"name", None}:
            problem = f"No column is a field of {game.title}. Try `{columns.example_header(game)}`."
            raise NoCreature(f"{reading.where(header.line)}: {problem}")
        if "name" not in self.fields:  # printed tables often leave it without a heading
            if self.fields[0] or is_not_ours(self.headings[0]):
                self.headings.insert(0, "")
                self.fields.insert(0, None)
                self.lacks_name = True
            elif self.headings[0]:
                reading.note(header.line, f"{quoted(self.headings[0])} is taken for the name.")
            self.fields[0] = "name"

    def add(self, row: Row, named: Callable[[str], str] = _unmarked) -> None:
        cells = [value_of(cell) for cell in row.cells]
        written = {}
        for place, (field, cell) in enumerate(zip(self.fields, cells, strict=False)):
            if field and cell:
                written[field] = cell
            elif not field and (cell or self.headings[place]):
                self.reading.ignored[self.headings[place] or f"column {place + 1}"] = None
        if any(cells):
            if "name" in written:
                printed, written["name"] = written["name"], named(written["name"])
                if printed != written["name"]:
                    self.reading.note_count(row.line, printed, written["name"])
            columns_of_row = zip(self.fields, self.headings, cells, strict=False)
            others = [(heading, cell) for field, heading, cell in columns_of_row if not field]
            problem = self._problem(row, cells, written)
            self.reading.add(row.line, written, problem, labelled=others)

    def _problem(self, row: Row, cells: list[str], written: dict[str, str]) -> str:
        if any(cells[len(self.fields) :]):
            return (
                f"It has {len(cells)} cells, and the header has {len(self.fields)}. "
                "A cell that holds a separator needs double quotes."
            )
        if self.lacks_name and (len(row.cells) < len(self.fields) or not _WORD.search(cells[0])):
            return "The table has no name column. Add one, headed `name`."
        if written.keys() == {"name"}:
            return "It has a name and no statistics."
        if fold(written.get("name", "")).rstrip(":") in ("total", "totals", "sum", "average"):
            return "It sums up the other rows."
        return ""


class Headers:
    """Opens the tables of one text. Matching a header is slow, so each is matched once."""

    def __init__(self, game: Game[object], reading: Reading) -> None:
        self.game, self.reading = game, reading
        self._opened: dict[tuple[str, ...], HeadedTable | None] = {}

    def open(self, header: Row) -> HeadedTable | None:
        key = tuple(header.cells)
        if key not in self._opened:
            if sum(map(len, self._opened)) > _MOST_HEADINGS:
                problem = f"That is past the limit of {_MOST_HEADINGS:,} headings in all."
                raise self.reading.fault(header.line, problem)
            self._opened[key] = None
            if _header_fit(header.cells, self.game) or self.is_another_games(header):
                self._opened[key] = HeadedTable(header, self.game, self.reading)
        return self._opened[key]

    def is_another_games(self, header: Row) -> bool:
        """A table that is plainly another game's is opened too, to be refused as such."""
        return len(header.cells) > 4 and any(
            _header_fit(header.cells, game) > 4 for game in every_game() if game is not self.game
        )


def check_cells(text: str, separator: str, reading: Reading) -> None:
    if text.count(separator) > _MOST_CELLS:
        raise Refusal(f"{reading.source} is past the limit of {_MOST_CELLS:,} cells.")


def _csv_rows(text: str, separator: str, first: int, above: int, reading: Reading) -> Iterator[Row]:
    edge = re.escape(separator)
    text = re.sub(
        rf"(?:^|(?<={edge})) *+[“„]([^“„”\n]*+)” *+(?={edge}|$)", r'"\1"', text, flags=re.M
    )
    lines = islice(StringIO(f"{text}\n{_END}"), first - 1, None)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), above + first
    try:
        for cells in reader:
            if cells and cells[-1].endswith(f"\n{_END}"):
                raise reading.fault(line, 'A quote (") opens here and never closes.')
            if any(cells) and cells != [_END]:
                yield row_of(line, cells)
            line = above + first + reader.line_num
    except csv.Error as error:
        most = f"the limit of {csv.field_size_limit():,} characters"
        raise reading.fault(line, f"A cell is past {most}. Is a quote left open?") from error


def _csv_header_fit(line: str, separator: str, game: Game[object]) -> int:
    """The same for a line of text, which may be a sentence that happens to list some labels."""
    if separator not in line:
        return 0
    cells = line[: 4 * limits.LINE].split(separator)
    fit = _header_fit(cells, game)
    if fit and "name" not in columns.fields_among(cells, game) and _SENTENCE.search(line):
        return fit if 3 * fit > 2 * len(cells) else 0
    return fit


def read_csv(text: str, game: Game[object], reading: Reading, above: int = 0) -> bool:
    """Read every table of creatures. Returns False if no line near the top is a header.

    `above` counts the lines of the file that come before this text.
    """
    best, first, separator = 0, 0, ""
    for number, line in islice(numbered_lines(text), _TITLE_LINES):
        for each in _SEPARATORS:
            fit = _csv_header_fit(line, each, game)
            # A title may happen to name a field, but a later table never displaces an earlier.
            if fit > best and best < 2:
                best, first, separator = fit, number, each
    if not best:
        return False
    check_cells(text, separator, reading)
    reading.format = _SEPARATORS[separator]
    rows = (row for row in _csv_rows(text, separator, first, above, reading) if row.cells)
    tables, table, before = Headers(game, reading), None, len(reading.records)
    for row in rows:
        if "\n" in row.cells[0] and row.cells[0].count(separator) > 1:
            raise reading.fault(row.line, 'A quote (") opens here and closes on another row.')
        if table is None or is_header(row, game):
            if (table := tables.open(row)) is None:
                reading.note(row.line, NO_CREATURES)
        else:
            table.add(row)
    return bool(len(reading.records) > before or table)


def is_header(row: Row, game: Game[object]) -> bool:
    """Whether a row is another header further down, as when two files were joined."""
    return not any(map(str.isdigit, row.cells)) and _header_fit(row.cells, game) > 1
