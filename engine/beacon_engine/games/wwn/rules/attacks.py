"""The hit roll, its damage, and Shock."""

from math import inf
from typing import NamedTuple

from attrs import evolve

from beacon_engine.dice.notation import parse_dice, plus
from beacon_engine.rules.effects import lift

from ..stats import Combatant, Table, book
from .actions import take_action
from .budgets import pay_for_attack, this_round
from .checks import chance_of
from .contests import grapplers, is_grappling, past_screens
from .health import Harm, hurt, let_go
from .modifiers import (
    Modifier,
    armor_class,
    explained,
    from_effects,
    has_shield,
    helpless,
    in_force,
    total_of,
    working,
)
from .strikes import Strike, bare_strike

COVER = {"half": -2, "full": -4}
MOST_IN_A_SWARM = 3
_PIERCES_SEALED_ARMOR = 16


class Swing(NamedTuple):
    """How one attack is made."""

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


def pay(table: Table, who: Combatant, swing: Swing) -> Swing:
    """Spend what an attack costs. A charge or snap attack begun with `act` carries over."""
    if swing.free:
        return swing
    paid = who.stats.round
    if swing.charge and not (paid.attacks and who.has("charging")):
        take_action(table, who, "charge")
    elif paid.opening == "charge":
        swing = swing._replace(charge=True)
    elif paid.opening == "snap-attack":
        swing = swing._replace(snap=True)
    elif paid.opening == "ranged-attack":
        swing = swing._replace(ranged=True)
    pay_for_attack(table, who)
    return swing


def make_attack(
    table: Table, who: Combatant, target: Combatant, strike: Strike, swing: Swing
) -> None:
    swing = pay(table, who, swing)
    if not swing.ranged and (strike.ranged or swing.long or swing.engaged):
        swing = swing._replace(ranged=True)
    if not table.unattended:
        _check_fitness(table, who, strike, swing)
    target = past_screens(table, who, target)
    if table.supplied_choice("defend", target) == "yes":
        take_action(table, target, "total-defense")
    hit, margin = roll_to_hit(table, who, target, strike, swing)
    if table.supplied_choice("luck", target) == "yes":
        hit = _veterans_luck(table, target if hit else who, hit)
    if _armor_turns(table, target, strike, swing):
        table.say(f"{target}'s armor turns any such weapon, unless it is `magic`.")
        return
    shock = _shock(table, target, strike, swing)
    shielded = has_shield(target) and not target.stats.round.shield_used and not swing.swarm
    harm: Harm = "nonlethal" if swing.nonlethal else "lethal"
    if not table.unattended:
        _mark_answers(
            table, who, target, strike, hit, margin < 2 if hit else not shielded and shock > 0
        )
    if hit:
        amount = roll_damage(table, who, strike, swing, 0 if shielded else shock)
        hurt(table, target, amount, who, harm=harm)
    elif shock and shielded:
        this_round(target, shield_used=True)
        table.announce(f"{target}'s shield stops the Shock.", target)
    elif shock:
        hurt(table, target, shock, who, "Shock", harm)


def _check_fitness(table: Table, who: Combatant, strike: Strike, swing: Swing) -> None:
    weapon = strike.name.replace("-", " ")
    if weapon not in ("", "unarmed"):
        if is_grappling(table, who):
            table.warn(f"{who} is in a grapple, and should fight unarmed (with=unarmed).")
        if swing.nonlethal and "LL" not in strike.traits:
            table.warn(f"The {weapon} is not a less lethal weapon.")
    if swing.engaged and strike.ranged and "2H" in strike.traits:
        table.warn(f"The {weapon} cannot be used in melee.")


def _hit_modifiers(table: Table, who: Combatant, target: Combatant, swing: Swing) -> list[Modifier]:
    situation = (
        ("charge", 2 * swing.charge),
        ("snap", -4 * swing.snap),
        ("swarm", 2 * min(swing.swarm, MOST_IN_A_SWARM)),
        ("dual", -swing.dual),
        ("cover", COVER.get(swing.cover, 0)),
        ("long range", -2 * swing.long),
        ("in melee", -4 * swing.engaged),
        ("unseen", -4 * swing.unseen),
        ("prone target", (-2 if swing.ranged else 2) * target.has("prone")),
        ("prone", -4 * (who.has("prone") and not swing.ranged)),
        ("mod", swing.mod),
    )
    return [each for each in situation if each[1]] + from_effects(table, who, "hit")


