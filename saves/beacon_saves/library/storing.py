"""Changing the library's files. Each change is made under a lock, and keeps the GM's comments."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeAlias

from beacon_engine.history.describing import library_entry
from beacon_engine.language.targets import stem_and_number
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.model.text import listing, squash
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.rulebook import named_in
from beacon_engine.rules.table import Table

from .. import disk, places
from ..toml_text import is_past_the_limit, parse_toml
from .library import Library
from .sheet_writing import entry_text, homebrew_text, revised
from .sheets import Sheet

_Drafts: TypeAlias = dict[Path, str]
"""The new text of each file that is about to be written."""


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


def keep(
    library: Library,
    table: Table[object],
    who: Iterable[Combatant[object]],
    replace: bool = False,
    dry_run: bool = False,
) -> Stored:
    """Store combatants of an encounter: `Imp 2` as `Imp`, unhurt, with the homebrew it uses."""
    entries: dict[str, Data] = {}
    for each in who:
        name = each.name if each.pc else stem_and_number(each.name)[0]
        fields = library_entry(table, each)
        entry = fields | {"name": name}
        if entries.setdefault(squash(name), entry) != entry:
            entries[squash(each.name)] = fields  # unlike its namesake, so it keeps its number
    kept = list(entries.values())
    return store(library, kept, replace, named_in(kept, table.homebrew), dry_run)


def store(
    library: Library,
    entries: Sequence[Data],
    replace: bool = False,
    homebrew: Homebrew | None = None,
    dry_run: bool = False,
) -> Stored:
    """Store creatures whose fields have been checked. Nothing is overwritten unless `replace`."""
    if dry_run:
        return _plan(library, entries, replace)[0]
    with writing(library) as drafts:
        stored, new, replacing = _plan(library, entries, replace)
        _edit(library, drafts, {entry["name"]: entry for entry in replacing})
        lacking = {
            table: {name: rule for name, rule in rules.items() if not library.defines(table, name)}
            for table, rules in (homebrew or {}).items()
        }
        if text := "".join(map(entry_text, new)) + homebrew_text(lacking):
            append(library, drafts, text)
    return stored


def revise(library: Library, name: str, entry: Data | None) -> None:
    """Change one of the GM's creatures in place, or with None take it out."""
    with writing(library) as drafts:
        if not library.find(name):
            raise Refusal(f"{name} is no longer in the library.")
        if entry and squash(entry["name"]) != squash(name) and library.find(entry["name"]):
            raise Refusal(f"The library already has {entry['name']}. Pick another name.")
        _edit(library, drafts, {name: entry})


def _plan(
    library: Library, entries: Sequence[Data], replace: bool
) -> tuple[Stored, list[Data], list[Data]]:
    """What would become of each entry, then those to add and those to replace."""
    stored, new, replacing = Stored([], [], [], []), list[Data](), list[Data]()
    held = {squash(name): entry for name, entry in library.creatures.items()}
    for entry in entries:
        name, key = entry["name"], squash(entry["name"])
        if key not in held:
            stored.added.append(name)
            new.append(entry)
        elif held[key] == entry:
            stored.unchanged.append(name)
        elif replace and library.find(name):
            stored.replaced.append(name)
            replacing.append(entry)
        else:
            stored.clashing.append(name)
        held.setdefault(key, entry)
    return stored, new, replacing


@contextmanager
def writing(library: Library) -> Iterator[_Drafts]:
    """Read afresh under a lock, so that two writers lose nothing of each other's."""
    from filelock import FileLock  # slow to import, and only writers need it

    folder = places.library_folder()
    drafts: _Drafts = {}
    with disk.refusing("The library was not saved"):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / ".library.lock", timeout=10):
            library.forget()
            try:
                yield drafts
                for path, text in drafts.items():
                    if not _fits(text):
                        raise Refusal(
                            f"Nothing was saved, since {path} would be past the limit of "
                            f"{limits.FILE_BYTES // 2**20} MB, or of keys and values in one file."
                        )
                    parse_toml(text, f"Nothing was saved, since it would break {path}")
                _write_all(drafts)
            finally:
                library.forget()


def _fits(text: str) -> bool:
    """Whether a file of this text could be read again."""
    return len(text.encode()) <= limits.FILE_BYTES and not is_past_the_limit(text)


def _write_all(drafts: _Drafts) -> None:
    """If one file cannot be written, those before it are put back."""
    with ExitStack() as undoing:
        for path, text in drafts.items():
            before = disk.read_bytes(path) if path.exists() else None
            disk.replace(path, text.encode())
            if before is None:
                undoing.callback(disk.remove, path)
            else:
                undoing.callback(disk.replace, path, before)
        undoing.pop_all()


def append(library: Library, drafts: _Drafts, text: str) -> None:
    """Add text to the end of the game's own file, or if that is full to `GAME-2.toml` and so on."""
    game = library.game.name
    for number in count(1):
        path = places.library_folder() / (f"{game}-{number}.toml" if number > 1 else f"{game}.toml")
        if sheet := library.sheet(path):
            before = sheet.text
        elif path.exists():
            why = library.problems.get(path, f"{path} is another game's.")
            raise Refusal(f"Nothing was saved. Mend this first: {why}")
        else:
            before = (
                "# Your own creatures and homebrew. Edit freely: comments are kept.\n"
                f'game = "{game}"\n'
            )
        after = drafts.get(path, before).rstrip("\n") + "\n" + text
        if not sheet or _fits(after):
            drafts[path] = after
            return


def _edit(library: Library, drafts: _Drafts, entries: Mapping[str, Data | None]) -> None:
    """Change or take out creatures by name, each in the file that holds it."""
    by_file: dict[tuple[Path, Sheet], dict[int, Data | None]] = {}
    for name, entry in entries.items():
        found = library.find(name)
        assert found
        by_file.setdefault((found.path, found.sheet), {})[found.place] = entry
    for (path, sheet), changes in by_file.items():
        drafts[path] = revised(sheet, changes)
