"""Monsters of Foundry VTT: Worlds Without Number 1.x and 2.0, and the old-school systems."""

import re
from collections.abc import Iterator
from typing import Any

from beacon_engine.importing.documents import prose_at, system_of, text_at, value_at
from beacon_engine.importing.reading import Reading
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import listing, quoted

from .actor_weapons import DAMAGE_BONUSES, is_attack, weapon_fields
from .actors import Actor, is_set

# Where each field is kept: in 2.0; in 1.x and Old-School Essentials; in Basic Fantasy.
_PLACES = {
    "hd": ("hd", "hp.hd"),
    "hp": ("hp.max", "hp.value", "hitPoints.max", "hitPoints.value"),
    "ac": ("combat.acManual.melee", "aac.value", "armorClass.value"),
    "atk": ("combat.ab", "thac0.bba", "attackBonus.value"),
    "speed": ("movement.base.value", "movement.base", "move.value"),
    "ml": ("details.morale", "morale.value"),
    "inst": ("details.instinct",),
    "skill": ("skill", "details.skill"),
    "save": ("saves.physical.value", "saves.evasion.value"),
}
_BONUSES = {
    "ac": ("combat.ac.mod", "combat.ac.melee.mod", "aac.mod"),
    "atk": ("combat.allAttack", "combat.meleeAttack", "thac0.mod.melee"),
    "speed": ("movement.bonus",),
    "initiative": ("combat.initMod", "initiative.mod"),
}
_WITH_BONUSES = frozenset(DAMAGE_BONUSES).union(*_BONUSES.values())
_DESCRIPTIONS = ("details.biography", "biography", "details.notes", "notes", "description")
_PLACEHOLDER_HP = 4
_SEVERAL_DICE = re.compile(r"(?:[2-9]|[1-9][0-9]+)(?![0-9]| ?(?:hp|hit p))", re.I)
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_FEET = re.compile(r"([0-9]{1,6})(?: ?(?:'|ft|feet).*)?")
_DESCENDING = 19  # less a descending AC is the ascending one, and less THAC0 is the attack bonus
_UNARMORED = 10


def read_actor(document: Any, line: int, reading: Reading) -> Data:
    """A monster's statistics in this game's terms, with its abilities and its story as `notes`."""
    actor, kind = Actor(document), text_at(document, "type")
    if not isinstance(actor.system, dict) or not kind:
        raise Refusal("It is not a Foundry actor.")
    if kind.lower() not in ("monster", "npc"):
        raise Refusal(f"Its type is {quoted(kind)}, and only monsters are read.")
    found = {field: text for field, paths in _PLACES.items() if (text := actor.text(*paths))}
    if not found.keys() & {"ac", "atk"} and not actor.text("thac0.value"):
        raise Refusal("It is not an actor of Worlds Without Number or of an old-school system.")
    _health(actor, found)
    _old_school(actor, found)
    _armor(actor, found)
    if "ac" not in found:
        raise Refusal("It has no Armor Class.")
    _add_bonuses(actor, found)
    armed, unusual = weapon_fields(actor, actor.number("atk", found, "atk"))
    if effects := actor.unused_effects(_WITH_BONUSES):
        actor.say(f"the effects of {listing(effects, 'and', 4)} are not applied")
    if actor.said:
        reading.note(line, f"{text_at(document, 'name')}: {'; '.join(dict.fromkeys(actor.said))}.")
    if not _NUMBER.fullmatch(found.get("atk", "0")):
        del found["atk"]
    return found | armed | {"notes": "\n".join([*unusual, *filter(None, _prose(actor))])}


def _health(actor: Actor, found: Data) -> None:
    if count := actor.text("hitDice.number"):
        more = actor.number("hd", actor.system, "hitDice.mod")
        found["hd"] = count + actor.text("hitDice.size") + (f"{more:+}" if more else "")
    for unset in ("hp", "save", "ml"):  # Foundry's blank is 0
        if found.get(unset) == "0":
            del found[unset]
    if actor.text("hp.max", "hp.value") == str(_PLACEHOLDER_HP):
        _placeholder(actor, found)


