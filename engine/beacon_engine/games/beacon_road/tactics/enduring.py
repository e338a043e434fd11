"""Once a hit's damage is known: who takes it, and the boxes and resistance that lessen it."""

from ..rules.consequences import Threat, foresee, resist, step_in
from ..rules.damage import Guard
from ..rules.defending import Blow
from ..rules.rolls import RESISTANCE_STRESS
from ..stats import Combatant, Table
from .odds import chance
from .reacting import can_react
from .targets import allies
from .worth import bare_grant, effect_worth, has_room, share_taken, stress_price

WORST_RESISTANCE = max(RESISTANCE_STRESS.values())
HEAVY = {"armor": 5, "shield": 5, "special": 4}
"""A box goes on a hit that takes one part in so many of the maximum HP."""


def _is_doomed(who: Combatant, damage: float) -> bool:
    """Whether the hit will fell them, whatever boxes they mark."""
    stats = who.stats
    return (damage // 2 if stats.armor or stats.shield else damage) >= stats.hp


def bearer(table: Table, blow: Blow) -> Combatant:
    """A PC steps in for one whom the hit would fell, if it leaves them well on their feet."""
    target = blow.target
    if not target.pc or blow.unseen or not blow.damage or target.stats.state != "up":
        return target
    if not _is_doomed(target, blow.damage * share_taken(table, target, blow.strike.types)):
        return target
    able = [
        who
        for who in allies(table, target)
        if who.pc
        and who is not target
        and who.stats.hp > 1.5 * blow.damage * share_taken(table, who, blow.strike.types)
        and not table.is_acting(who)
        and can_react(table, who)
    ]
    who = max(able, key=lambda each: each.stats.hp, default=target)
    if who is not target:
        step_in(table, who, target)
    return who


def _plain_box(guard: Guard) -> str:
    """An armor or shield box, if one would hold."""
    stats = guard.who.stats
    if stats.armor + stats.shield <= guard.piercing:
        return ""
    return "armor" if stats.armor else "shield"


def _is_worth_a(guard: Guard, box: str, harm: float) -> bool:
    stats = guard.who.stats
    return harm > 0 and (HEAVY[box] * harm >= stats.sheet.full_hp or 2 * harm >= stats.hp)


def _mark_boxes(guard: Guard) -> None:
    stats, taken = guard.who.stats, guard.taken
    if stats.special and _is_worth_a(guard, "special", taken) and not guard.bars_special():
        guard.soak("special")
        return
    while (box := _plain_box(guard)) and _is_worth_a(guard, box, guard.taken) and guard.can_soak:
        guard.soak(box)


def _stops_wounds(guard: Guard) -> bool:
    table, who = guard.table, guard.who
    box = _plain_box(guard)
    if not box or guard.taken >= who.stats.hp:
        return False
    harm = -sum([effect_worth(table, who, bare_grant(name)) for name in guard.wounds])
    if not _is_worth_a(guard, box, 2 * harm - who.stats.sheet.full_hp / HEAVY[box]):
        return False
    return guard.mark(box, for_wound=True) or guard.mark(_plain_box(guard), for_wound=True)


def _should_resist(guard: Guard, threat: Threat) -> bool:
    """To stay on their feet, or if half of the hit outweighs the stress. Never past the limit."""
    table, who, taken = guard.table, guard.who, guard.taken
    if not taken or not has_room(who, WORST_RESISTANCE) or not can_react(table, who):
        return False
    if threat.by and threat.by.has("hidden"):
        return False
    stats = who.stats
    if taken >= stats.hp:
        return taken // 2 < stats.hp or taken // 2 < stats.hp - stats.sheet.dead_at <= taken
    die = stats.sheet.die(threat.attribute)
    holds = chance(f"1/d{die}!" if die else "d20!", threat.target_number, stats.sheet.tier)
    stress = holds * RESISTANCE_STRESS["success"] + (1 - holds) * RESISTANCE_STRESS["failure"]
    return taken / 2 > stress_price(who, stress)


def _planner(table: Table, who: Combatant) -> Combatant | None:
    for each in allies(table, who):
        stats = each.stats
        able = stats.special and stats.state == "up" and stats.sheet.has("mastermind")
        if able and each is not who:
            return each
    return None


def soften(guard: Guard, threat: Threat, protecting: bool) -> tuple[bool, list[str]]:
    table, who, stats = guard.table, guard.who, guard.who.stats
    wounded = bool(guard.wounds)
    if stats.armor or stats.shield or stats.special:
        _mark_boxes(guard)
        wounded = wounded and not _stops_wounds(guard)
    if not who.pc:
        return wounded, []
    if guard.taken >= stats.hp and (planner := _planner(table, who)):
        foresee(table, planner, who)
        guard.stop_all()
        return False, []
    if _should_resist(guard, threat):
        resist(table, who, threat, protecting)
        return wounded, ["half"]
    return wounded, []
