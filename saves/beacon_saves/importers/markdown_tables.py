"""Markdown tables: a creature to a row, to a column, or to a whole grid of labels and values."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from beacon_engine.game import Game
from beacon_engine.importing.reading import NoCreature, Reading
from beacon_engine.importing.text import clean_name, plain
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal

from . import columns
from .note_parts import Line, Table
from .tables import Headers, Row, is_header, row_of, value_of

Pairs: TypeAlias = list[tuple[str, str]]

_CELL = re.compile(r"((?:\\.|\[\[[^\[\]]*+\]\]|[^|])*+)(?:\||$)")  # a wikilink may hold a bar
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_LABEL_AND_VALUE = re.compile(r"([^\W\d][^\d:+]{0,30}+(?:(?<=THAC)0)?):? ?(.+)", re.IGNORECASE)
_LABEL_HEADING = re.compile(
    r"(?:stats?|statistics?|attributes?|field|property|key)?", re.IGNORECASE
)
_VALUE_HEADING = re.compile(r"(?:values?|scores?|stats?|details?|info|ratings?)?", re.IGNORECASE)
_STAT_LINE = re.compile(r"\b(?:AC|HD|HP)\W{0,4}+\d", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{2}")
_FIGURE = re.compile(r"[\W_]{0,3}d?[0-9½]", re.IGNORECASE)
_DIGIT = re.compile("[0-9]")


class Block(NamedTuple):
    """One creature's labels and values, with its name if the table gives it."""

    name: str
    labelled: Pairs
    printed_name: str = ""


class Found(NamedTuple):
    """What a table holds beside rows of creatures, which go straight into the reading."""

    blocks: Sequence[Block] = ()
    stat_lines: Sequence[Line] = ()
    has_rows: bool = False
    some_stats: Sequence[tuple[str, str]] = ()
    """Too few for a creature, unless the table before or after has the rest."""


def cells_of(line: Line) -> Row:
    text = line.text.strip().removeprefix("|")
    if "\\" in text or "[[" in text:
        cells = [cell[1] for cell in islice(_CELL.finditer(text), columns.MOST_COLUMNS + 2)]
    else:
        cells = text.split("|", columns.MOST_COLUMNS + 1)
    return row_of(line.line, [_shown(cell[: 2 * limits.NOTES]) for cell in cells])


def _shown(cell: str) -> str:
    """The lines of a cell become a list, unless they have their own marks between them."""
    if "<" not in cell:
        return plain(cell)
    shown = ""
    for part in filter(None, map(plain, _BREAK.split(cell))):
        is_list = bool(_DIGIT.search(shown[-20:])) and shown[-1] not in ",;:/+" and part[0] != "("
        shown += (", " if is_list else " ") + part
    return shown.lstrip()