def _placeholder(actor: Actor, found: Data) -> None:
    """A maximum of 4 may never have been set, unless the actor was hurt in play."""
    present = actor.number("its present hp", actor.system, "hp.value")
    was_hurt = present < _PLACEHOLDER_HP and _NUMBER.fullmatch(actor.text("hp.value"))
    if present > _PLACEHOLDER_HP:
        actor.say(f"hp is its maximum of 4, though it has {present} at present")
    elif not was_hurt and _SEVERAL_DICE.match(found.get("hd", "")):
        del found["hp"]
        actor.say("hp 4 is Foundry's placeholder, so its hit dice decide")


def _old_school(actor: Actor, found: Data) -> None:
    """A world that plays with descending AC and THAC0 may never have set the ascending figures."""
    is_old = value_at(actor.system, "saves.death") is not None
    descending = actor.text("ac.value")
    if is_old and found.get("ac", "0") == "0" and _NUMBER.fullmatch(descending):
        found["ac"] = str(_DESCENDING - int(descending))
        actor.say(f"ac is {found['ac']}, from a descending {descending}")
    if found.get("atk", "0") == "0" and (is_old or "atk" not in found):
        thac0 = actor.number("THAC0", actor.system, "thac0.value")
        if thac0 not in (0, _DESCENDING):
            found["atk"] = str(_DESCENDING - thac0)
            actor.say(f"atk is {found['atk']}, from THAC0 {thac0}")
    if not is_old:
        return
    actor.say("its saves are another game's, and are left out")
    encounter = _FEET.fullmatch(actor.text("movement.encounter"))
    if encounter and int(encounter[1]):
        found["speed"] = encounter[1]
    elif base := _FEET.fullmatch(actor.text("movement.base")):
        found["speed"] = str(int(base[1]) // 3)
        actor.say(f"speed is {found['speed']}, a third of {base[1]}")


def _worn(actor: Actor) -> list[Any]:
    return [item for item in actor.items("armor") if is_set(system_of(item), "equipped")]


def _armor(actor: Actor, found: Data) -> None:
    """In 2.0 equipped armor replaces the AC. Older actors hold the total, if it was ever set."""
    worn, own = _worn(actor), found.get("ac", "0")
    if not worn or not (actor.text("combat.acManual.melee") or own in ("0", str(_UNARMORED))):
        return
    body, shield, shield_alone = _UNARMORED, 0, 0
    for item in worn:
        armor, what = system_of(item), f"the AC of {text_at(item, 'name')}"
        magic = actor.number(what, armor, "mod", "aac.mod")
        ac = actor.number(what, armor, "aac.value", "ac") + magic
        if text_at(armor, "type") == "shield" or is_set(armor, "isShield"):
            shield, shield_alone = 1 + magic, ac
        else:
            body = max(body, ac)
    found["ac"] = str(max(body + shield, shield_alone))
    if found["ac"] != own:
        names = listing((text_at(item, "name") for item in worn), "and", 4)
        actor.say(f"ac is {found['ac']}, from its {names}")


def _add_bonuses(actor: Actor, found: Data) -> None:
    for field, paths in _BONUSES.items():
        own = found.get(field, "" if field == "speed" else "0")
        if bonus := actor.bonus(f"its bonus to {field}", *paths):
            if _NUMBER.fullmatch(own):
                found[field] = str(int(own) + bonus)
                actor.say(f"{field} is {found[field]}, with its bonus of {bonus:+}")
            else:
                actor.say(f"its bonus to {field} is left out")


def _prose(actor: Actor) -> Iterator[str]:
    """What matters in a fight comes first: abilities, then gear, then the story."""
    gear = []
    for item in actor.items():
        name, kind = text_at(item, "name"), text_at(item, "type")
        text = " ".join(prose_at(system_of(item), "description").split())
        if kind in ("armor", "item", "container"):
            gear.append(name)
        elif kind != "skill" and (text or not is_attack(item)):
            yield ": ".join(filter(None, (name, text)))
    if moves := actor.text("movement.value"):
        yield f"Move: {moves}"
    if any(gear):
        yield f"Gear: {', '.join(filter(None, gear))}"
    yield from (prose_at(actor.system, path) for path in _DESCRIPTIONS)