def roll_to_hit(
    table: Table,
    who: Combatant,
    target: Combatant,
    strike: Strike,
    swing: Swing,
    does: str = "attacks",
) -> tuple[bool, int]:
    """Whether it hits, and by how much."""
    modifiers = _hit_modifiers(table, who, target, swing)
    ac = armor_class(table, target, piercing="AP" in strike.traits)
    needs, dice = ac.total - total_of(modifiers), plus("d20", strike.bonus)
    if table.unattended:
        margin = table.roll("roll", dice, who).total - needs
        return margin >= 0, margin
    said = f"{who} {does} {target}"
    roll = table.roll(
        "roll",
        dice,
        who,
        own=True,
        prompt=f"{said}, AC {ac.total}" + (f" (then{working(modifiers)})" if modifiers else ""),
        odds=chance_of(needs, "to hit"),
        plus_skill=who.pc and who.stats.sheet.atk is None,
    )
    hit = roll.total >= needs
    outcome = "hit" if hit else "miss"
    table.record_check(outcome, roll.total + total_of(modifiers))
    text = f"{said}: {explained(roll, modifiers)} vs {ac}, {outcome}."
    table.say(text, who, target, public=f"{said}: {outcome}.")
    return hit, roll.total - needs


def _veterans_luck(table: Table, who: Combatant, hit: bool) -> bool:
    if who.stats.luck_spent:
        table.warn(f"{who} has already used Veteran's Luck in this scene.")
    elif not who.stats.sheet.veteran:
        table.warn(f"{who} lacks Veteran's Luck (veteran=yes).")
    who.stats = evolve(who.stats, luck_spent=True)
    table.outcome = "miss" if hit else "hit"
    table.announce(f"{who}'s Veteran's Luck makes it a {table.outcome}.", who)
    return not hit


def _mark_answers(
    table: Table, who: Combatant, target: Combatant, strike: Strike, hit: bool, avoidable: bool
) -> None:
    """Leave word of the Instant actions that could still change this attack."""
    table.tally("hit" if hit else "miss", target, who, detail="LL" * ("LL" in strike.traits))
    free = table.started and target.stats.round.main and not helpless(table, target)
    if avoidable and free and not target.has("total-defense"):
        table.tally("avoidable", target, who, detail="hit" if hit else "Shock")


def _armor_turns(table: Table, target: Combatant, strike: Strike, swing: Swing) -> bool:
    """Grand plate. Only a named weapon can be judged."""
    armor = book(table).armor.get(target.stats.sheet.armor)
    if not (armor and armor.sealed and strike.name) or swing.magic or target.has("grappled"):
        return False
    shot = strike.ranged and "T" not in strike.traits
    keen = strike.shock is not None and strike.shock.limit >= _PIERCES_SEALED_ARMOR
    return not (shot or keen or "2H" in strike.traits)


def _shock(table: Table, target: Combatant, strike: Strike, swing: Swing) -> int:
    """What a miss deals, if no shield stops it."""
    if strike.shock is None or swing.ranged:
        return 0
    if swing.swarm:
        return 0 if target.has("total-defense") else strike.shock.points
    if any(rule.stops_shock for _, rule in in_force(table, target)):
        return 0
    return strike.shock.points if armor_class(table, target).total <= strike.shock.limit else 0


def roll_damage(
    table: Table, who: Combatant, strike: Strike, swing: Swing, least: int = 0, name: str = "damage"
) -> int:
    sheet = who.stats.sheet
    unknown = who.pc and not (sheet.dmg or sheet.weapon)
    roll = table.roll(name, strike.damage, who, own=name == "damage", plus_skill=unknown)
    modifiers = [("dual", 2 * swing.dual), *from_effects(table, who, "damage")]
    if swing.swarm:
        room = inf if unknown else max(0, parse_dice(strike.damage).highest - roll.total)
        modifiers.append(("swarm", int(min(swing.swarm, MOST_IN_A_SWARM, room))))
    amount = max(0, roll.total + total_of(modifiers))
    if not table.unattended and (roll.working or amount != roll.total or amount < least):
        raised = f", raised to the Shock of {least}" if amount < least else ""
        table.say(f"Damage: {explained(roll, modifiers)}{raised}.")
    return max(amount, least)


def crush(table: Table, victim: Combatant) -> None:
    """As a round ends, each grappler deals its unarmed damage."""
    if (grappled := victim.effect("grappled")) is None:
        return
    holding = grapplers(table, victim)
    if grappled.source and not holding:  # the grappler has been removed
        lift(table, victim, grappled)
    for who in holding:
        if helpless(table, who):
            let_go(table, who)
        elif victim.stats.state == "up":
            table.announce(f"{who} crushes {victim}.", who, victim)
            amount = roll_damage(table, who, bare_strike(table, who), Swing(), name="grappled")
            hurt(table, victim, amount, who)
