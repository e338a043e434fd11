"""A game's TOML tables, with a GM's homebrew laid over them in the same format."""

import json
import re
import tomllib
from collections.abc import Iterator
from functools import cache, cached_property
from pkgutil import get_data
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin

from attrs import fields_dict, frozen
from cattrs import Converter
from cattrs.errors import ForbiddenExtraKeysError

from .dice.notation import parse_dice
from .errors import Refusal
from .plain import MALFORMED
from .state import Homebrew, Plain
from .text import unknown

B = TypeVar("B")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_NAME = re.compile(r"[^\W\d_][\w'-]{0,39}")


@frozen(kw_only=True)
class EffectRule:
    """What the shared verbs know of an effect. A game's subclass adds what it does."""

    text: str = ""
    kind: str = "condition"
    level: int | None = None  # where it starts, if it has levels
    scaled: bool = False  # its level says how strong it is
    details: tuple[str, ...] = ()  # if any, `give` needs one of them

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
def _strict() -> Converter:
    converter = Converter(forbid_extra_keys=True, detailed_validation=False)

    def exactly(value: Any, kind: type) -> Any:
        if kind is not str and isinstance(value, str):  # a number or a yes, in quotes
            word = value.strip().lower()
            value = int(word) if re.fullmatch("[+-]?[0-9]{1,9}", word) else _TRUTHS.get(word, value)
        if type(value) is not kind:
            wanted = {str: "text in quotes", int: "a whole number", bool: "true or false"}[kind]
            raise ValueError(f"{value!r} should be {wanted}")
        return value

    def is_literal(kind: object) -> bool:
        origin: object = get_origin(kind)
        return origin is Literal

    def one_of(value: Any, kind: Any) -> Any:
        if value not in get_args(kind):
            raise unknown(str(value), filter(None, map(str, get_args(kind))), "such value as")
        return value

    def words(value: Any, kind: Any) -> tuple[str, ...]:
        """A lone word needs no brackets."""
        return tuple(exactly(each, str) for each in (value if isinstance(value, list) else [value]))

    converter.register_structure_hook_func(lambda kind: kind == tuple[str, ...], words)
    converter.register_structure_hook_func(is_literal, one_of)
    for kind in (str, int, bool):
        converter.register_structure_hook(kind, exactly)
    return converter


@cache
def read_data(package: str, name: str) -> Plain:
    """A TOML table that ships inside a game's package."""
    return tomllib.loads((get_data(package, name) or b"").decode())


class Rulebook(Generic[B]):
    """`book` is an attrs class with one `dict[str, Entry]` for each TOML table.

    An entry's own validators, and the book's, refuse what has no meaning.
    """

    def __init__(self, book: type[B], package: str, *files: str) -> None:
        self._book, self.package, self._files = book, package, files
        self._brewed: tuple[Homebrew, B] | None = None

    @cached_property
    def tables(self) -> dict[str, Any]:
        """Each table's name, and the class of its entries."""
        fields = fields_dict(self._book)  # type: ignore[arg-type]
        return {name: get_args(field.type)[1] for name, field in fields.items() if field.init}

    @cached_property
    def _printed(self) -> dict[str, dict[str, Any]]:
        data: Plain = {}
        for name in self._files:
            data |= read_data(self.package, name)
        return self._entries(data)

    @cached_property
    def printed(self) -> B:
        return self._book(**self._printed)

    def _entries(self, data: Homebrew) -> dict[str, dict[str, Any]]:
        entries: dict[str, dict[str, Any]] = {table: {} for table in self.tables}
        for table, named in data.items():
            if table not in self.tables:
                raise unknown(table, self.tables, "homebrew table")
            for name, entry in named.items():
                try:
                    if not _NAME.fullmatch(name) or name != name.lower():
                        raise Refusal("A name is lower case with hyphens, such as deep-cut.")
                    entries[table][name] = _strict().structure(entry, self.tables[table])
                except (Refusal, *MALFORMED) as error:
                    raise Refusal(f"[{table}.{name}]: {_explain(error)}") from error
        return entries

    def of(self, homebrew: Homebrew) -> B:
        if not homebrew:
            return self.printed
        if self._brewed is None or self._brewed[0] != homebrew:
            own = self._entries(homebrew)
            book = self._book(**{table: self._printed[table] | own[table] for table in own})
            self._brewed = (homebrew, book)
        return self._brewed[1]


def _explain(error: Exception) -> str:
    if isinstance(error, ForbiddenExtraKeysError):
        known = [name for name, field in fields_dict(error.cl).items() if field.init]
        return str(unknown(min(error.extra_fields), known, "key"))
    if isinstance(error, KeyError):
        return f"The key {error} is missing."
    return str(error) if isinstance(error, Refusal) else f"{error}."


def merged(*layers: Homebrew) -> Homebrew:
    """Later layers win."""
    whole: Homebrew = {}
    for layer in layers:
        for table, entries in layer.items():
            whole[table] = whole.get(table, {}) | entries
    return whole


def _words(value: object) -> Iterator[str]:
    return iter(re.findall(r"[\w'-]+", json.dumps(value, ensure_ascii=False)))


def named_in(value: object, homebrew: Homebrew) -> Homebrew:
    """The entries that some plain data names, and those that they name in turn."""
    used: Homebrew = {}
    waiting = list(_words(value)) if homebrew else []
    while waiting:
        word = waiting.pop()
        for table, entries in homebrew.items():
            if word in entries and word not in used.setdefault(table, {}):
                used[table][word] = entries[word]
                waiting.extend(_words(entries[word]))
    return used
