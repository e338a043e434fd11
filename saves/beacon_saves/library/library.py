"""The GM's own creatures and homebrew: every sheet in the library's folder."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from beacon_engine.game import Game
from beacon_engine.games import DEFAULT_GAME, GAMES
from beacon_engine.history.building import Builder, fields_of
from beacon_engine.language.targets import stem_and_number
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.model.text import exact, listing, squash
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.rulebook import merged, named_in
from beacon_engine.rules.table import Table

from .. import disk, places
from .sheet_writing import entry_text, homebrew_text, revised
from .sheets import Sheet, name_of, parse_toml

_HOMEBREW_TABLE = re.compile(r"(?im)^[ \t]*(?:\[(?!\[|\s*combatant|\s*option)|\w+(?:\.| *= *\{))")


class Shelved(NamedTuple):
    path: Path
    sheet: Sheet
    place: int


class Stored(NamedTuple):
    """The names of creatures, by what became of them."""

    added: list[str]
    replaced: list[str]
    unchanged: list[str]  # the same entry was there
    clashing: list[str]  # another entry was there, and still is

    def lines(self) -> list[str]:
        what = ("Added to the library", "Replaced", "Already there", "Left as the library has it")
        return [
            f"{said}: {listing(names, 'and')}."
            for said, names in zip(what, self, strict=True)
            if names
        ]


def _files() -> dict[Path, tuple[int, ...]]:
    found = sorted(places.library_folder().rglob("*.[tT][oO][mM][lL]"))
    return {path: disk.signature(path) for path in found if path.is_file() and path.name[0] != "."}


class Library:
    """One game's share, read when needed. A broken file is left out, and named in `problems`."""

    def __init__(self, game: Game[object]) -> None:
        self.game = game
        self._read_as_of: dict[Path, tuple[int, ...]] = {}
        self.problems: dict[Path, str] = {}
        self._sheets: dict[Path, Sheet | None] = {}

    @cached_property
    def _texts(self) -> dict[Path, str]:
        texts = {}
        self._read_as_of = _files()
        for path in self._read_as_of:
            with self._noting(path):
                texts[path] = disk.read_text(path)
        return texts

    def refresh(self) -> None:
        """Notice what has been edited or imported elsewhere since it was read."""
        if _files() != self._read_as_of:
            self._forget()

    @contextmanager
    def _noting(self, path: Path) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problems[path] = str(refusal)

    def _sheet(self, path: Path) -> Sheet | None:
        """A file that does not say its game goes by its name or its folder's."""
        if path not in self._sheets:
            self._sheets[path] = None
            with self._noting(path):
                sheet = Sheet(self._texts[path], str(path))
                game = sheet.game or exact(path.stem, GAMES) or exact(path.parent.name, GAMES)
                if (game or DEFAULT_GAME) == self.game.name:
                    self._sheets[path] = sheet
        return self._sheets[path]

    @cached_property
    def homebrew(self) -> Homebrew:
        homebrew: Homebrew = {}
        # Every command needs this, so a bestiary that holds none is not parsed for it.
        for path, text in self._texts.items():
            if _HOMEBREW_TABLE.search(text) and (sheet := self._sheet(path)):
                with self._noting(path):
                    more = merged(homebrew, sheet.homebrew(self.game))
                    sheet.check_homebrew(self.game, more)
                    homebrew = more
        return homebrew

    @cached_property
    def _shelved(self) -> dict[str, Shelved]:
        shelved = {}
        for path in self._texts:
            sheet = self._sheet(path)
            for place, entry in enumerate(sheet.entries if sheet else ()):
                assert sheet
                if name := squash(name_of(entry)):
                    shelved[name] = Shelved(path, sheet, place)
                else:
                    self.problems[path] = str(sheet.fault("This combatant needs a name.", place))
        return shelved

    @cached_property
    def creatures(self) -> dict[str, Data]:
        entries = (each.sheet.entries[each.place] for each in self._shelved.values())
        return {name_of(entry): entry for entry in entries}

    def where(self, name: str, field: str = "") -> str:
        found = self._shelved.get(squash(name))
        return found.sheet.where(found.place, field) if found else name

    def tried(
        self, entry: Data, homebrew: Homebrew | None = None
    ) -> tuple[Table[object], Combatant[object]]:
        """The creature on a table of its own. Raises `Refusal` if the entry has no meaning."""
        builder = Builder(
            self.game, "", 0, homebrew=merged(self.homebrew, homebrew or {}), fresh=True
        )
        builder.add({key: value for key, value in entry.items() if not exact(key, ["count"])})
        return builder.table, next(iter(builder.table.everyone))

    def check(self) -> list[str]:
        """Every fault, with its file and line."""
        faults = []
        for each in self._shelved.values():
            try:
                self.tried(each.sheet.entries[each.place])
            except Refusal as refusal:
                faults.append(str(each.sheet.fault(refusal, each.place)))
        self.homebrew  # noqa: B018 - reading it notes its faults
        return [*self.problems.values(), *faults]

    def keep(
        self,
        table: Table[object],
        who: Iterable[Combatant[object]],
        replace: bool = False,
        dry_run: bool = False,
    ) -> Stored:
        """`Imp 2` is kept as `Imp`, unhurt, with the homebrew that it uses."""
        entries: dict[str, Data] = {}
        for each in who:
            name = each.name if each.pc else stem_and_number(each.name)[0]
            fields = {k: v for k, v in fields_of(self.game, each).items() if k != "secret"}
            entry = fields | {"name": name}
            if entries.setdefault(squash(name), entry) != entry:
                entries[squash(each.name)] = fields  # unlike its namesake, so it keeps its number
        kept = list(entries.values())
        return self.store(kept, replace, named_in(kept, table.homebrew), dry_run)

    def store(
        self,
        entries: Sequence[Data],
        replace: bool = False,
        homebrew: Homebrew | None = None,
        dry_run: bool = False,
    ) -> Stored:
        """Entries hold fields that have been read. Nothing is overwritten unless `replace`."""
        if dry_run:
            return self._sorted(entries, replace)[0]
        with self._writing() as drafts:
            stored, new, replacing = self._sorted(entries, replace)
            self._edit(drafts, {entry["name"]: entry for entry in replacing})
            lacking = {
                table: {
                    name: rule
                    for name, rule in rules.items()
                    if name not in self.homebrew.get(table, ())
                }
                for table, rules in (homebrew or {}).items()
            }
            if text := "".join(map(entry_text, new)) + homebrew_text(lacking):
                self._append(drafts, text)
        return stored

    def revise(self, name: str, entry: Data | None) -> None:
        """Change one of the GM's creatures in place, or with None take it out."""
        with self._writing() as drafts:
            if squash(name) not in self._shelved:
                raise Refusal(f"{name} is no longer in the library.")
            if (
                entry
                and squash(entry["name"]) != squash(name)
                and squash(entry["name"]) in self._shelved
            ):
                raise Refusal(f"The library already has {entry['name']}. Pick another name.")
            self._edit(drafts, {name: entry})

    def _sorted(
        self, entries: Sequence[Data], replace: bool
    ) -> tuple[Stored, list[Data], list[Data]]:
        stored, new, replacing = Stored([], [], [], []), list[Data](), list[Data]()
        held = {squash(name): entry for name, entry in self.creatures.items()}
        for entry in entries:
            name, key = entry["name"], squash(entry["name"])
            if key not in held:
                stored.added.append(name)
                new.append(entry)
            elif held[key] == entry:
                stored.unchanged.append(name)
            elif replace and key in self._shelved:
                stored.replaced.append(name)
                replacing.append(entry)
            else:
                stored.clashing.append(name)
            held.setdefault(key, entry)
        return stored, new, replacing

    def _forget(self) -> None:
        for cached in ("_texts", "homebrew", "_shelved", "creatures"):
            vars(self).pop(cached, None)
        self.problems, self._sheets = {}, {}

    @contextmanager
    def _writing(self) -> Iterator[dict[Path, str]]:
        """Read afresh under a lock, so that two writers lose nothing of each other's."""
        from filelock import FileLock  # slow to import, and only writers need it

        folder = places.library_folder()
        drafts: dict[Path, str] = {}
        with disk.refusing("The library was not saved"):
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.parent / ".library.lock", timeout=10):
                self._forget()
                try:
                    yield drafts
                    for path, text in drafts.items():
                        parse_toml(text, f"Nothing was saved, since it would break {path}")
                    for path, text in drafts.items():
                        disk.replace(path, text.encode())
                finally:
                    self._forget()

    def _append(self, drafts: dict[Path, str], text: str) -> None:
        path = places.library_folder() / f"{self.game.name}.toml"
        if path.exists() and (path not in self._texts or self._sheet(path) is None):
            why = self.problems.get(path, f"{path} is another game's.")
            raise Refusal(f"Nothing was saved. Mend this first: {why}")
        head = (
            "# Your own creatures and homebrew. Edit freely: comments "
            f'are kept.\ngame = "{self.game.name}"\n'
        )
        drafts[path] = drafts.get(path, self._texts.get(path, head)).rstrip("\n") + "\n" + text

    def _edit(self, drafts: dict[Path, str], entries: Mapping[str, Data | None]) -> None:
        by_file: dict[tuple[Path, Sheet], dict[int, Data | None]] = {}
        for name, entry in entries.items():
            path, sheet, place = self._shelved[squash(name)]
            by_file.setdefault((path, sheet), {})[place] = entry
        for (path, sheet), changes in by_file.items():
            drafts[path] = revised(sheet, changes)
