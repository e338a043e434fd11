"""What a combatant holds: which weapon, its effect die, and what they usually roll with it."""

from attrs import evolve

from ..book import Weapon
from ..stats import SIZES, Combatant, Sheet, Table, book

UNARMED = "unarmed"
FISTS = Weapon(die="d6")
_POTENT_FISTS = Weapon(die="d6", light=True)
_DICE = ("d4", "d6", "d8", "d10", "d12")


def weapon_names(sheet: Sheet) -> list[str]:
    """The carried weapons, the usual one first, without their own dice."""
    return list(dict.fromkeys(each.partition(":")[0] for each in sheet.carried))


def weapon_rule(table: Table, who: Combatant, name: str) -> Weapon:
    """A weapon as this combatant wields it. Any other name means bare hands.

    A die on the sheet, as in `longspear:d10`, stands whatever the wielder's size or grip.
    """
    sheet = who.stats.sheet
    weapon = book(table).weapon.get(name)
    if weapon is None:
        weapon = _POTENT_FISTS if sheet.has("arcane-potency") else FISTS
    for each in (sheet.weapon, *sheet.weapons):
        if each.startswith(f"{name}:"):
            return evolve(weapon, die=each.partition(":")[2], two_handed="")
    if sheet.size == "medium":
        return weapon
    step = 1 if SIZES.index(sheet.size) > SIZES.index("medium") else -1
    return evolve(
        weapon, die=_stepped(weapon.die, step), two_handed=_stepped(weapon.two_handed, step)
    )


def _stepped(die: str, step: int) -> str:
    if die not in _DICE:
        return die
    return _DICE[max(0, min(_DICE.index(die) + step, len(_DICE) - 1))]


def melee_weapon(table: Table, who: Combatant) -> str:
    """The first carried weapon that has a reach; empty if there is none."""
    names = weapon_names(who.stats.sheet)
    return next((name for name in names if weapon_rule(table, who, name).reach), "")


def ranged_weapon(table: Table, who: Combatant) -> str:
    """The first carried weapon that shoots or can be thrown; empty if there is none."""
    names = weapon_names(who.stats.sheet)
    return next((name for name in names if can_shoot(weapon_rule(table, who, name))), "")


def can_shoot(weapon: Weapon) -> bool:
    return bool(weapon.range or not weapon.reach)


def usual_roll(sheet: Sheet, weapon: Weapon, ranged: bool) -> tuple[str, str]:
    """The action and the attribute of the usual attack with a weapon."""
    if ranged:
        return (
            sheet.ranged_action or sheet.action or "hunt",
            sheet.ranged_attribute or sheet.attribute or "body",
        )
    deft = sheet.rating("finesse") > sheet.rating("skirmish") and not weapon.heavy
    return sheet.action or ("finesse" if deft else "skirmish"), sheet.attribute or "body"


def usual_melee_roll(table: Table, who: Combatant) -> tuple[str, str]:
    """The action and the attribute of the usual melee attack."""
    weapon = weapon_rule(table, who, melee_weapon(table, who))
    return usual_roll(who.stats.sheet, weapon, ranged=False)


def usual_attack_roll(table: Table, who: Combatant) -> tuple[str, str]:
    """The action and the attribute of the usual attack, be it a blow or a shot."""
    sheet = who.stats.sheet
    weapon = weapon_rule(table, who, next(iter(weapon_names(sheet)), ""))
    return usual_roll(sheet, weapon, ranged=not weapon.reach)
