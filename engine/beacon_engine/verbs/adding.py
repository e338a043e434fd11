"""Settling what an `add` means: how many, under which names, and with which library fields."""

import re
from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from beacon_engine.language.declare import Scope
from beacon_engine.language.fields import BadField, read_fields, read_name, sheet_fields
from beacon_engine.language.targets import stem_and_number
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S
from beacon_engine.model.steps import Command
from beacon_engine.model.text import LINE_BREAK, closest, quoted, squash
from beacon_engine.rules.rulebook import named_in
from beacon_engine.rules.table import Table

COUNT = re.compile(r"[x×]([0-9]+)", re.IGNORECASE)


def read_count(word: str, scope: Scope) -> int:
    if not (found := COUNT.fullmatch(word)):
        raise Refusal(f"{quoted(word)} is not a count. Write x3 for three.")
    return int(found[1])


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
    mine = set(map(squash, own))
    shipped = scope.table.rules.creatures()
    return {**own, **{c["name"]: c for c in shipped if squash(c["name"]) not in mine}}


def is_added_by(lines: Iterable[str], name: str) -> bool:
    """Whether one of a trigger's commands may add the creature of this name."""
    adds = (line.strip().lower().partition(" ") for line in lines)
    return any(
        len(verb) > 1
        and "add".startswith(verb)
        and squash(rest).lstrip('"').startswith(squash(name))
        for verb, _, rest in adds
    )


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
    entry = next((library[known] for known in library if squash(known) == squash(name)), None)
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
    args = {"called": new_names(scope.table, name, count), **laid_over(scope, fields, typed)}
    if added := creatures_added_by(scope, trigger_lines(args)):
        args["library"] = added
    return evolve(
        command, args=args, homebrew=named_in(args | {"called": None}, scope.table.homebrew)
    )
