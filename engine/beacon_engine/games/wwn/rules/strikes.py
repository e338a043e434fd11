"""A combatant's attack bonus, damage and Shock, from its own figures and its weapon's."""

from typing import NamedTuple

from beacon_engine.dice.notation import plus

from ..book import ANY_AC, Weapon, parse_shock, weapon_bonus
from ..stats import Combatant, Table, book

STAND_IN = "light-spear"
"""What `Wpn` means while the sheet names no weapon that the book has."""


class Shock(NamedTuple):
    points: int
    limit: int  # the highest AC that it reaches

    def __str__(self) -> str:
        return f"{self.points}/{'-' if self.limit == ANY_AC else self.limit}"


class Strike(NamedTuple):
    """The figures of one combatant's attack with one weapon."""

    name: str  # the weapon's; empty where the sheet gives only figures
    bonus: int
    damage: str
    shock: Shock | None
    traits: tuple[str, ...] = ()
    ranged: bool = False


def lacks_weapon(table: Table, who: Combatant) -> bool:
    """Whether the sheet's figures say `Wpn`, and there is no weapon to go by."""
    sheet = who.stats.sheet
    shock = parse_shock(sheet.shock)
    by_weapon = weapon_bonus(sheet.dmg) is not None or bool(shock and shock.by_weapon)
    return by_weapon and sheet.weapon not in book(table).weapon


def strike_of(table: Table, who: Combatant, instead: str = "") -> Strike:
    """`instead` is another weapon than the sheet's, to which the 1 of a `Wpn+1` is added too.

    A weapon that the book lacks counts as none.
    """
    sheet, weapons = who.stats.sheet, book(table).weapon
    name, dmg, shock = sheet.weapon, sheet.dmg, sheet.shock
    if instead in weapons and instead != name:
        name, written = instead, parse_shock(shock)
        dmg = dmg if weapon_bonus(dmg) is not None else ""
        shock = shock if written and written.by_weapon else ""
    elif name not in weapons:
        name = STAND_IN if lacks_weapon(table, who) else "" if dmg else "unarmed"
    weapon = weapons.get(name)
    if weapon is None:
        return Strike("", _bonus(who, 0), dmg, _shock(shock, None, 0))
    mod = sheet.mod(*weapon.attributes)
    extra = weapon_bonus(dmg or "Wpn")
    if extra is not None:
        dmg = plus(weapon.dmg, mod + extra + (sheet.skill if name == "unarmed" else 0))
    return Strike(
        name,
        _bonus(who, mod),
        dmg,
        _shock(shock or "Wpn", weapon, mod),
        weapon.traits,
        weapon.ranged,
    )


def unarmed_strike(table: Table, who: Combatant) -> Strike:
    """Fists. A creature with its own damage and no weapon uses that, as for fangs."""
    usual = strike_of(table, who)
    return usual if not usual.name and not who.pc else strike_of(table, who, "unarmed")


def _bonus(who: Combatant, mod: int) -> int:
    sheet = who.stats.sheet
    if sheet.atk is not None:
        return sheet.atk
    return mod + (sheet.skill if who.pc else sheet.hd or 0)


def _shock(text: str, weapon: Weapon | None, mod: int) -> Shock | None:
    written = parse_shock(text)
    if written is None:
        return None
    points, limit = written.points, written.limit
    if written.by_weapon and weapon and (own := parse_shock(weapon.shock)):
        points, limit = points + own.points + mod, own.limit if limit is None else limit
    return Shock(points, limit) if points > 0 and limit is not None else None
