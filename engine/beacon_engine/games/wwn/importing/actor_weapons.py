"""The weapons of a Foundry VTT actor. The first gives its damage, and several are named attacks."""

import re
from typing import Any

from beacon_engine.importing.documents import system_of, text_at
from beacon_engine.model.data import Data
from beacon_engine.model.text import fold, listing, quoted

from .actors import Actor, is_set
from .printed_values import with_bonus

DAMAGE_BONUSES = ("combat.damageBonus", "damageBonus", "combat.allDamage")
_MOST_ATTACKS = 20
_LONGEST_NAME = 40
_DICE = re.compile(r"(?:[0-9]*d[0-9]+|[0-9]+)(?: ?[+-] ?(?:[0-9]*d[0-9]+|[0-9]+))*", re.IGNORECASE)
_PLAIN_ATTACK = re.compile(
    r"[^,]+, -?[0-9]{1,2}, [1-9]?[0-9]?(?:d[1-9][0-9]?)?(?<=[0-9])(?:[+-][0-9]{1,2})?, "
    r"(?:none|[0-9]{1,2}/(?:[0-9]{1,2}|-)), [1-9]"
)


def damage_of(item: Any) -> str:
    return text_at(system_of(item), "damage", "damage.value")


def is_attack(item: Any) -> bool:
    """A weapon with no damage, such as a gaze, is an ability."""
    return text_at(item, "type") == "weapon" and bool(_dice_of(item).strip("0"))


def _dice_of(item: Any) -> str:
    found = _DICE.match(damage_of(item))
    return found[0].lower() if found else ""


def _figures(actor: Actor, item: Any, atk: int, bonus: int) -> Data:
    """What a weapon gives. The actor's damage bonus counts for Shock as well."""
    weapon, name = system_of(item), text_at(item, "name")
    shock = text_at(weapon, "shock.damage")
    has_shock = shock.lower() not in ("", "0", "-", "none")
    any_ac = is_set(actor.system, "combat.allWeaponsShockAnyAc")
    limit = "-" if any_ac else text_at(weapon, "shock.ac") or "-"
    if _dice_of(item) != damage_of(item).lower():
        actor.say(f"dmg keeps only the first dice of {quoted(damage_of(item))}")
    return {
        "atk": str(atk + actor.number(f"the bonus of {name}", weapon, "bonus", "bonusAb.value")),
        "attacks": str(max(1, actor.number(f"the count of {name}", weapon, "counter.max"))),
        "dmg": with_bonus(_dice_of(item), bonus),
        "shock": f"{with_bonus(shock, bonus)}/{limit}" if has_shock else "none",
    }


def weapon_fields(actor: Actor, atk: int) -> tuple[Data, list[str]]:
    """The fields that its weapons give, and a line for each that no named attack can hold."""
    bonus = actor.bonus("its damage bonus", *DAMAGE_BONUSES)
    weapons = list(filter(is_attack, actor.items()))
    if not weapons:
        return dict.fromkeys(("dmg", "shock") if bonus else (), with_bonus("Wpn", bonus)), []
    figures = [_figures(actor, item, atk, bonus) for item in weapons]
    named: dict[str, str] = {}
    left_out: dict[str, str] = {}
    for place, (item, own) in enumerate(zip(weapons, figures, strict=True)):
        name = " ".join(re.findall(r"[\w'-]+", text_at(item, "name")))[:_LONGEST_NAME] or "Attack"
        rest = "{atk}, {dmg}, {shock}, {attacks}".format(**own)
        if named.get(fold(name), f"{name}, {rest}") != f"{name}, {rest}":
            name = f"{name} {place + 1}"
        # The first named attack is the usual one, so without it there can be no others.
        has_room = not place or 0 < len(named) < _MOST_ATTACKS
        if has_room and _PLAIN_ATTACK.fullmatch(f"{name}, {rest}"):
            named[fold(name)] = f"{name}, {rest}"
        elif place:
            left_out[name] = "{}: atk {atk}, {attacks} x {dmg}, Shock {shock}".format(name, **own)
    if left_out:
        used, others = text_at(weapons[0], "name"), listing(left_out, "and", 4)
        actor.say(f"it attacks with {used}; left out: {others}, but for a line in its notes")
    several = {"attack": "; ".join(named.values())} if len(named) > 1 else {}
    return figures[0] | several, list(left_out.values())
