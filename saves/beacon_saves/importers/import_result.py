"""All that one import read, checked by the game's own rules and ready for the library."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

from attrs import Factory, define

from beacon_engine.history.building import blank_scope
from beacon_engine.importing.reading import NoCreature, Reading, check_count
from beacon_engine.importing.text import tidy
from beacon_engine.language.declare import Scope
from beacon_engine.language.fields import BadField, read_fields, read_name, sheet_fields
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.model.text import clean, counted, listing, quoted, squash
from beacon_engine.rules.rulebook import merged

from ..library.library import Library
from ..library.storing import Stored, store
from .columns import MOST_COLUMNS, example_header
from .formats import is_sheet, read_records, trimmed
from .toml_sheets import read_sheet

_OF_AN_ENCOUNTER = ("count", "secret")


class Skipped(NamedTuple):
    where: str
    why: str


@define
class ImportResult:
    library: Library
    creatures: list[Data] = Factory(list)  # all that was read, repeats included
    skipped: list[Skipped] = Factory(list)
    summaries: list[str] = Factory(list)  # one for each source
    notes: list[str] = Factory(list)  # what was left out of creatures that were read
    ignored: dict[str, None] = Factory(dict)
    homebrew: Homebrew = Factory(dict)
    passed_over: list[str] = Factory(list)  # files in folders that hold no creature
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

    def _keep(self, fields: Data, where: str) -> None:
        creature = {name: value for name, value in fields.items() if name not in _OF_AN_ENCOUNTER}
        creature["name"] = name = read_name(normalize("NFC", tidy(creature["name"])))
        self.creatures.append(creature)
        if self._first.setdefault(squash(name), creature) != creature:
            self.notes.append(f"{where}: A second, different {name} is left out.")

    def _take_sheet(self, text: str, source: str) -> str:
        creatures, homebrew = read_sheet(text, source, self.library, self.notes.append)
        for creature in creatures:
            self._keep(creature, source)
        held = merged(self.homebrew, self.library.homebrew)
        for table, entries in homebrew.items():
            for name, entry in entries.items():
                if held.get(table, {}).get(name, entry) != entry:
                    self.notes.append(f"{source}: There is another {table} {name}, which stays.")
        self.homebrew = merged(homebrew, self.homebrew)
        return "a sheet"

    def _read(self, written: Data, scope: Scope, where: str) -> Data:
        while True:
            try:
                return read_fields(written, sheet_fields(scope.game), scope)
            except BadField as bad:
                if bad.field not in self.library.game.importer.loose or bad.field not in written:
                    raise
                del written[bad.field]
                self.notes.append(clean(f"{where}: {bad} It is left out."))

    def _take_records(self, reading: Reading) -> str:
        game = self.library.game
        scope, known = blank_scope(game, self.library.homebrew), sheet_fields(game)
        order = [field.name for field in known]
        for record in reading.records:
            where, name = reading.where(record.line), record.written.get("name")
            try:
                if record.problem:
                    raise Refusal(record.problem)
                if not name:
                    raise Refusal("It has no name.")
                fields = self._read(dict(record.written), scope, where)
                table, _ = self.library.tried(fields)
                self.notes += [f"{where}: {warning}" for warning in table.warnings]
                self._keep({key: fields[key] for key in order if key in fields}, where)
            except Refusal as refusal:
                why = f"{quoted(name)}: {refusal}" if name else str(refusal)
                self.skipped.append(Skipped(where, clean(why)))
        self.ignored |= reading.ignored
        self.notes += reading.notes
        return reading.format

    def take(self, source: str, text: str, folder: str = "") -> None:
        """Read one text. A refusal leaves the result as it was."""
        source = clean(source)
        read, skipped, noted = len(self.creatures), len(self.skipped), len(self.notes)
        ignored = dict(self.ignored)
        try:
            text = trimmed(text, source)
            if is_sheet(text):
                kind = self._take_sheet(text, source)
            else:
                kind = self._take_records(read_records(text, source, self.library.game))
            if len(self.creatures) == read:
                raise self._nothing_in(source, self.skipped[skipped:])
        except Refusal:
            del self.creatures[read:], self.skipped[skipped:], self.notes[noted:]
            self.ignored = ignored
            raise
        self.summaries.append(
            f"{source} ({kind}): {counted(len(self.creatures) - read, 'creature')}."
        )

    def skip_file(self, source: str, refusal: Refusal) -> None:
        source, why = clean(source), clean(str(refusal))
        where = source
        if placed := re.match(rf"({re.escape(source)}(?:, [^:]*)?): ", why):
            where, why = placed[1], why[placed.end() :]
        elif why.startswith(f"{source} "):
            why = f"It{why.removeprefix(source)}"
        self.skipped.append(Skipped(where, why))

    def check_size(self) -> None:
        check_count(len(self.creatures) + len(self.skipped), "All that")

    def advice(self) -> str:
        return (
            f"Give a table with rows under a header such as `{example_header(self.library.game)}`, "
            "a sheet, stat blocks or Foundry VTT actors."
        )

    def _nothing_in(self, source: str, skipped: list[Skipped]) -> Refusal:
        if skipped:
            return Refusal(f"{skipped[0].where}: {skipped[0].why} No creature there could be read.")
        return NoCreature(f"{source} holds no creature. {self.advice()}")


def gather(library: Library, texts: Iterable[tuple[str, str]]) -> ImportResult:
    """Read texts, each with the name of its source. Nothing is stored until `store` is called."""
    result = ImportResult(library)
    for source, text in texts:
        result.take(source, text)
        result.check_size()
    return result
