"""What a combatant has to choose from: its weapons and abilities, in one shape."""

from typing import NamedTuple

from beacon_engine.dice.estimates import average
from beacon_engine.rules.counters import has_uses

from ..book import Ability, Book, Condition, Weapon
from ..rules.attacks import weapons_of
from ..rules.phases import NUMBERS
from ..stats import Combatant, Sheet, Table, abilities_of, book

LASTS = 3  # the most rounds for which an effect is counted


class Option(NamedTuple):
    name: str
    does: Ability
    weapon: Weapon | None  # if it is an ordinary attack
    phase: int  # the one in which a PC takes it, or 0 for any
    kind: str  # of harm: damage, discord or stress
    friendly: bool
    gift: float  # the good that its effects do their bearer, in HP; below 0 is harm


class Kit(NamedTuple):
    standard: tuple[Option, ...]
    extras: tuple[Option, ...]  # minor and free
    reactions: tuple[Option, ...]
    weapons: tuple[Option, ...]  # the usual attack first
    improvised: Option
    unused: tuple[str, ...]
    threat: float  # rough harm in a round


# Sheets are slow to hash, so they are known by identity. Holding them keeps that from being reused.
_KITS: dict[tuple[int, int, bool], tuple[Kit, Sheet, object]] = {}
_MOST_KITS = 1000


def good_of(rule: Condition, level: int | None) -> float:
    """What a round of an effect is worth to its bearer, in HP. A marker is worth nothing."""
    numbers = 0.25 * rule.dodge + 0.1 * rule.adef + 0.6 * (rule.armor + rule.damage)
    numbers += rule.accuracy - rule.attacked
    return numbers * rule.times(level) - (average(rule.tick_at(level)) if rule.tick else 0)


def _kind(types: str) -> str:
    named = types.lower().split("/")
    return next((kind for kind in ("stress", "discord") if kind in named), "damage")


def _of_weapon(name: str, weapon: Weapon) -> Option:
    does = Ability(
        attack="adef" if weapon.aetheric else "dodge",
        accuracy=weapon.accuracy,
        damage=weapon.damage,
        mp=weapon.mp,
    )
    phase = NUMBERS["skirmish" if weapon.ranged else "brawl"]
    return Option(name, does, weapon, phase, _kind(weapon.type), False, 0)


def of_ability(known: Book, name: str) -> Option:
    does, gift = known.ability[name], 0.0
    for rule in map(known.effects.__getitem__, does.gives):
        rounds = does.rounds or (1 if rule.until_next_turn else LASTS)
        gift += good_of(rule, rule.level and (does.level or rule.level)) * min(rounds, LASTS)
    friendly = does.is_friendly or (not does.targets and not does.harms and gift > 0)
    return Option(name, does, None, NUMBERS.get(does.phase, 0), _kind(does.type), friendly, gift)


def _has_a_use(known: Book, option: Option) -> bool:
    does = option.does
    if not option.friendly:
        return bool(does.damage) or option.gift < 0
    cures = any(known.effects[name].kind == "condition" for name in does.clears)
    return bool(does.healing) or cures or option.gift > 0


def _pack(table: Table, who: Combatant) -> Kit:
    known, sheet = book(table), who.stats.sheet
    weapons = tuple(_of_weapon(*pair) for pair in weapons_of(table, sheet).items())
    every = (of_ability(known, name) for name in abilities_of(table, who))
    abilities = [each for each in every if _has_a_use(known, each)]
    used = {each.name for each in (*weapons, *abilities)}
    standard = (*weapons, *(each for each in abilities if each.does.action == "standard"))
    harm = max(
        average(each.does.damage or "0") * (2 if each.does.takes_several else 1)
        for each in standard
    )
    return Kit(
        standard,
        tuple(each for each in abilities if each.does.action in ("minor", "free")),
        tuple(each for each in abilities if each.does.action == "reaction"),
        weapons,
        _of_weapon("improvised-weapon", known.weapon["improvised-weapon"]),
        tuple(name for name in (*sheet.weapon, *sheet.abilities) if name not in used),
        max(0.1, 0.65 * harm * (1 if who.pc else len(sheet.initiative))),
    )


def kit_of(table: Table, who: Combatant) -> Kit:
    key = id(who.stats.sheet), id(table.homebrew), who.pc
    if key not in _KITS:
        if len(_KITS) > _MOST_KITS:
            _KITS.clear()
        _KITS[key] = _pack(table, who), who.stats.sheet, table.homebrew
    return _KITS[key][0]


def can_carry_out(who: Combatant, does: Ability) -> bool:
    """Whether no marker on them forbids it."""
    if not who.effects:
        return True
    if does.attack == "dodge" and not does.mp and who.has("disarmed"):
        return False
    return does.phase != "channel" or not who.has("silenced")


def can_use(who: Combatant, option: Option) -> bool:
    does = option.does
    if does.mp > who.stats.mp or not has_uses(who, option.name):
        return False
    return can_carry_out(who, does) and not (does.phase == "channel" and who.has("channeling"))


def usable_weapons(who: Combatant, kit: Kit) -> list[Option]:
    """Their own, or failing those an improvised one."""
    own = [each for each in kit.weapons if can_use(who, each)]
    return own or [each for each in (kit.improvised,) if can_use(who, each)]
