"""A game's TOML tables, with a GM's homebrew laid over them in the same format."""

import json
import re
import tomllib
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, partial
from pkgutil import get_data
from typing import Generic, TypeVar, get_args

from attrs import fields_dict

from beacon_engine.dice.notation import parse_dice
from beacon_engine.model.data import MALFORMED, Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen
from beacon_engine.model.state import Homebrew
from beacon_engine.model.text import unknown

from .entries import read_entry
from .shelf import Shelf, Unread

B = TypeVar("B", covariant=True)
AMOUNT = {"amount": True}
"""The metadata of a key that holds dice as text, for which a bare number will also do."""
_NAME = re.compile(r"[^\W\d_][\w'-]{0,47}")


@frozen(kw_only=True)
class EffectRule:
    """What the shared verbs know of an effect. A game's subclass adds what it does."""

    text: str = ""
    kind: str = "condition"
    level: int | None = None  # where it starts, if it has levels
    scaled: bool = False  # its level says how strong it is
    details: tuple[str, ...] = ()  # if any, `give` needs one of them

    @property
    def shows_level(self) -> bool:
        """Whether the level is written after the name."""
        return self.scaled

    @property
    def strength(self) -> str:
        """Its kind and its range of levels, as the look-up shows them: `boon`, `boon 1-5`."""
        return f"{self.kind} 1-5" if self.scaled else self.kind

    def times(self, level: int | None) -> int:
        """How many times its numbers count at that level."""
        return (level or 1) if self.scaled else 1


@frozen(kw_only=True)
class TickingRule(EffectRule):
    """An effect that may roll damage, by its level, as its bearer's turn starts."""

    tick: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        for dice in self.tick:
            parse_dice(dice)
        if self.level is not None and self.level < 1:
            raise Refusal("A level is at least 1.")

    def tick_at(self, level: int | None) -> str:
        return self.tick[min(level or 1, len(self.tick)) - 1]


@cache
def read_data(package: str, name: str) -> Data:
    """A TOML file in the `data` folder of a game's package."""
    return tomllib.loads(_text_of(package, name))


def _text_of(package: str, name: str) -> str:
    return (get_data(package, f"data/{name}") or b"").decode()


def _sections(text: str, table: str) -> Iterator[tuple[str, str]]:
    """Each part of a data file that is headed `[table.name]`, or lies within such an entry."""
    for part in f"\n{text}".split("\n[")[1:]:
        its_table, *inner = part.lstrip("[").partition("]")[0].split(".")
        if its_table == table:
            yield inner[0], f"[{part}\n"


@cache
def _files_like(package: str, pattern: str) -> list[str]:
    """The data files that a name such as `arts/*.toml` stands for."""
    if "*" not in pattern:
        return [pattern]
    from fnmatch import fnmatch
    from importlib.resources import files

    folder, slash, like = pattern.rpartition("/")
    inside = files(package) / "data" / folder
    names = (each.name for each in inside.iterdir()) if inside.is_dir() else ()
    return sorted(f"{folder}{slash}{name}" for name in names if fnmatch(name, like))


def is_a_name(name: str) -> bool:
    """Whether an entry may be called this."""
    return bool(_NAME.fullmatch(name)) and name == name.lower()


class BadEntry(Refusal):
    """A refusal that knows which entry of which table is at fault."""

    def __init__(self, table: str, name: str, problem: object) -> None:
        super().__init__(f"[{table}.{name}]: {problem}")
        self.table, self.name = table, name


