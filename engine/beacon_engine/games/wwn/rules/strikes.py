"""What a combatant's attack comes to, from its own figures and its weapon's."""

from typing import NamedTuple

from beacon_engine.dice.notation import plus

from ..book import Weapon
from ..notation import Shock, parse_shock, weapon_bonus
from ..stats import Combatant, Sheet, Table, book

STAND_IN = "light-spear"
"""What `Wpn` means while no weapon is named."""


class Strike(NamedTuple):
    name: str  # the weapon's; empty where the sheet gives only figures
    bonus: int
    damage: str
    shock: Shock | None
    traits: tuple[str, ...] = ()
    ranged: bool = False


def lacks_weapon(sheet: Sheet) -> bool:
    shock = parse_shock(sheet.shock)
    by_weapon = weapon_bonus(sheet.dmg) is not None or bool(shock and shock.by_weapon)
    return by_weapon and not sheet.weapon


def strike_of(table: Table, who: Combatant, instead: str = "") -> Strike:
    """`instead` is another weapon than the sheet's. The 1 of a `Wpn+1` goes with it."""
    sheet = who.stats.sheet
    dmg, shock = sheet.dmg, sheet.shock
    if instead and instead != sheet.weapon:
        written = parse_shock(shock)
        dmg = dmg if weapon_bonus(dmg) is not None else ""
        shock = shock if written and written.by_weapon else ""
    name = (
        instead or sheet.weapon or (STAND_IN if lacks_weapon(sheet) else "" if dmg else "unarmed")
    )
    weapon = book(table).weapon.get(name)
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


def bare_strike(table: Table, who: Combatant) -> Strike:
    """Fists; or for a creature with figures and no weapon, its fangs."""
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
