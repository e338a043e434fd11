"""Reading a note: its front matter, fences, tables and stat blocks, in the order they come."""

import re
from bisect import bisect_right
from pathlib import PurePath
from typing import NamedTuple

from attrs import evolve

from beacon_engine.game import Game
from beacon_engine.importing.reading import NoCreature, Reading, Record
from beacon_engine.importing.text import clean_name
from beacon_engine.model import limits
from beacon_engine.model.text import squash

from . import columns, tables
from .markdown_tables import Block, MarkdownTables
from .note_parts import FRONT_MATTER, Fence, Heading, Line, Table, is_statblock, split_note
from .note_prose import with_prose
from .unused_prose import note_unused_prose
from .yaml_blocks import read_yaml_block

_SHORT_LINE = 60
_NO_NAME = re.compile(r"[.!?,;]$|: |^[^\w\[{]*+$")
_PART_OF_AN_ENTRY = re.compile(
    r"(?:(?:combat |game )?stat(?:istic)?s?(?: ?blocks?)?|combat|description|(?:special )?abilities"
    r"|traits|actions|attacks|tactics|notes|lore):?",
    re.IGNORECASE,
)
_NAME = re.compile(r"""^name:[ \t"']*+([^\n]*[^\s"'])""", re.IGNORECASE | re.MULTILINE)
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile("[0-9]")


def read_note(
    text: str,
    game: Game[object],
    reading: Reading,
) -> None:
    """Add every creature of a note, or of plain text, to the reading."""
    tables.check_cells(text, "|", reading)
    note = _Note(game, reading)
    for part in split_note(text):
        match part:
            case Line():
                note.take_line(part)
            case Heading():
                note.take_heading(part)
            case Fence():
                note.take_fence(part)
            case Table():
                note.take_table(part)
    if game.importer.read_stat_lines and any(_DIGIT.search(line.text) for line in note.lines):
        game.importer.read_stat_lines(note.loose_lines(), reading)
    note.close()


class _Grid(NamedTuple):
    line: int
    block: Block
    fields: set[str]


