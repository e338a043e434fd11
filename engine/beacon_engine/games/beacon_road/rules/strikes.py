"""What an attack is made of: its pool, defenses, dice and wounds, and how the GM bends it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from beacon_engine.model.text import exact, unknown

from ..book import Grant, Weapon, read_grant
from ..stats import Attack, Combatant, Sheet, Table, book

UNARMED = Weapon(die="d6")
_EFFECT_DICE = re.compile(r"([0-9]*)\[?[dD]([0-9]+)\]?\s*(?=$|[+-])")


class Swing(NamedTuple):
    """What the GM says of one attack. The tracker has no map, and guesses none of it."""

    with_: str = ""
    action: str = ""
    attribute: str = ""
    vs: str = ""
    type: Sequence[str] = ()
    adv: int = 0
    dis: int = 0
    push: Sequence[str] = ()
    special: bool = False
    cover: str = ""
    charge: bool = False
    flanking: bool = False
    piercing: bool = False
    ranged: bool = False
    long: bool = False
    into_melee: bool = False
    from_melee: bool = False
    two_handed: bool = False

    @property
    def at_range(self) -> bool:
        return self.ranged or self.long or self.into_melee or self.from_melee


class Strike(NamedTuple):
    """An attack ready to roll, be it a weapon's, a named attack or a power."""

    name: str
    pool: str
    vs: Sequence[str]  # damage goes by the first
    types: Sequence[str] = ()
    effect_dice: int = 0
    effect_die: str = ""  # empty if it deals no damage
    extra: str = ""  # `+d8`
    action: str = ""
    rating: int | None = None
    ranged: bool = False
    weapon: Weapon | None = None
    hit: Sequence[Grant] = ()  # given on a hit
    always: Sequence[Grant] = ()  # given on a miss too

    def damage(self, more_dice: int = 0) -> str:
        dice = max(0, self.effect_dice + more_dice)
        return ((f"{dice}{self.effect_die}" if dice else "") + self.extra).lstrip("+") or "0"


def half(rating: int) -> int:
    """Rounded up, and by our ruling at least one."""
    return max(1, (rating + 1) // 2)


def attribute_die(sheet: Sheet, attribute: str) -> str:
    return f"+d{sheet.die(attribute)}" if sheet.die(attribute) else ""


def weapon_of(table: Table, who: Combatant, swing: Swing) -> tuple[str, Weapon, str]:
    """The weapon in hand: its name, its rule and its effect die."""
    weapons = book(table).weapon
    name = swing.with_ if swing.with_ in weapons else who.stats.sheet.weapon
    weapon = weapons.get(name, UNARMED)
    return name, weapon, (swing.two_handed and weapon.two_handed) or weapon.die


def weapon_strike(table: Table, who: Combatant, swing: Swing) -> Strike:
    sheet = who.stats.sheet
    name, weapon, die = weapon_of(table, who, swing)
    ranged = not weapon.reach or swing.at_range
    action, attribute = (
        swing.action or ("hunt" if ranged else "skirmish"),
        swing.attribute or "body",
    )
    rating = sheet.rating(action)
    return Strike(
        name,
        sheet.pool(action, attribute),
        (swing.vs or "iron",),
        swing.type or weapon.types,
        half(rating),
        die,
        attribute_die(sheet, attribute),
        action,
        rating,
        ranged,
        weapon,
    )


def named_strike(sheet: Sheet, attack: Attack, swing: Swing) -> Strike:
    dice = _EFFECT_DICE.match(attack.damage)
    pool = attack.roll
    if swing.action or swing.attribute:
        pool = sheet.pool(swing.action or "skirmish", swing.attribute or "body")
    rating = re.match("([0-9]+)/", pool)
    return Strike(
        attack.name,
        pool,
        (swing.vs or attack.vs,),
        swing.type or attack.type,
        int(dice[1] or 1) if dice else 0,
        f"d{dice[2]}" if dice else UNARMED.die,
        attack.damage[dice.end() :] if dice else f"+{attack.damage}",
        rating=int(rating[1]) if rating else None,
        ranged=attack.ranged or swing.at_range,
        hit=[read_grant(attack.wound)] if attack.wound else (),
    )


def basic_strike(table: Table, who: Combatant, swing: Swing) -> Strike:
    """The attack or weapon that is named; else the first named attack; else the weapon."""
    sheet = who.stats.sheet
    attacks = {attack.name: attack for attack in sheet.attack}
    if name := exact(swing.with_, attacks) if swing.with_ else next(iter(attacks), None):
        return named_strike(sheet, attacks[name], swing)
    if swing.with_ and swing.with_ not in book(table).weapon:
        raise unknown(
            swing.with_, [*attacks, *book(table).weapon], f"attack or weapon of {who} called"
        )
    return weapon_strike(table, who, swing)


def every_strike(table: Table, who: Combatant) -> list[Strike]:
    sheet = who.stats.sheet
    strikes = [named_strike(sheet, attack, Swing()) for attack in sheet.attack]
    return (
        [*strikes, weapon_strike(table, who, Swing())] if sheet.weapon or not strikes else strikes
    )
