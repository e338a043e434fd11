"""Settling what an `add` means: how many, under which names, and with which library fields."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from attrs import evolve

from beacon_engine.dice.notation import parse_dice
from beacon_engine.language.declare import Kind, Scope
from beacon_engine.language.fields import BadField, read_fields, read_name, sheet_fields
from beacon_engine.language.newcomers import (
    COUNT,
    Finder,
    Newcomer,
    check_name,
    count_in_words,
    name_among,
    sort_words,
)
from beacon_engine.language.targets import stem_and_number
from beacon_engine.language.words import name_and_value, quote, split, unquote
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S
from beacon_engine.model.steps import Command
from beacon_engine.model.text import LINE_BREAK, closest, quoted, squash
from beacon_engine.rules.rolls_and_choices import HIT_DICE
from beacon_engine.rules.rulebook import named_in
from beacon_engine.rules.table import Table


def read_count(word: str, scope: Scope) -> int | str:
    """A number, or dice."""
    if not (found := COUNT.fullmatch(word)):
        raise Refusal(f"{quoted(word)} is not a count. Write x3 for three.")
    return int(found[1]) if found[1].isdecimal() else parse_dice(found[1]).text


def or_dice(hp: Kind) -> Kind:
    """Hit points that may also be dice, which are kept as text and rolled for each newcomer."""

    def read(word: str, scope: Scope) -> object:
        if not re.search("[dD][0-9%]|[0-9][-+]", word):
            return hp.read(word, scope)
        dice = parse_dice(word)
        return dice.text if dice.dice else hp.read(str(int(dice.lowest)), scope)

    return hp._replace(read=read)


def finder(scope: Scope) -> Finder:
    """Finds a whole name in the library, or among the kinds of combatant that are present."""
    library = library_of(scope)
    present = {stem_and_number(who.name)[0] for who in scope.table.combatants.values()}
    return lambda name: name_among(name, library) or name_among(name, present)


def add_words(words: list[str], scope: Scope) -> list[str]:
    """The words after `add`, in the order NAME xN FIELDS."""
    known = finder(scope)
    typed = sort_words(words, known, scope)
    if not typed.name:
        return words
    if typed.many:  # or bad dice would pass for more of the name
        read_count(f"x{typed.many}", scope)
    library = library_of(scope)
    check_name(typed, lambda name: name_among(name, library), scope)
    extras = [_as_field(word, typed) for word in typed.extras]
    return [quote(unquote(typed.name)) or '""', *extras]


def _as_field(word: str, typed: Newcomer) -> str:
    """Beside a name, `name=` is `as=`. With no dice to stand for, `count=` is the count."""
    name, value = name_and_value(word) or ("", "")
    if name.lower() == "name":
        return f"as={value}"
    if name.lower() == "count" and value and "d" not in typed.many.lower():
        if typed.many:
            raise Refusal("The count is given twice. Keep one.")
        return value if COUNT.fullmatch(value) else f"x{value}"
    return word


def new_names(table: Table[S], name: str, count: int) -> list[str]:
    """Names for newcomers. A name in use gets the next number, and none is ever used twice."""
    if not 1 <= count <= limits.COMBATANTS - len(table.combatants):
        raise Refusal(
            f"An encounter holds from 1 to the limit of {limits.COMBATANTS:,} combatants."
        )
    taken = {squash(who.name) for who in table.combatants.values()}
    if count == 1 and squash(name) not in taken and squash(name) not in table.numbers:
        return [name]
    stem = stem_and_number(name)[0] if count == 1 and squash(name) in taken else name
    number = max(table.numbers.get(squash(stem), 0), 1 if squash(stem) in taken else 0)
    found: list[str] = []
    while len(found) < count:
        number += 1
        if squash(f"{stem} {number}") not in taken:
            found.append(read_name(f"{stem} {number}"))
    return found


def library_of(scope: Scope) -> Mapping[str, Data]:
    """Creatures by name: the GM's own, then those that ship with the game."""
    own = scope.shelf.creatures if scope.shelf else {}
    if scope.creatures:
        own = {**own, **scope.creatures}
    mine, shipped = _squashed(tuple(own)), scope.table.rules.creatures()
    return {**own, **{c["name"]: c for c in shipped if squash(c["name"]) not in mine}}


@lru_cache(maxsize=2)
def _squashed(names: tuple[str, ...]) -> frozenset[str]:
    """A library may hold thousands, and is asked for several times for each letter typed."""
    return frozenset(map(squash, names))


