"""What an attack is made of: its pool, defenses, dice and wounds, and how the GM bends it."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from beacon_engine.model.patterns import regex
from beacon_engine.model.text import exact, unknown

from ..book import Grant, Weapon, read_grant
from ..stats import Attack, Combatant, Sheet, Table, book
from .standing import standing
from .weapons import FISTS, UNARMED, ranged_weapon, usual_roll, weapon_names, weapon_rule

_EFFECT_DICE = regex(r"([0-9]*)\[?[dD]([0-9]+)\]?\s*(?=$|[+-])")


class Swing(NamedTuple):
    """What the GM says of one attack. The tracker has no map, and guesses none of it."""

    with_: str = ""
    action: str = ""
    attribute: str = ""
    vs: str = ""  # one defense, or several with commas between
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
    position: str = ""
    reaction: bool = False  # not typed: it was paid for with no Act

    @property
    def defenses(self) -> tuple[str, ...]:
        return tuple(self.vs.split(",")) if self.vs else ()

    @property
    def at_range(self) -> bool:
        return self.ranged or self.long or self.into_melee or self.from_melee

    @property
    def shape(self) -> Hashable:
        """All of it that a strike is made from."""
        words = self.with_, self.action, self.attribute, self.vs, *self.type
        return words, self.at_range, self.two_handed


PLAIN_SWING = Swing()


class Strike(NamedTuple):
    """An attack ready to roll, be it a weapon's, a named attack or a power."""

    name: str
    pool: str
    vs: tuple[str, ...]  # damage goes by the first
    types: tuple[str, ...] = ()
    effect_dice: int = 0
    effect_die: str = ""  # empty if it deals no damage
    extra: str = ""  # `+d8`
    action: str = ""
    rating: int | None = None
    ranged: bool = False
    weapon: Weapon | None = None
    hit: Sequence[Grant] = ()  # given on a hit
    always: Sequence[Grant] = ()  # given on a miss too
    wielded: str = ""  # the weapon or named attack that deals it, or `unarmed`
    check: bool = False  # it is rolled against a defense, but is no attack

    @property
    def is_harmless(self) -> bool:
        """Whether its damage is written as 0."""
        return self.effect_dice <= 0 and self.damage() == "0"

    def damage(self, more_dice: int = 0) -> str:
        return _damage_dice(self.effect_dice + more_dice, self.effect_die, self.extra)


@lru_cache(maxsize=1024)
def _damage_dice(count: int, die: str, extra: str) -> str:
    return ((f"{count}{die}" if count > 0 else "") + extra).lstrip("+") or "0"