class _Note:
    def __init__(self, game: Game[object], reading: Reading) -> None:
        self.game, self.reading = game, reading
        self.tables = MarkdownTables(game, reading)
        self.lines: list[Line] = []  # all but tables and data
        self.entries: list[Heading] = []  # the headings that may name a creature
        self.above: Line | None = None  # the line just read, if nothing has come since
        self.follows_heading = False
        self.laid_out: set[int] = set()  # the lines of creatures that take prose from around them
        self.name_lines: set[int] = set()
        self.other_tables: list[int] = []
        self.front: Record | None = None
        self.front_name = ""
        self.grid: _Grid | None = None  # the next table may add to it

    def take_line(self, line: Line) -> None:
        if _LETTER.search(line.text):
            under = self.lines[-1].line if self.lines else 0
            self.follows_heading = bool(self.entries) and self.entries[-1].line == under
            self.above = line
        self.lines.append(line)

    def take_heading(self, heading: Heading) -> None:
        """A heading such as `Stats` names no creature, and leaves the one above in force."""
        self.above, name = None, clean_name(heading.text)
        if name and not _PART_OF_AN_ENTRY.fullmatch(name):
            self._close_grid()
            self.entries.append(heading._replace(text=name))
            self.lines.append(Line(heading.line, f"{'#' * heading.level} {heading.text}"))

    def take_fence(self, fence: Fence) -> None:
        self._close_grid()
        reading, first = self.reading, len(self.reading.records)
        if fence.language in ("csv", "tsv"):
            self._take_csv(fence)
        elif fence.language != FRONT_MATTER:
            read_yaml_block(fence.text, fence.line, "fence", self.game, reading)
            if fence.language != "statblock":  # plain YAML is as often about something else
                reading.records[first:] = filter(self._has_stats, reading.records[first:])
            if self.front and squash(self._own_name()) in squash(fence.text):  # it shows that one
                reading.records[first:] = filter(self._has_stats, reading.records[first:])
            self._name_from(first)
        elif is_statblock(fence.text):
            read_yaml_block(fence.text, fence.line, "front matter", self.game, reading)
            if len(reading.records) == first + 1:
                self.front = reading.records.pop()
            self.front_name = clean_name(found[1]) if (found := _NAME.search(fence.text)) else ""
        self.above = None

    def _take_csv(self, fence: Fence) -> None:
        try:
            tables.read_csv(fence.text, self.game, self.reading, fence.line)
        except NoCreature:
            self.other_tables.append(fence.line)

    def take_table(self, table: Table) -> None:
        found = self.tables.read(table)
        self.lines += found.stat_lines
        if len(found.blocks) > 1:
            self._close_grid()
            for block in found.blocks:
                self._add_block(table.line, block)
        elif found.blocks or found.some_stats:
            self._take_grid(table.line, *found.blocks or [Block("", list(found.some_stats))])
        else:
            self._close_grid()
            if not any(found):
                self.other_tables.append(table.line)
        self.above = None

    def _take_grid(self, line: int, block: Block) -> None:
        """One creature's statistics may be spread over several small tables in a row."""
        fields = self.tables.fields_in(block.labelled)
        if self.grid and not (block.name or self.above or fields & self.grid.fields):
            self.grid.block.labelled.extend(block.labelled)
            self.grid.fields.update(fields)
        else:
            self._close_grid()
            if not block.name:
                above = self.above or (self.lines[-1] if self.lines else Line(0, ""))
                block = Block(self._name_above(), block.labelled, above.text)
            self.grid = _Grid(line, block, fields)

    def _close_grid(self) -> None:
        if self.grid and columns.make_a_creature(self.grid.fields, self.game):
            self._add_block(self.grid.line, self.grid.block)
        elif self.grid:
            self.other_tables.append(self.grid.line)
        self.grid = None

    def _add_block(self, line: int, block: Block) -> None:
        written = {"name": block.name}
        if not self.game.importer.labels:  # a game that has labels matches them itself
            for label, text in block.labelled:
                field, value = columns.field_for(label, self.game), tables.value_of(text)
                if field and value:
                    written.setdefault(field, value)
                elif not field:
                    self.reading.ignored[label] = None
        self.laid_out.add(line)
        self.reading.note_count(line, block.printed_name, block.name)
        self.reading.add(line, written, shape="block", labelled=block.labelled)

    def _name_from(self, first: int) -> None:
        """Name the nameless among the latest records, from what stands above them."""
        records = self.reading.records
        for place, record in enumerate(records[first:], first):
            self.laid_out.add(record.line)
            if not record.written.get("name") and (name := self._name_above()):
                records[place] = _named(record, name)

    def _name_above(self) -> str:
        if self.above and len(self.above.text) <= limits.NAME:
            text, name = self.above.text.strip(), clean_name(self.above.text).rstrip(":")
            # Right under a heading, a short line says what kind of creature it is.
            stands_out = text.startswith(("**", "__")) or not self.follows_heading
            is_short = 0 < len(name) <= _SHORT_LINE and not _NO_NAME.search(name)
            if stands_out and is_short and not _PART_OF_AN_ENTRY.fullmatch(name):
                self.name_lines.add(self.above.line)
                return name
        return self.entries[-1].text if self.entries else ""

    def _has_stats(self, record: Record) -> bool:
        fields = {*record.written, *(self.tables.field(label) for label, _ in record.labelled)}
        return not record.problem and columns.make_a_creature(fields, self.game)

    def _file_name(self) -> str:
        """A paste has no name of its own, and no suffix."""
        path = PurePath(self.reading.source)
        return clean_name(path.stem.replace("_", " ")) if path.suffix else ""

    def _own_name(self) -> str:
        """The name of the creature that the whole note is about."""
        named = self.front.written.get("name") if self.front else self.front_name
        return named or self._file_name()

    def loose_lines(self) -> list[Line]:
        """The text that may hold stat lines. The heading of a laid-out creature ends any entry."""
        self._close_grid()
        starts = [heading.line for heading in self.entries]
        taken = {starts[at - 1] for line in self.laid_out if (at := bisect_right(starts, line))}
        return [
            Line(line.line, f"# {line.text.lstrip('# ')}") if line.line in taken else line
            for line in self.lines
        ]

    def close(self) -> None:
        self._close_grid()
        records = sorted(self.reading.records, key=lambda record: record.line)
        for place, record in enumerate(records):
            is_nameless = record.shape != "row" and not record.written.get("name")
            if is_nameless and (name := self._own_name()):
                records[place] = _named(record, name)
        if self.front:
            records = self._with_front_matter(self.front, records)
        lines = [line for line in self.lines if line.line not in self.name_lines]
        self.reading.records = with_prose(records, self.laid_out, lines, self.entries)
        note_unused_prose(self.reading, lines, self.entries)
        for line in self.other_tables if records else ():
            self.reading.note(line, tables.NO_CREATURES)

    def _with_front_matter(self, front: Record, records: list[Record]) -> list[Record]:
        """A creature that the body gives again is one creature, and the first value wins."""
        title = self.entries[0].text if self.entries else ""
        name = self._own_name() or title
        own = {squash(name), *(() if front.written.get("name") else (squash(title),))}
        front = _named(front, name)
        self.laid_out.add(front.line)
        for place, record in enumerate(records):
            if squash(record.written.get("name", "")) in own and not record.problem:
                self._note_differences(front, record)
                both = evolve(
                    record,
                    line=front.line,
                    written=record.written | front.written,
                    labelled=front.labelled + record.labelled,
                    prose="\n".join(dict.fromkeys(filter(None, (front.prose, record.prose)))),
                    shape=front.shape,
                )
                self.name_lines.add(record.line)
                return [both, *records[:place], *records[place + 1 :]]
        if records and not self._has_stats(front):
            return records  # it only marks the note as one with stat blocks
        return [front, *records]

    def _note_differences(self, front: Record, again: Record) -> None:
        first, second = (
            {self.tables.field(label): text for label, text in reversed(record.labelled)}
            for record in (front, again)
        )
        differing = [
            field
            for field, text in first.items()
            if field and field not in ("name", "notes", "other") and second.get(field, text) != text
        ]
        if differing:
            fields = ", ".join(f"`{field}`" for field in reversed(differing))
            said = f"{front.written['name']} is given twice. The front matter's {fields} is kept."
            self.reading.note(again.line, said)


def _named(record: Record, name: str) -> Record:
    return evolve(record, written=record.written | {"name": name})
