"""All that one import read, checked by the game's own rules and ready for the library."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from attrs import Factory, define

from beacon_engine.history.building import blank_scope
from beacon_engine.importing.reading import NoCreature, Reading, Record, check_count
from beacon_engine.importing.text import tidy
from beacon_engine.language.declare import Field, Scope
from beacon_engine.language.fields import BadField, read_known_fields, read_name, sheet_fields
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.model.text import clean, counted, listing, quoted, squash
from beacon_engine.rules.rulebook import merged

from ..library.library import Library
from ..library.storing import Stored, store
from .columns import MOST_COLUMNS, example_header
from .finds import Find, hand_out
from .formats import is_sheet, read_records, trimmed
from .toml_sheets import read_sheet
from .yaml_blocks import lacks_only_its_key

_OF_AN_ENCOUNTER = ("count", "secret")
_ADD_THE_KEY = "To have its front matter read as one, add the line `statblock: true` there."


class Skipped(NamedTuple):
    where: str
    why: str


class NoneRead(Refusal):
    """A text whose every creature was skipped. They may yet be mended."""

    def __init__(self, finds: list[Find]) -> None:
        rest = "No creature there could be read."
        if finds[1:]:
            rest = f"None of the {len(finds):,} creatures there could be read."
        super().__init__(f"{finds[0].where}: {_why(finds[0])} {rest}")
        self.finds = finds


def _why(find: Find) -> str:
    return clean(f"{quoted(find.name)}: {find.problem}") if find.name else find.problem


def as_kept(fields: Data) -> Data:
    """Checked fields as the library holds them."""
    creature = {name: value for name, value in fields.items() if name not in _OF_AN_ENCOUNTER}
    return creature | {"name": read_name(normalize("NFC", tidy(creature["name"])))}


@define(slots=False)
class ImportResult:
    library: Library
    creatures: list[Data] = Factory(list)  # all that was read, repeats included
    skipped: list[Skipped] = Factory(list)  # a file that gave nothing is one entry
    summaries: list[str] = Factory(list)  # one for each source
    notes: list[str] = Factory(list)  # what was converted, assumed or left out
    ignored: dict[str, None] = Factory(dict)
    homebrew: Homebrew = Factory(dict)
    passed_over: list[str] = Factory(list)  # files in folders that hold no creature
    finds: list[Find] = Factory(list)  # what was read and what was skipped, each with its notes
    other_notes: list[str] = Factory(list)  # those that are about no one find
    shapes: set[str] = Factory(set)  # how the creatures were laid out
    _first: dict[str, Data] = Factory(dict)

    @property
    def distinct(self) -> list[Data]:
        """The creatures, keeping only the first of each name."""
        return list(self._first.values())

    def store(self, replace: bool = False, dry_run: bool = False) -> Stored:
        return store(self.library, self.distinct, replace, self.homebrew, dry_run)

    def remarks(self) -> list[str]:
        """Notes on the import as a whole, such as the columns that were ignored."""
        new = self._first.keys() - map(squash, self.library.creatures)
        shipped = (squash(creature["name"]) for creature in self.library.game.rules.creatures())
        hidden = [self._first[key]["name"] for key in shipped if key in new]
        said = (
            ("Columns ignored", listing(self.ignored, "and", MOST_COLUMNS)),
            ("Used in place of the built-in creatures", listing(hidden, "and", 6)),
        )
        return [f"{what}: {names}." for what, names in said if names]

    def advice(self) -> str:
        return (
            f"Give a table with rows under a header such as `{example_header(self.library.game)}`, "
            "a sheet, stat blocks or Foundry VTT actors."
        )

    def take(
        self, source: str, text: str, progress: Callable[[float], object] = lambda part: None
    ) -> None:
        """Read one text, telling `progress` what part is done. A refusal changes nothing."""
        source = clean(source)
        text = trimmed(text, source)
        if is_sheet(text):
            reading = Reading(source, "a sheet")
            finds = self._sheet(text, reading)
        else:
            reading, finds = read_records(text, source, self.library.game), []
            for record in reading.records:
                progress(len(finds) / len(reading.records))
                finds.append(self._checked(record, reading))
        if not finds:
            advice = _ADD_THE_KEY if lacks_only_its_key(text, self.library.game) else self.advice()
            raise NoCreature(f"{source} holds no creature. {advice}")
        others = hand_out(reading.notes, finds, source)
        if not (read := sum(not find.problem for find in finds)):
            raise NoneRead(finds)
        self.notes += reading.notes
        self.other_notes += others
        self.ignored |= reading.ignored
        self.shapes |= {record.shape for record in reading.records}
        for find in finds:
            self._keep(find)
        self.summaries.append(f"{source} ({reading.format}): {counted(read, 'creature')}.")

    def skip_file(self, source: str, refusal: Refusal) -> None:
        where = source = clean(source)
        why = clean(str(refusal))
        if placed := why.startswith(source) and re.match(r"(, [^:]*)?: ", why[len(source) :]):
            where, why = source + (placed[1] or ""), why[len(source) + placed.end() :]
        elif why.startswith(f"{source} "):
            why = f"It{why.removeprefix(source)}"
        self.skipped.append(Skipped(where, why))
        self.finds += refusal.finds if isinstance(refusal, NoneRead) else [Find(where, {}, why)]

    def check_size(self) -> None:
        check_count(len(self.finds), "All that")

    @cached_property
    def scope(self) -> Scope:
        return blank_scope(self.library.game, self.library.homebrew)

    @cached_property
    def _fields(self) -> dict[str, Field]:
        return {field.name: field for field in sheet_fields(self.library.game)}

    def _keep(self, find: Find) -> None:
        self.finds.append(find)
        if find.problem:
            self.skipped.append(Skipped(find.where, _why(find)))
            return
        self.creatures.append(find.fields)
        if self._first.setdefault(squash(find.name), find.fields) != find.fields:
            find.notes.append(f"A second, different {find.name} is left out.")
            self.notes.append(f"{find.where}: {find.notes[-1]}")

    def _sheet(self, text: str, reading: Reading) -> list[Find]:
        source = reading.source
        creatures, homebrew = read_sheet(text, source, self.library, reading.notes.append)
        finds = [Find(source, as_kept(creature)) for creature in creatures]
        held = merged(self.homebrew, self.library.homebrew)
        for table, entries in homebrew.items():
            for name, entry in entries.items():
                if held.get(table, {}).get(name, entry) != entry:
                    reading.notes.append(f"{source}: There is another {table} {name}, which stays.")
        if finds:
            self.homebrew = merged(homebrew, self.homebrew)
        return finds

    def _read(self, record: Record, reading: Reading) -> Data:
        """A value that the game cannot take is left out, unless it is a slip in a table."""
        written, loose = dict(record.written), self.library.game.importer.loose
        while True:
            try:
                return read_known_fields(written, self._fields, self.scope)
            except BadField as bad:
                may_go = bad.field in loose or (record.shape != "row" and bad.field != "name")
                if not may_go or bad.field not in written:
                    raise
                del written[bad.field]
                reading.note(record.line, clean(f"{written['name']}: {bad} It is left out."))

    def _checked(self, record: Record, reading: Reading) -> Find:
        where = reading.where(record.line)
        try:
            if record.problem:
                raise Refusal(record.problem)
            if not record.written.get("name"):
                raise Refusal("It has no name.")
            fields = self._read(record, reading)
            table, _ = self.library.tried(fields, is_read=True)
            creature = as_kept({key: fields[key] for key in self._fields if key in fields})
        except Refusal as refusal:
            return Find(where, record.written, clean(str(refusal)), printed=record.labelled)
        for warning in table.warnings:
            reading.note(record.line, warning)
        return Find(where, creature, printed=record.labelled)


def gather(library: Library, texts: Iterable[tuple[str, str]]) -> ImportResult:
    """Read texts, each with the name of its source. Nothing is stored until `store` is called."""
    result = ImportResult(library)
    for source, text in texts:
        result.take(source, text)
        result.check_size()
    return result