class MarkdownTables:
    """Reads the tables of one note."""

    def __init__(self, game: Game[object], reading: Reading) -> None:
        self.game, self.reading = game, reading
        self.headers = Headers(game, reading)

    def field(self, label: str) -> str | None:
        if not label or len(label) > limits.NAME:
            return None
        return self.game.importer.field_of(label) or columns.field_for(label, self.game)

    def read(self, table: Table) -> Found:
        rows = [cells_of(line) for line in table.rows]
        if not rows:
            return Found()
        header = rows[0]
        if blocks := self._blocks(rows):
            return Found(blocks)
        if self._heads_creatures(header) and self._read_rows(rows):
            return Found(has_rows=True)
        if stat_lines := [line for row in rows if (line := _stat_line(row))]:
            return Found(stat_lines=stat_lines)
        return Found(some_stats=self._some_stats(rows))

    def fields_in(self, pairs: Iterable[tuple[str, str]]) -> set[str]:
        """The statistics that are given. A glossary has the same labels, but no figures."""
        known = [(field, text) for label, text in pairs if text and (field := self.field(label))]
        has_figures = any(_FIGURE.match(text) for _, text in known)
        return {field for field, _ in known} - {"notes", "other"} if has_figures else set()

    def _some_stats(self, rows: list[Row]) -> Pairs:
        grid = [row.cells for row in rows[: columns.MOST_COLUMNS] if row.cells]
        laid_out = (self._block("", pairs).labelled for pairs in self._layouts(grid))
        return next((pairs for pairs in laid_out if self.fields_in(pairs)), [])

    def _layouts(self, grid: list[list[str]]) -> Iterator[Pairs]:
        for lay_out in (self._label_rows, self._side_by_side, self._pairs_in_cells):
            yield lay_out(grid) if grid else []

    def _are_stats(self, labels: Sequence[str]) -> bool:
        fields = set(map(self.field, labels[: columns.MOST_COLUMNS]))
        return columns.make_a_creature(fields, self.game)

    def _heads_creatures(self, header: Row) -> bool:
        fields = columns.fields_among(header.cells, self.game)
        return (
            "name" in fields
            or self._are_stats(header.cells)
            or (len(fields) > 1 and not columns.has_armor_class(self.game))
            or self.headers.is_another_games(header)
        )

    def _read_rows(self, rows: list[Row]) -> bool:
        """A header at fault costs its own table, and not the rest of the note."""
        table, opened = None, False
        for row in rows:
            if row is rows[0] or is_header(row, self.game):
                try:
                    table = self.headers.open(row)
                except NoCreature:
                    table = None
                except Refusal as refusal:
                    table, opened = None, True
                    why = str(refusal).removeprefix(f"{self.reading.where(row.line)}: ")
                    self.reading.add(row.line, {}, why)
                opened = opened or table is not None
            elif table:
                table.add(row, clean_name)
        return opened

    def _blocks(self, rows: list[Row]) -> list[Block]:
        """The creatures of a table that does not give one to a row."""
        if len(rows) > columns.MOST_COLUMNS:
            return []
        grid = [row.cells for row in rows if row.cells]
        if not grid:
            return []
        title = ""
        if len(grid) > 1 and len(grid[0]) == 1 and not self._pairs_in_cells(grid[:1]):
            title, grid = ("", grid) if self.field(grid[0][0]) else (grid[0][0], grid[1:])
        if blocks := self._by_column(grid):
            return blocks
        if not title and self._is_title(grid[0]):
            title = _title(grid[0])
        for pairs in self._layouts(grid):
            if columns.make_a_creature(self.fields_in(pairs), self.game):
                return [self._block(title, pairs)]
        return []

    def _is_title(self, cells: list[str]) -> bool:
        if len(cells) != 2:
            return False
        is_generic = _LABEL_HEADING.fullmatch(cells[0]) and _VALUE_HEADING.fullmatch(cells[1])
        return bool(is_generic) or not any(map(self.field, cells))

    def _block(self, title: str, pairs: Pairs) -> Block:
        given = [(label.rstrip(":. "), value) for label, value in pairs if value]
        name = next((value for label, value in given if self.field(label) == "name"), title)
        return Block(clean_name(name), given, name)

    def _by_column(self, grid: list[list[str]]) -> list[Block]:
        """Labels down the side and several creatures across, as when kinds are compared."""
        if len(grid[0]) < 3 or not self._are_stats([row[0] for row in grid]):
            return []
        if any(self.field(cell) for row in grid for cell in row[2:] if not _DIGIT.search(cell)):
            return []
        names, *body = grid
        if self.field(names[0]) not in (None, "name", "other"):
            return []
        # A value that is printed once, across the columns, is every creature's.
        blocks = (
            self._block(name, [(row[0], _spanning(row, place)) for row in body])
            for place, name in enumerate(names[1:], 1)
        )
        return [block for block in blocks if block.name and self.fields_in(block.labelled)]

    def _label_rows(self, grid: list[list[str]]) -> Pairs:
        """Rows of labels, each with one row of values under it."""
        heads, values = grid[::2], grid[1::2]
        if len(heads) != len(values) or not all(map(self._is_labels, heads)):
            return []
        if len(heads) == 1 and not self._is_nameless(heads[0], values[0]):
            return []
        if any(self.field(head[0]) == "name" for head in heads[1:]):
            return []  # tables that were joined
        if len(heads) > 1 and heads[0] == heads[1]:
            return []
        rows = zip(heads, values, strict=True)
        return [pair for row in rows for pair in zip(*row, strict=False)]

    def _is_labels(self, cells: list[str]) -> bool:
        words = [cell for cell in cells if cell]
        known = sum(1 for cell in words if self.field(cell))
        return 2 * known >= len(words) and all(
            self.field(cell) or not _DIGIT.search(cell) for cell in words
        )

    def _is_nameless(self, head: list[str], values: list[str]) -> bool:
        """Whether a lone row has no name, neither under a heading nor in a cell before them."""
        if len(values) > len(head) or "name" in map(self.field, head):
            return False
        return bool(self.field(head[0])) or not _WORD.search(values[0])

    def _side_by_side(self, grid: list[list[str]]) -> Pairs:
        """A label and then its value, once or more to a row."""
        top = grid[0]
        if columns.fields_among(top[1::2], self.game) and not any(map(_FIGURE.match, top)):
            return []  # a header
        rows = grid[1:] if self._is_title(top) else grid
        pairs = (zip(row[::2], row[1::2], strict=False) for row in rows)
        return [pair for row in pairs for pair in row if pair[0]]

    def _pairs_in_cells(self, grid: list[list[str]]) -> Pairs:
        """Cells such as `**AC** 13`. A label that comes twice tells of several creatures."""
        cells = (_LABEL_AND_VALUE.fullmatch(cell) for row in grid for cell in row)
        pairs = [(found[1].strip(), found[2]) for found in cells if found]
        fields = [field for label, _ in pairs if (field := self.field(label))]
        if not fields or any(fields.count(field) > 1 for field in ("ac", "hd", "hp")):
            return []
        return pairs


def _title(cells: list[str]) -> str:
    """The name in a header such as `Stat | Goblin`; `Stat | Value` gives none."""
    label, value = cells
    named = _LABEL_HEADING.fullmatch(label) and not _VALUE_HEADING.fullmatch(value)
    return value if named and _WORD.search(value) else ""


def _spanning(row: list[str], place: int) -> str:
    if len(row) == 2:
        return row[1]
    return row[place] if place < len(row) else ""


def _stat_line(row: Row) -> Line | None:
    """A whole stat line in one cell, as tables of random encounters have."""
    for place, cell in enumerate(row.cells):
        if len(_STAT_LINE.findall(cell)) > 1:
            before = value_of(row.cells[place - 1]) if place else ""
            is_name = _WORD.search(before) and _STAT_LINE.match(cell)
            return Line(row.line, f"{before}: {cell}" if is_name else cell)
    return None
