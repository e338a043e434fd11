"""Settling what an `add` means: how many, under which names, and with which library fields."""

import re
from collections.abc import Mapping

from attrs import evolve

from beacon_engine.language.declare import Scope
from beacon_engine.language.fields import BadField, read_fields, read_name, sheet_fields
from beacon_engine.language.targets import stem_and_number
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S
from beacon_engine.model.steps import Command
from beacon_engine.model.text import closest, quoted, squash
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
    taken = {squash(who.name) for who in table.everyone}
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
    mine = set(map(squash, own))
    shipped = scope.table.rules.creatures()
    return {**own, **{c["name"]: c for c in shipped if squash(c["name"]) not in mine}}


def laid_over(scope: Scope, library: Data, typed: Data) -> Data:
    """A library creature's fields, with those typed beside its name in their place."""
    overridden_by = scope.table.rules.overridden_by
    replaced = {name for key in typed for name in (f"max_{key}", *overridden_by.get(key, ()))}
    return {name: value for name, value in library.items() if name not in replaced} | typed


def from_library(
    scope: Scope, command: Command, library: Mapping[str, Data] | None = None
) -> Command:
    """Fill in an `add` from the library, and settle the newcomers' names."""
    typed = dict(command.args)
    name, count = read_name(typed.pop("name")), typed.pop("count", 1)
    library = library_of(scope) if library is None else library
    entry = next((library[known] for known in library if squash(known) == squash(name)), None)
    fields: Data = {}
    if entry:
        try:
            fields = read_fields(entry, sheet_fields(scope.game), scope)
        except BadField as bad:
            where = scope.shelf.where(name, bad.field) if scope.shelf else name
            raise Refusal(f"{where}: {bad}") from bad
        name = fields.pop("name")
        fields.pop("count", None)
        if typed.get("pc") or typed.get("ally"):
            fields.pop("pc", None)
            fields.pop("ally", None)
    elif typed.keys() <= {"pc", "ally", "secret"} and (close := closest(name, library)):
        typed["like"] = close
    args = {"called": new_names(scope.table, name, count), **laid_over(scope, fields, typed)}
    return evolve(
        command, args=args, homebrew=named_in(args | {"called": None}, scope.table.homebrew)
    )
