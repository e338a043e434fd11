"""Actors of Foundry VTT's Worlds Without Number system, 1.x and 2.0."""

import re
from typing import Any

from beacon_engine.importing.documents import number_at, system_of, text_at, value_at
from beacon_engine.importing.reading import Reading
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import fold, listing, quoted

from .printed_values import with_bonus

_DICE = re.compile(r"(?:[0-9]*d[0-9]+|[0-9]+)(?: ?[+-] ?(?:[0-9]*d[0-9]+|[0-9]+))*", re.IGNORECASE)
_SPEED = re.compile(r"[0-9]+(?: ?m\b)?")
_HIT_DICE = re.compile(r"^(?:1/2|[0-9]+(?:d[0-9]+)?)", re.IGNORECASE)
_PLAIN_ATTACK = re.compile(
    r"[^,]+, -?[0-9]{1,2}, [1-9]?[0-9]?(?:d[1-9][0-9]?)?(?<=[0-9])(?:[+-][0-9]{1,2})?, "
    r"(?:none|[0-9]{1,2}/(?:[0-9]{1,2}|-)), [1-9]"
)
_LONGEST_NAME = 40
# Where each field is kept: in 2.0, then in 1.x.
_PLACES = {
    "hd": ("hd", "hp.hd"),
    "hp": ("hp.max", "hp.value"),
    "ac": ("combat.acManual.melee", "aac.value"),
    "atk": ("combat.ab", "thac0.bba"),
    "speed": ("movement.base.value", "movement.base"),
    "ml": ("details.morale",),
    "inst": ("details.instinct",),
    "skill": ("skill", "details.skill"),
    "save": ("saves.physical.value", "saves.evasion.value"),
}


def _weapons(actor: Any) -> list[Any]:
    items = value_at(actor, "items")
    return [
        item
        for item in (items if isinstance(items, list) else ())
        if value_at(item, "type") == "weapon" and _DICE.match(text_at(system_of(item), "damage"))
    ]


def _weapon_fields(system: Any, weapon: Any, bonus: int) -> Data:
    """What a weapon gives. The actor's damage bonus counts for Shock as well."""
    dice = _DICE.match(text_at(weapon, "damage"))
    shock = text_at(weapon, "shock.damage")
    has_shock = shock.lower() not in ("", "0", "-", "none")
    limit = text_at(weapon, "shock.ac") or "-"
    return {
        "atk": str(number_at(system, *_PLACES["atk"]) + number_at(weapon, "bonus")),
        "attacks": str(max(1, number_at(weapon, "counter.max"))),
        "dmg": with_bonus(dice[0] if dice else "", bonus),
        "shock": f"{with_bonus(shock, bonus)}/{limit}" if has_shock else "none",
    }


def _named_attacks(system: Any, weapons: list[Any], bonus: int) -> tuple[list[str], list[str]]:
    """Each weapon as `attack=` takes it, and the names of those whose figures it cannot hold."""
    attacks: dict[str, str] = {}
    left_out = []
    for item in weapons:
        name = " ".join(re.findall(r"[\w'-]+", text_at(item, "name")))[:_LONGEST_NAME]
        own = _weapon_fields(system, system_of(item), bonus)
        written = ", ".join([name, *(own[key] for key in ("atk", "dmg", "shock", "attacks"))])
        if _PLAIN_ATTACK.fullmatch(written) and fold(name) not in attacks:
            attacks[fold(name)] = written
        elif item is weapons[0]:
            return [], [text_at(each, "name") for each in weapons[1:]]
        else:
            left_out.append(text_at(item, "name"))
    return list(attacks.values()), left_out


def read_actor(actor: Any, line: int, reading: Reading) -> Data:
    """A monster's statistics, with those of its first weapon. Several become named attacks."""
    system, kind = system_of(actor), text_at(actor, "type")
    if not isinstance(system, dict) or not kind:
        raise Refusal("It is not a Foundry actor.")
    if kind.lower() not in ("monster", "npc"):
        raise Refusal(f"Its type is {quoted(kind)}, and only monsters are read.")
    found = {field: text for field, paths in _PLACES.items() if (text := text_at(system, *paths))}
    if not found.keys() & {"ac", "atk"}:
        raise Refusal("It is not an actor of the Worlds Without Number system.")
    if "ac" not in found:
        raise Refusal("It has no Armor Class.")
    for unset in ("hp", "save", "ml"):  # Foundry's blank is 0
        if found.get(unset) == "0":
            del found[unset]
    # A creature can do without these, so text that cannot be read is only noted.
    for field, usable in (("speed", _SPEED), ("hd", _HIT_DICE)):
        if (text := found.pop(field, "")) and (part := usable.search(text)):
            found[field] = part[0]
        elif text:
            reading.note(line, f"{text_at(actor, 'name')}: {field} {quoted(text)} is left out.")
    bonus = number_at(system, "combat.damageBonus", "damageBonus")
    weapons = _weapons(actor)
    if not weapons:
        return found | dict.fromkeys(("dmg", "shock") if bonus else (), with_bonus("Wpn", bonus))
    name = text_at(actor, "name")
    if weapons[1:]:
        attacks, left_out = _named_attacks(system, weapons, bonus)
        found |= {"attack": "; ".join(attacks)} if attacks[1:] else {}
        if left_out:
            used = text_at(weapons[0], "name")
            reading.note(
                line, f"{name} attacks with {used}; left out: {listing(left_out, 'and', 4)}."
            )
    weapon = system_of(weapons[0])
    if not _DICE.fullmatch(damage := text_at(weapon, "damage")):
        reading.note(line, f"{name}: only the first dice of {quoted(damage)} are kept.")
    return found | _weapon_fields(system, weapon, bonus)