@contextmanager
def checking(table: str, name: str) -> Iterator[None]:
    """Name this entry in any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise BadEntry(table, name, refusal) from refusal


class Rulebook(Generic[B]):
    """Loads a game's TOML files, and any homebrew, into its `book` class.

    `book` is an attrs class with one `dict[str, Entry]` for each TOML table. An entry class checks
    its own values. The book class checks references between entries, each inside `checking`.

    `later` gives, for a long table, the files whose entries are each read when first needed.
    Each has a `[table.name]` heading. The book class declares such a table as a `Mapping`, and gets
    a `Shelf`.
    """

    def __init__(
        self,
        book: type[B],
        package: str,
        *files: str,
        later: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self._book, self.package, self._files = book, package, files
        self._later = later or {}
        self._read_later = cache(self._later_entries)
        self._recent: deque[tuple[Homebrew, B, list[str]]] = deque(maxlen=4)

    @cached_property
    def tables(self) -> dict[str, type[object]]:
        """Each table's name, and the class of its entries."""
        fields = fields_dict(self._book)  # type: ignore[arg-type]
        return {name: get_args(field.type)[1] for name, field in fields.items() if field.init}

    @cached_property
    def as_printed(self) -> Homebrew:
        """The game's own entries as they are written, for homebrew to start from."""
        return merged(self._first, *map(self._written_later, self._later))

    @cached_property
    def _first(self) -> Homebrew:
        return merged(*(read_data(self.package, name) for name in self._files))

    def _written_later(self, table: str) -> Homebrew:
        names = self._later_files(table)
        return merged(*({table: read_data(self.package, name).get(table, {})} for name in names))

    def _later_files(self, table: str) -> list[str]:
        return [name for like in self._later[table] for name in _files_like(self.package, like)]

    def _later_entries(self, table: str) -> Mapping[str, object]:
        texts: dict[str, str] = {}
        for file in self._later_files(table):
            for name, text in _sections(_text_of(self.package, file), table):
                texts[name] = texts.get(name, "") + text
        return Unread(texts, lambda name, text: self._entries(tomllib.loads(text))[table][name])

    @cached_property
    def _printed(self) -> dict[str, dict[str, object]]:
        return self._entries(self._first)

    @cached_property
    def printed(self) -> B:
        """The book with no homebrew."""
        return self._bound(self._printed)

    def _bound(self, entries: Mapping[str, Mapping[str, object]]) -> B:
        shelves = {
            table: Shelf(entries[table], partial(self._read_later, table)) for table in self._later
        }
        return self._book(**{**entries, **shelves})

    def _entries(self, data: Homebrew) -> dict[str, dict[str, object]]:
        entries: dict[str, dict[str, object]] = {table: {} for table in self.tables}
        for table, named in data.items():
            if table not in self.tables:
                raise unknown(table, self.tables, "homebrew table")
            for name, entry in named.items():
                try:
                    if not is_a_name(name):
                        raise Refusal("A name is lower case with hyphens, such as deep-cut.")
                    entries[table][name] = read_entry(entry, self.tables[table])
                except (Refusal, *MALFORMED) as error:
                    raise BadEntry(table, name, _explain(error)) from error
        return entries

    def checked(self, homebrew: Homebrew) -> B:
        """The book with this homebrew in it. Refuses homebrew with any fault."""
        own = self._entries(homebrew)
        return self._bound({table: self._printed[table] | own[table] for table in own})

    def of(self, homebrew: Homebrew) -> B:
        """The book for homebrew that an encounter carries, less any part that has no meaning.

        An earlier release may have stored what `checked` refuses, and its fight must still open.
        """
        return self._mended(homebrew)[0] if homebrew else self.printed

    def left_out(self, homebrew: Homebrew) -> list[str]:
        """The faults that `of` works around."""
        return self._mended(homebrew)[1] if homebrew else []

    def _mended(self, homebrew: Homebrew) -> tuple[B, list[str]]:
        for known, book, faults in self._recent:
            if known == homebrew:
                return book, faults
        sound, faults = homebrew, []
        while True:
            try:
                book = self.checked(sound)
            except Refusal as fault:
                faults.append(str(fault))
                sound = self.without(fault, sound)
            else:
                self._recent.appendleft((homebrew, book, faults))
                return book, faults

    def without(self, fault: Refusal, homebrew: Homebrew) -> Homebrew:
        """The homebrew less what is at fault: one key, else all but the text, else the entry."""
        if not isinstance(fault, BadEntry) or fault.name not in homebrew.get(fault.table, ()):
            known = {table: each for table, each in homebrew.items() if table in self.tables}
            return known if known != homebrew else {}
        others = dict(homebrew[fault.table])
        entry = others.pop(fault.name)
        keys = list(entry) if isinstance(entry, dict) else []
        for left_out in (*([key] for key in keys), [key for key in keys if key != "text"]):
            less = {key: entry[key] for key in keys if key not in left_out}
            mended = homebrew | {fault.table: others | {fault.name: less}}
            try:
                self.checked(mended)
            except Refusal as again:
                blamed = (again.table, again.name) if isinstance(again, BadEntry) else None
                if blamed in (None, (fault.table, fault.name)):
                    continue
            return mended
        return homebrew | {fault.table: others}


def _explain(error: Exception) -> str:
    if isinstance(error, KeyError):
        return f"The key {error} is missing."
    return str(error) if isinstance(error, Refusal) else f"{error}."


def merged(*layers: Homebrew) -> Homebrew:
    """All the layers' entries. Where two have the same name, the later one stands."""
    whole: Homebrew = {}
    for layer in layers:
        for table, entries in layer.items():
            whole[table] = whole.get(table, {}) | entries
    return whole


def _words(value: object) -> Iterator[str]:
    return iter(re.findall(r"[\w'-]+", json.dumps(value, ensure_ascii=False)))


def named_in(value: object, homebrew: Homebrew) -> Homebrew:
    """The homebrew entries whose names appear in `value`, and any that those entries name."""
    used: Homebrew = {}
    waiting = list(_words(value)) if homebrew else []
    while waiting:
        word = waiting.pop()
        for table, entries in homebrew.items():
            if word in entries and word not in used.setdefault(table, {}):
                used[table][word] = entries[word]
                waiting.extend(_words(entries[word]))
    return used