def half(rating: int) -> int:
    """Rounded up, and by our ruling at least one."""
    return max(1, (rating + 1) // 2)


def written_damage(damage: str) -> tuple[int, str, str]:
    """`2d6+3` as a count of effect dice, their size and the rest. With no dice it is a d6."""
    if dice := _EFFECT_DICE.match(damage := damage.strip()):
        return int(dice[1] or 1), f"d{dice[2]}", damage[dice.end() :]
    return 0, FISTS.die, f"+{damage}"


def attribute_die(sheet: Sheet, attribute: str) -> str:
    return f"+d{sheet.die(attribute)}" if sheet.die(attribute) else ""


def rolled_action(who: Combatant, action: str) -> str:
    """Meditation puts Utter in place of the action."""
    return "utter" if action and who.has("meditation") else action


def weapon_of(table: Table, who: Combatant, swing: Swing) -> tuple[str, Weapon, str]:
    """The weapon in hand: its name (empty for bare hands), its rule and its effect die."""
    if swing.with_ in book(table).weapon:
        name = swing.with_
    elif swing.with_ == UNARMED:
        name = ""
    else:
        name = ranged_weapon(table, who) if swing.at_range else ""
        name = name or next(iter(weapon_names(who.stats.sheet)), "")
    weapon = weapon_rule(table, who, name)
    return name, weapon, (swing.two_handed and weapon.two_handed) or weapon.die


def _was_rolled_with_skirmish(table: Table, who: Combatant, attribute: str) -> bool:
    """Older versions never chose Finesse by itself, and their steps must still play again alike."""
    pools = [dice.split()[0] for dice in table.inputs.rolled_before("roll", who.id)]
    pool = who.stats.sheet.pool
    return pool("skirmish", attribute) in pools and pool("finesse", attribute) not in pools


def weapon_strike(table: Table, who: Combatant, swing: Swing) -> Strike:
    sheet = who.stats.sheet
    name, weapon, die = weapon_of(table, who, swing)
    ranged = not weapon.reach or swing.at_range
    action, attribute = usual_roll(sheet, weapon, ranged)
    attribute = swing.attribute or attribute
    if (
        action == "finesse"
        and not sheet.action
        and _was_rolled_with_skirmish(table, who, attribute)
    ):
        action = "skirmish"
    action = rolled_action(who, swing.action or action)
    rating = sheet.rating(action)
    return Strike(
        name,
        sheet.pool(action, attribute),
        swing.defenses or ("iron",),
        tuple(swing.type) or weapon.types,
        half(rating),
        die,
        attribute_die(sheet, attribute),
        action,
        rating,
        ranged,
        weapon,
        wielded=name or UNARMED,
    )


def named_strike(sheet: Sheet, attack: Attack, swing: Swing) -> Strike:
    pool = attack.roll
    if swing.action or swing.attribute:
        action = swing.action or sheet.action or "skirmish"
        pool = sheet.pool(action, swing.attribute or sheet.attribute or "body")
    return _named_strike(attack, pool, swing.defenses, tuple(swing.type), swing.at_range)


@lru_cache(maxsize=256)
def _named_strike(
    attack: Attack, pool: str, vs: tuple[str, ...], types: tuple[str, ...], at_range: bool
) -> Strike:
    """A group's members all make the same one."""
    rating = re.match("([0-9]+)/", pool)
    return Strike(
        attack.name,
        pool,
        vs or (attack.vs,),
        types or attack.type,
        *written_damage(attack.damage),
        rating=int(rating[1]) if rating else None,
        ranged=attack.ranged or at_range,
        hit=(read_grant(attack.wound),) if attack.wound else (),
        wielded=attack.name,
    )


def basic_strike(table: Table, who: Combatant, swing: Swing) -> Strike:
    """The attack or weapon that is named; else the first named attack; else the usual attack."""
    if not table.plays_itself:  # a step that is played again may roll as it once did
        return _basic_strike(table, who, swing)
    notes, key = standing(table, who).notes, ("strike", swing.shape)
    strike: Strike | None = notes.get(key)
    if strike is None:
        strike = notes[key] = _basic_strike(table, who, swing)
    return strike


def _basic_strike(table: Table, who: Combatant, swing: Swing) -> Strike:
    sheet = who.stats.sheet
    attacks = {attack.name: attack for attack in sheet.attack}
    if name := exact(swing.with_, attacks) if swing.with_ else next(iter(attacks), None):
        if who.has("meditation"):
            swing = swing._replace(action="utter")
        return named_strike(sheet, attacks[name], swing)
    if swing.with_ not in ("", UNARMED) and swing.with_ not in book(table).weapon:
        raise unknown(
            swing.with_, [*attacks, *book(table).weapon], f"attack or weapon of {who} called"
        )
    return weapon_strike(table, who, swing)


def every_strike(table: Table, who: Combatant) -> list[Strike]:
    """Each named attack and carried weapon; with neither, bare hands."""
    sheet = who.stats.sheet
    strikes = [named_strike(sheet, attack, Swing()) for attack in sheet.attack]
    strikes += [weapon_strike(table, who, Swing(with_=name)) for name in weapon_names(sheet)]
    return strikes or [weapon_strike(table, who, Swing())]
