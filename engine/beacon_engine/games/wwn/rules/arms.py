"""What a combatant has to fight with: weapons carried or granted, and named attacks."""

from attrs import evolve

from beacon_engine.dice.notation import parse_dice
from beacon_engine.model.text import exact, fold

from ..book import Weapon, parse_shock, weapon_bonus
from ..book.amounts import worked_out
from ..stats import COMBAT_SKILLS, Combatant, NamedAttack, Sheet, Table, book, split_weapon
from .conditions import is_plain, sources
from .modifiers import weapon_words

STAND_IN = "light-spear"
"""What `Wpn` means while the sheet names no weapon that the book has."""
UNARMED = "unarmed"
_FISTS_BY_PUNCH = ("1d6", "1d8", "1d10", "1d12", "1d12+1")


def lacks_weapon(table: Table, who: Combatant) -> bool:
    """Whether the sheet's figures say `Wpn`, and there is no weapon to go by."""
    sheet = who.stats.sheet
    shock = parse_shock(sheet.shock)
    by_weapon = weapon_bonus(sheet.dmg) is not None or bool(shock and shock.by_weapon)
    return by_weapon and split_weapon(sheet.weapon)[0] not in book(table).weapon


def first_arm(table: Table, who: Combatant) -> str:
    """What the sheet's own figures are for. Empty where it gives only figures."""
    sheet = who.stats.sheet
    if sheet.weapon and split_weapon(sheet.weapon)[0] in book(table).weapon:
        return sheet.weapon
    if sheet.named_attacks and sheet.dmg in ("", sheet.named_attacks[0].dmg):
        return sheet.named_attacks[0].name
    return STAND_IN if lacks_weapon(table, who) else "" if sheet.dmg else UNARMED


def arms_of(table: Table, who: Combatant) -> list[str]:
    """All that they can attack with, in the sheet's order. Trained fists are among them."""
    sheet, weapons = who.stats.sheet, book(table).weapon
    granted = [each.rule.grants for each in sources(table, who) if each.rule.grants]
    held = [each for each in (*sheet.weapons, *granted) if split_weapon(each)[0] in weapons]
    named = [attack.name for attack in sheet.named_attacks]
    fists = [UNARMED] if fists_of(table, who) is not weapons[UNARMED] else []
    return list(dict.fromkeys((first_arm(table, who), *held, *named, *fists)))


def in_hand(table: Table, who: Combatant) -> str:
    """The first, unless they have taken up another that they still have."""
    wielded = who.stats.wielded
    return wielded if wielded and wielded in arms_of(table, who) else first_arm(table, who)


def named_attack(sheet: Sheet, name: str) -> NamedAttack | None:
    return next((each for each in sheet.named_attacks if fold(each.name) == fold(name)), None)


def arm_called(table: Table, who: Combatant, name: str) -> str | None:
    """The sword of `with=long-sword` is their own `long-sword+1`, if they carry that."""
    sheet = who.stats.sheet
    if attack := named_attack(sheet, name):
        return attack.name
    if split_weapon(name)[0] not in book(table).weapon:
        return None
    own = (who.stats.wielded, *sheet.weapons)
    return name if name in own else next((a for a in own if split_weapon(a)[0] == name), name)


def weapon_of(table: Table, who: Combatant, arm: str) -> Weapon | None:
    """A named attack that bears a weapon's name is made with that weapon."""
    weapons = book(table).weapon
    if who.stats.sheet.named_attacks and named_attack(who.stats.sheet, arm):
        return weapons.get(exact(arm, weapons) or "")
    name = split_weapon(arm)[0]
    return fists_of(table, who) if name == UNARMED else weapons.get(name)


def fists_of(table: Table, who: Combatant) -> Weapon:
    """An unarmed attack, with the best dice that a class, a focus or an art gives it."""
    bare = book(table).weapon[UNARMED]
    if is_plain(who):
        return bare
    sheet, own = who.stats.sheet, who.stats.sheet.training.own
    trained = [(own["punch-damage"], own["punch-shock"])] if "punch-damage" in own else []
    if "unarmed-combatant" in sheet.chosen_foci and not trained:  # it does nothing for a Vowed
        punch = max(0, sheet.skill_in("punch"))
        trained.append((_FISTS_BY_PUNCH[min(punch, 4)], f"{punch}/15" if punch else "none"))
    for source in sources(table, who, weapon_words(UNARMED, (), False)):
        if source.rule.unarmed:
            given = (source.rule.unarmed, source.rule.unarmed_shock or "none")
            dmg, shock = (worked_out(each, sheet, source.strength) for each in given)
            trained.append((dmg, shock))
    if not trained:
        return bare
    dmg, shock = max(trained, key=lambda each: parse_dice(each[0]).highest)
    return evolve(bare, dmg=dmg, shock=shock)


def skill_for(sheet: Sheet, arm: str, weapon: Weapon | None) -> str:
    """The combat skill that a weapon is used with. Where several would do, the best."""
    if weapon is None:
        return best_skill(sheet, *COMBAT_SKILLS)
    if "style-weaponry" in sheet.chosen_arts and not weapon.skill and arm != UNARMED:
        return best_skill(sheet, "punch", "shoot" if weapon.ranged else "stab")
    if weapon.skill:
        return best_skill(sheet, *weapon.skill.split("/"))
    if weapon.ranged:
        return best_skill(sheet, "shoot", "stab") if "T" in weapon.traits else "shoot"
    return "punch" if arm == UNARMED else "stab"


def best_skill(sheet: Sheet, *skills: str) -> str:
    if not sheet.skills:
        return skills[0]
    return max(skills, key=lambda name: (not sheet.is_untrained(name), sheet.skill_in(name)))
