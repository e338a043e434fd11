"""The hit roll and the damage roll, with all that modifies them."""

from collections.abc import Collection
from math import inf
from typing import NamedTuple

from beacon_engine.dice.notation import edge, parse_dice, plus

from ..stats import Combatant, Table
from .blows import added
from .checks import odds_of_reaching
from .conditions import is_caster, is_favored, is_plain, reason_for, twice
from .focus_uses import level_of
from .modifiers import (
    Modifier,
    armor_class,
    dice_from_effects,
    explained,
    from_effects,
    modifiers_text,
    net_edge,
    total_of,
    weapon_words,
)
from .strikes import Strike

COVER = {"half": -2, "full": -4}
MOST_IN_A_SWARM = 3
TOTAL_DEFENSE_AC = 2


class AttackOptions(NamedTuple):
    """How one attack is made: the flags and modifiers of `attack`."""

    charge: bool = False
    snap: bool = False
    free: bool = False
    swarm: int = 0
    ranged: bool = False
    cover: str = ""
    long: bool = False
    engaged: bool = False
    unseen: bool = False
    dual: bool = False
    nonlethal: bool = False
    magic: bool = False
    mod: int = 0


def words_of(
    table: Table, who: Combatant, target: Combatant, strike: Strike, options: AttackOptions
) -> Collection[str]:
    """What `when` may read of this attack. Empty if nothing is in force on either of them."""
    if is_plain(who) and is_plain(target):
        return ()
    magic = options.magic or bool(
        reason_for(
            table, who, "magic_weapon", weapon_words(strike.name, strike.traits, options.ranged)
        )
    )
    words = weapon_words(strike.name, strike.traits, options.ranged, magic)
    marks = (each for each in target.effects if each.kind == "tag" or each.source == who.id)
    words |= {f"to-{each.name}" for each in marks}
    if not options.ranged and is_favored(table, who, strike.name):
        words |= {"favored"}
    if is_caster(target):
        words |= {"at-caster"}
    return words | {"surprise"} if target.has("surprised") and not options.long else words


def _hit_modifiers(
    table: Table, who: Combatant, target: Combatant, strike: Strike, options: AttackOptions
) -> list[Modifier]:
    modifiers: list[Modifier] = []
    if options.charge:
        modifiers.append(("charge", 2))
    if options.snap:
        modifiers.append(("snap", -4))
    if options.swarm:
        modifiers.append(("swarm", 2 * min(options.swarm, MOST_IN_A_SWARM)))
    if options.dual:
        modifiers.append(("dual", -1))
    if options.cover:
        modifiers.append(("cover", COVER[options.cover]))
    if options.long:
        modifiers.append(("long range", -2))
    is_knife = "S" in strike.traits and "T" in strike.traits
    at_ease = options.engaged and (
        level_of(who, "deadeye") == 2 or (is_knife and level_of(who, "close-combatant"))
    )
    if options.engaged and not at_ease:
        modifiers.append(("in melee", -4))
    if options.unseen:
        modifiers.append(("unseen", -4))
    if target.has("prone"):
        modifiers.append(("prone target", -2 if options.ranged else 2))
    if who.has("prone") and not options.ranged:
        modifiers.append(("prone", -4))
    if options.mod:
        modifiers.append(("mod", options.mod))
    return modifiers


def roll_to_hit(
    table: Table,
    who: Combatant,
    target: Combatant,
    strike: Strike,
    options: AttackOptions,
    does: str = "attacks",
) -> tuple[bool, int]:
    """Whether it hits, and by how much."""
    about = words_of(table, who, target, strike, options)
    modifiers = _hit_modifiers(table, who, target, strike, options)
    way, why = 0, ""
    if about:
        if reason := (
            reason_for(table, who, "always_hits", about) or reason_for(table, target, "defenseless")
        ):
            table.outcome = "hit"
            table.announce(f"{who} {does} {target}, and cannot miss ({reason}).", who, target)
            return True, TOTAL_DEFENSE_AC
        modifiers += added(table, who, strike, "hit", about)
        modifiers += from_effects(table, target, "to_be_hit", about)
        floors = from_effects(table, who, "least_hit", about)
        name, least = max(floors, key=lambda floor: floor[1], default=("", strike.bonus))
        if least > strike.bonus:
            modifiers.append((name, least - strike.bonus))
        reasons = twice(table, who, "hit_twice", about) + twice(
            table, target, "attacked_twice", about
        )
        way, why = net_edge(reasons)
    ac = armor_class(table, target, piercing="AP" in strike.traits, about=about)
    needs = ac.total - total_of(modifiers)
    said = prompt = ""
    if not table.unattended:  # a forecast has no use for the words, which are slow to build
        said = f"{who} {does} {target}"
        prompt = f"{said}, AC {ac.total}{why}" + (
            f" (then{modifiers_text(modifiers)})" if modifiers else ""
        )
    roll = table.roll(
        "roll",
        plus("d20", strike.bonus) + edge(way),
        who,
        own=True,
        prompt=prompt,
        odds=odds_of_reaching(needs, "to hit"),
        plus_skill=who.pc and who.stats.sheet.atk is None,
    )
    hit = roll.total >= needs
    if not table.unattended:
        outcome = "hit" if hit else "miss"
        table.record_check(outcome, roll.total + total_of(modifiers))
        text = f"{said}: {explained(roll, modifiers)}{why} vs {ac}, {outcome}."
        table.say(text, who, target, public=f"{said}: {outcome}.")
    return hit, roll.total - needs


def roll_damage(
    table: Table,
    who: Combatant,
    strike: Strike,
    options: AttackOptions,
    least: int = 0,
    name: str = "damage",
    about: Collection[str] = (),
) -> int:
    """The damage of a hit, which is at least `least`. `name` is the roll's."""
    sheet = who.stats.sheet
    dice_unknown = who.pc and not (sheet.dmg or sheet.weapon)
    dice, way, why = strike.damage, 0, ""
    modifiers: list[Modifier] = []
    if not is_plain(who):
        about = about or weapon_words(strike.name, strike.traits, options.ranged)
        modifiers = added(table, who, strike, "damage", about)
        way, why = net_edge(twice(table, who, "damage_twice", about))
        for reason, more in dice_from_effects(table, who, "extra_damage", about):
            dice, why = f"{dice}+{more}", f"{why} ({more} is {reason})"
    prompt = f"{who}, damage{why}" if why else ""
    roll = table.roll(name, dice, who, own=name == "damage", prompt=prompt, plus_skill=dice_unknown)
    if way and (roll.working or table.unattended):  # a total that is called out is the kept one
        again = table.roll("extra", dice, who, unasked=True)
        roll = max(roll, again, key=lambda each: way * each.total)
    if options.dual:
        modifiers.insert(0, ("dual", 2))
    if options.swarm:
        room = inf if dice_unknown else max(0, parse_dice(dice).highest - roll.total)
        modifiers.append(("swarm", int(min(options.swarm, MOST_IN_A_SWARM, room))))
    amount = max(0, roll.total + total_of(modifiers))
    if not table.unattended and (roll.working or amount != roll.total or amount < least):
        raised = f", raised to the Shock of {least}" if amount < least else ""
        table.say(f"Damage: {explained(roll, modifiers)}{why}{raised}.")
    return max(amount, least)
