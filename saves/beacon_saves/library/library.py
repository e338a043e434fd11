"""Reading the GM's own creatures and homebrew: every sheet in the library's folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from beacon_engine.game import Game
from beacon_engine.games import DEFAULT_GAME, GAMES
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.patterns import regex
from beacon_engine.model.state import Homebrew
from beacon_engine.model.text import exact, fold, squash
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.rulebook import merged
from beacon_engine.rules.table import Table

from .. import disk, places

if TYPE_CHECKING:  # every encounter has a library, so what reads sheets is imported on first use
    from .sheets import Sheet

_HOMEBREW_TABLE = regex(r"(?im)^[ \t]*(?:\[(?!\[|\s*combatant|\s*option)|\w+(?:\.| *= *\{))")


class Location(NamedTuple):
    """Where a creature is written: its file, and its place among that sheet's entries."""

    path: Path
    sheet: "Sheet"
    place: int


def _signatures() -> dict[Path, disk.Signature]:
    found = sorted(places.library_folder().rglob("*.[tT][oO][mM][lL]"))
    return {path: disk.signature(path) for path in found if path.is_file() and path.name[0] != "."}


class Library:
    """One game's part of the library, read when it is needed.

    A file or an entry with a fault is left out, and named in `problems`.
    """

    def __init__(self, game: Game[object]) -> None:
        self.game = game
        self.problems: dict[Path, str] = {}
        self._read_as_of: dict[Path, disk.Signature] = {}
        self._sheets: dict[Path, Sheet | None] = {}

    def refresh(self) -> None:
        """Notice what has been edited or imported elsewhere since it was read."""
        if _signatures() != self._read_as_of:
            self.forget()

    def forget(self) -> None:
        """Drop all that was read, so that the files are read again."""
        for cached in ("_texts", "homebrew", "written_homebrew", "_locations", "creatures"):
            vars(self).pop(cached, None)
        self.problems, self._sheets = {}, {}

    def sheet(self, path: Path) -> "Sheet | None":
        """None if the file is missing, broken or another game's.

        A file that does not say its game goes by its name or its folder's.
        """
        from .sheets import Sheet

        if path not in self._sheets and path in self._texts:
            self._sheets[path] = None
            with self._noting(path):
                sheet = Sheet(self._texts[path], str(path))
                game = sheet.game or exact(path.stem, GAMES) or exact(path.parent.name, GAMES)
                if (game or DEFAULT_GAME) == self.game.name:
                    self._sheets[path] = sheet
        return self._sheets.get(path)

    @cached_property
    def homebrew(self) -> Homebrew:
        from .sound_homebrew import sound_homebrew

        homebrew: Homebrew = {}
        for path, sheet in self._homebrew_sheets():
            with self._noting(path):
                own, faults = sound_homebrew(self.game, sheet, homebrew, self._every_entry)
                homebrew = merged(homebrew, own)
                for fault in faults:
                    self._note(path, fault)
        return homebrew

    def defines(self, table: str, name: str) -> bool:
        """Whether a file has this homebrew entry, even one that is left out."""
        return name in self.written_homebrew.get(table, ())

    @cached_property
    def written_homebrew(self) -> Homebrew:
        """Every entry as it is written, faulty or not."""
        return merged(*self._homebrew_as_written())

    def holding(self, table: str, name: str) -> list[tuple[Path, "Sheet"]]:
        """The files that have this homebrew entry. The last one's counts."""
        found = []
        for path, sheet in self._homebrew_sheets():
            with suppress(Refusal):
                if name in sheet.homebrew(self.game).get(table, ()):
                    found.append((path, sheet))
        return found

    @cached_property
    def creatures(self) -> dict[str, Data]:
        from .sheets import name_of

        entries = (each.sheet.entries[each.place] for each in self._locations.values())
        return {name_of(entry): entry for entry in entries}

    def find(self, name: str) -> Location | None:
        return self._locations.get(squash(name))

    def where(self, name: str, field: str = "") -> str:
        """The file and line that hold a creature's field."""
        found = self.find(name)
        return found.sheet.where(found.place, field) if found else name

    def tried(
        self, entry: Data, homebrew: Homebrew | None = None, is_read: bool = False
    ) -> tuple[Table[object], Combatant[object]]:
        """The creature on a table of its own, with average rolls.

        Raises `Refusal` if the entry has no meaning. `is_read` is as for `Builder.add`.
        """
        from beacon_engine.history.building import Builder
        from beacon_engine.rules.rolls_and_choices import Averages

        builder = Builder(
            self.game, "", 0, homebrew=merged(self.homebrew, homebrew or {}), fresh=True
        )
        builder.table.inputs = Averages()
        builder.add({key: value for key, value in entry.items() if fold(key) != "count"}, is_read)
        return builder.table, next(iter(builder.table.combatants.values()))

    def check(self) -> list[str]:
        """Every fault, with its file and line."""
        faults = []
        for each in self._locations.values():
            try:
                self.tried(each.sheet.entries[each.place])
            except Refusal as refusal:
                faults.append(str(each.sheet.fault(refusal, each.place)))
        self.homebrew  # noqa: B018 - reading it notes its faults
        return [*self.problems.values(), *faults]

    @cached_property
    def _texts(self) -> dict[Path, str]:
        texts = {}
        self._read_as_of = _signatures()
        for path in self._read_as_of:
            with self._noting(path):
                texts[path] = disk.read_text(path)
        return texts

    @cached_property
    def _locations(self) -> dict[str, Location]:
        """By squashed name. Of two creatures with one name, the later counts."""
        from .sheets import name_of

        locations = {}
        for path in self._texts:
            if sheet := self.sheet(path):
                for place, entry in enumerate(sheet.entries):
                    if name := squash(name_of(entry)):
                        locations[name] = Location(path, sheet, place)
                    else:
                        self._note(path, sheet.fault("This combatant needs a name.", place))
        return locations

    def _homebrew_sheets(self) -> Iterator[tuple[Path, "Sheet"]]:
        # Every command needs the homebrew, so a bestiary that holds none is not parsed for it.
        for path, text in self._texts.items():
            if _HOMEBREW_TABLE.search(text) and (sheet := self.sheet(path)):
                yield path, sheet

    def _homebrew_as_written(self) -> Iterator[Homebrew]:
        for _, sheet in self._homebrew_sheets():
            with suppress(Refusal):
                yield sheet.homebrew(self.game)

    def _every_entry(self) -> Iterator[Data]:
        """The creatures and the homebrew entries, as written."""
        yield from self.creatures.values()
        for written in self._homebrew_as_written():
            for entries in written.values():
                yield from entries.values()

    def _note(self, path: Path, fault: Refusal) -> None:
        self.problems[path] = f"{self.problems.get(path, '')} {fault}".lstrip()

    @contextmanager
    def _noting(self, path: Path) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._note(path, refusal)