def is_added_by(lines: Iterable[str], name: str) -> bool:
    """Whether one of a trigger's commands may add the creature of this name."""
    for verb, _, rest in (line.strip().partition(" ") for line in lines):
        if len(verb) > 1 and "add".startswith(verb.lower()):
            typed = sort_words(split(rest, unfinished=True), lambda each: name_among(each, [name]))
            starts = squash(rest).lstrip('"').startswith(squash(name))
            if starts or name_among(unquote(typed.name), [name]):
                return True
    return False


def creatures_added_by(scope: Scope, lines: Sequence[str]) -> dict[str, Data]:
    """The library's entries that these commands add, and those that their own triggers add."""
    found: dict[str, Data] = {}
    while any(line.strip().lower().startswith("ad") for line in lines):
        fresh = {
            name: _read_entry(scope, name, entry)
            for name, entry in library_of(scope).items()
            if name not in found and is_added_by(lines, name)
        }
        found |= fresh
        lines = [line for entry in fresh.values() for line in trigger_lines(entry)]
    return found


def trigger_lines(fields: Data) -> list[str]:
    records = fields.get("when", ())
    return [line for each in records for line in each.get("commands", "").split(LINE_BREAK)]


def _read_entry(scope: Scope, name: str, entry: Data) -> Data:
    try:
        return read_fields(entry, sheet_fields(scope.game), scope)
    except BadField as bad:
        where = scope.shelf.where(name, bad.field) if scope.shelf else name
        raise Refusal(f"{where}: {bad}") from bad


def laid_over(scope: Scope, library: Data, typed: Data) -> Data:
    """A library creature's fields, with those typed beside its name in their place."""
    overridden_by = scope.table.rules.overridden_by
    replaced = {name for key in typed for name in (f"max_{key}", *overridden_by.get(key, ()))}
    return {name: value for name, value in library.items() if name not in replaced} | typed


def from_library(
    scope: Scope, command: Command, library: Mapping[str, Data] | None = None
) -> Command:
    """Fill in an `add` from the library, and settle the newcomers' names."""
    if "called" in command.args:  # already settled, as a pasted list is
        return command
    typed = dict(command.args)
    name, count = read_name(typed.pop("name")), typed.pop("count", 1)
    library = library_of(scope) if library is None else library
    called = typed.pop("as", None)
    entry = library.get(name_among(name, library) or "")
    fields: Data = {}
    if entry:
        fields = _read_entry(scope, name, entry)
        name = fields.pop("name")
        fields.pop("count", None)
        if typed.get("pc") or typed.get("ally"):
            fields.pop("pc", None)
            fields.pop("ally", None)
    elif typed.keys() <= {"pc", "ally", "secret"} and (close := closest(name, library)):
        typed["like"] = close
    name = called or name
    if isinstance(count, str):  # the names wait for the dice
        args: Data = {"called": [name], "count": count}
    else:
        args = {"called": new_names(scope.table, name, count)}
    args |= laid_over(scope, fields, typed)
    if added := creatures_added_by(scope, trigger_lines(args)):
        args["library"] = added
    return evolve(
        command, args=args, homebrew=named_in(args | {"called": None}, scope.table.homebrew)
    )


def rolled_names(table: Table[S], name: str, dice: str) -> list[str]:
    """Names for as many newcomers as the dice give, which may be none."""
    roll = table.roll("count", dice, prompt=f"How many of {name}")
    table.say(f"How many of {name}: {roll}.")
    return new_names(table, name, roll.total) if roll.total > 0 else []


def with_hp_rolled(table: Table[S], name: str, fields: Data) -> Data:
    """The GM is never asked for this roll, or adding a horde would take twenty answers."""
    if not isinstance(fields.get("hp"), str):
        return fields
    roll = table.roll(HIT_DICE, fields["hp"], prompt=f"{name}, hit points", unasked=True)
    table.say(f"{name}'s HP: {roll}.")
    return fields | {"hp": max(1, roll.total)}


def remark_on_number(table: Table[S], name: str) -> None:
    """`add Wolf 3` and `add three Wolf` are one creature, which is worth saying the first time."""
    stem, number = stem_and_number(name)
    others = {squash(who.name) for who in table.combatants.values()}
    if number and number > 1 and squash(stem) not in {*others, *table.numbers}:
        table.say(f"{name} is one combatant. For {number} of them, write x{number}.")
    count, kind = count_in_words(name)
    if count > 1 and kind and not number:
        table.say(f"{name} is one combatant. For {count} of them, write `add {kind} x{count}`.")
