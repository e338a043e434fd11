"""A combatant's attack bonus, damage and Shock with one weapon, and how each comes about."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from beacon_engine.dice.notation import plus

from ..book import ANY_AC, Book, Weapon, parse_shock, weapon_bonus
from ..stats import Combatant, Sheet, Table, book, split_weapon
from .arms import UNARMED, arm_called, first_arm, in_hand, named_attack, skill_for, weapon_of
from .conditions import is_favored, is_plain
from .modifiers import Modifier, from_effects, total_of, weapon_words

_UNTRAINED = -2
_MOST_KNOWN = 512


class Shock(NamedTuple):
    points: int
    limit: int  # the highest AC that it reaches

    def __str__(self) -> str:
        return f"{self.points}/{'-' if self.limit == ANY_AC else self.limit}"


class Working(NamedTuple):
    """What makes up each figure. One that the sheet gives as final has no parts."""

    bonus: Sequence[Modifier] = ()
    dice: str = ""
    damage: Sequence[Modifier] = ()
    shock: Sequence[Modifier] = ()


class Strike(NamedTuple):
    """The figures of one combatant's attack with one weapon, with foci and arts but no effects."""

    name: str  # the weapon's or the attack's; empty where the sheet gives only figures
    bonus: int
    damage: str
    shock: Shock | None
    traits: tuple[str, ...] = ()
    ranged: bool = False
    attacks: int = 1  # for one Main action
    enchantment: int = 0
    skill: str = "stab"
    working: Working = Working()

    @property
    def arm(self) -> str:
        """As a sheet writes it: `long-sword+1`."""
        return f"{self.name}+{self.enchantment}" if self.enchantment else self.name


def strike_of(table: Table, who: Combatant, instead: str = "") -> Strike:
    """With what is in hand, or `instead`. A weapon that the book lacks counts as none."""
    if not instead and not who.stats.wielded and is_plain(who):
        return _usual(table, who)
    arm = instead and arm_called(table, who, instead)
    return strike_with(table, who, arm or in_hand(table, who))


_KNOWN: dict[tuple[int, int, bool], tuple[Strike, Sheet, Book]] = {}
"""By the identity of a sheet and a book, which are kept so that no other can take it."""


def _usual(table: Table, who: Combatant) -> Strike:
    """With nothing in force the sheet alone decides, and a forecast asks at every turn."""
    sheet, rules = who.stats.sheet, book(table)
    if (known := _KNOWN.get(key := (id(sheet), id(rules), who.pc))) is None:
        if len(_KNOWN) >= _MOST_KNOWN:
            _KNOWN.clear()
        known = _KNOWN[key] = (strike_with(table, who, first_arm(table, who)), sheet, rules)
    return known[0]


def unarmed_strike(table: Table, who: Combatant) -> Strike:
    """Fists. A creature with its own damage and no weapon uses that, as for fangs."""
    usual = strike_of(table, who)
    is_natural = not who.pc and weapon_of(table, who, usual.name) is None
    return usual if is_natural else strike_with(table, who, UNARMED)


