"""Finding a spell, an art or a creature's power, and who has which."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from beacon_engine.rules.shelf import at_hand

from ...book import RULEBOOK
from ...book.powers import Power
from ...stats import Combatant, Table, book
from .improvements import improved

Kind: TypeAlias = Literal["spell", "art", "power"]
KINDS: tuple[Kind, ...] = ("power", "spell", "art")


class Known(NamedTuple):
    """One entry of those three tables."""

    name: str
    kind: Kind
    power: Power


def shelf(table: Table, kind: Kind) -> Mapping[str, Power]:
    entries: Mapping[str, Power] = getattr(book(table), kind)
    return entries


def names_of(who: Combatant, kind: Kind) -> tuple[str, ...]:
    sheet = who.stats.sheet
    if kind == "power":
        return (*sheet.all_powers, *lent(who))
    return sheet.spells if kind == "spell" else sheet.arts


def lent(who: Combatant) -> list[str]:
    """What a spell leaves to be done later is a power, named as the effect that allows it."""
    rules = RULEBOOK.printed
    common = at_hand(rules.effects)
    borne = (each.name for each in who.effects if each.kind != "tag" and each.name not in common)
    return [name for name in borne if name in rules.power and rules.power[name].gives != name]


def has(who: Combatant, name: str) -> bool:
    return any(name in names_of(who, kind) for kind in KINDS)


def find(table: Table, name: str, kind: Kind | None = None, who: Combatant | None = None) -> Known:
    """The entry of that kind, else as WHO lists it, else of any. An unknown name has no rule."""
    listed = [each for each in KINDS if who and name in names_of(who, each)]
    kinds: list[Kind] = [kind] if kind else listed
    for each in (*kinds, *KINDS):
        if power := shelf(table, each).get(name):
            return Known(name, each, improved(name, power, who) if who else power)
    return Known(name, kinds[0] if kinds else "power", Power(targets="none"))


def own(table: Table, who: Combatant) -> Iterator[Known]:
    """All that WHO lists."""
    return (find(table, name, kind, who) for kind in KINDS for name in names_of(who, kind))


def spoken(name: str) -> str:
    return name.replace("-", " ")