def strike_with(table: Table, who: Combatant, arm: str) -> Strike:
    """With one of `arms_of`, or any weapon of the book."""
    sheet, weapon = who.stats.sheet, weapon_of(table, who, arm)
    atk, (dmg, shock), attacks = sheet.atk, _written(table, who, arm), sheet.attacks
    traits, ranged = (weapon.traits, weapon.ranged) if weapon else ((), False)
    if attack := sheet.named_attacks and named_attack(sheet, arm):
        name, enchantment, ranged = arm, 0, ranged or attack.ranged
        atk, attacks = atk if attack.atk is None else attack.atk, attack.attacks or attacks
        dmg, shock = attack.dmg or dmg, attack.shock or ("none" if ranged else shock)
        if weapon is None and weapon_bonus(dmg or "Wpn") is not None:
            weapon = weapon_of(table, who, first_arm(table, who)) or book(table).weapon[UNARMED]
    else:
        name, enchantment = split_weapon(arm)
    skill = skill_for(sheet, name, weapon)
    shared = [_attribute(sheet, weapon), ("magic", enchantment)]
    to_hit = [*_trained_bonus(table, who, name, skill), *shared]
    to_damage = [*shared, ("Killing Blow", sheet.training.killing_blow)]
    to_shock = to_damage.copy()
    if name == UNARMED or (weapon and weapon.adds_skill):
        to_damage.append((skill.capitalize(), sheet.skill_in(skill)))
    if not is_plain(who):
        words = weapon_words(name, traits, ranged)
        to_hit += from_effects(table, who, "hit", words, standing=True)
        to_damage += from_effects(table, who, "damage", words, standing=True)
        to_shock += from_effects(table, who, "shock", words, standing=True)
        attacks = max(1, attacks + total_of(from_effects(table, who, "attacks", words)))
        if "crushing-superiority" in sheet.arts and is_favored(table, who, name):
            traits = tuple(dict.fromkeys((*traits, "LL")))
    extra = weapon_bonus(dmg or "Wpn")
    if weapon and extra is not None:
        to_damage.append(("bonus", extra))
        dice = weapon.dmg
        if name == UNARMED and (flat := re.fullmatch(r"(.+)\+([0-9]+)", dice)):
            dice = flat[1]
            to_damage.append(("fists", int(flat[2])))
        dmg = plus(dice, total_of(to_damage))
    else:
        dice, to_damage = "", []
    dealt, to_shock = _shock(shock or "Wpn", weapon, to_shock)
    working = Working(to_hit if atk is None else (), dice, to_damage, to_shock)
    bonus = total_of(to_hit) if atk is None else atk
    return Strike(name, bonus, dmg, dealt, traits, ranged, attacks, enchantment, skill, working)


def _written(table: Table, who: Combatant, arm: str) -> tuple[str, str]:
    """The sheet's damage and Shock. Another weapon than the first gets only the 1 of a `Wpn+1`."""
    sheet = who.stats.sheet
    if arm == sheet.weapon or not (sheet.dmg or sheet.shock):
        return sheet.dmg, sheet.shock
    is_natural = named_attack(sheet, arm) and weapon_of(table, who, arm) is None
    if is_natural or arm == first_arm(table, who):
        return sheet.dmg, sheet.shock
    shock = parse_shock(sheet.shock)
    return (
        sheet.dmg if weapon_bonus(sheet.dmg) is not None else "",
        sheet.shock if shock and shock.by_weapon else "",
    )


def _attribute(sheet: Sheet, weapon: Weapon | None) -> Modifier:
    scores = weapon.attributes if weapon else ("str", "dex") if sheet.classes else ()
    mod = sheet.mod(*scores)
    return (max(scores, key=sheet.mod).capitalize() if mod else ""), mod


def _trained_bonus(table: Table, who: Combatant, name: str, skill: str) -> list[Modifier]:
    sheet = who.stats.sheet
    if not sheet.classes and not who.pc:
        return [("HD", sheet.hd or 0)]
    if sheet.is_untrained(skill):
        by_skill = (f"no {skill.capitalize()}", _UNTRAINED)
    else:
        by_skill = (skill.capitalize(), sheet.skill_in(skill))
    return [_class_bonus(table, who, name, skill), by_skill] if sheet.classes else [by_skill]


def _class_bonus(table: Table, who: Combatant, name: str, skill: str) -> Modifier:
    sheet = who.stats.sheet
    training = sheet.training
    bonuses = [(training.title, training.attack)]
    if skill == "punch" and "punch-hit" in training.own:
        bonuses.append(("Martial Style", int(training.own["punch-hit"])))
    if (shape := who.effect("shifted")) and (shape.detail != "humanoid" or "warform" in sheet.arts):
        bonuses.append(("form", int(training.own.get("form-bonus", 0))))
    if "favored-weapon" in training.own and is_favored(table, who, name):
        by_table = int(training.own["favored-weapon"])
        bonuses.append(("Favored Weapon", sheet.rank if "warrior" in sheet.classes else by_table))
    return max(bonuses, key=lambda each: each[1])


def _shock(
    text: str, weapon: Weapon | None, added: Sequence[Modifier]
) -> tuple[Shock | None, list[Modifier]]:
    written = parse_shock(text)
    if written is None:
        return None, []
    points, limit, parts = written.points, written.limit, []
    if written.by_weapon and weapon and (own := parse_shock(weapon.shock)) and own.points:
        parts = [("weapon", own.points), *added, ("bonus", points)]
        points, limit = total_of(parts), own.limit if limit is None else limit
    return (Shock(points, limit), parts) if points > 0 and limit is not None else (None, [])
