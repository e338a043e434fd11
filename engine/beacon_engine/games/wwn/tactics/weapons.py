"""Choosing whom to attack and with what, and when to swarm."""

from typing import NamedTuple

from beacon_engine.rules.counters import has_uses

from ..rules import initiative
from ..rules.attack_rolls import MOST_IN_A_SWARM
from ..rules.contests import is_grappling
from ..rules.modifiers import has_shield
from ..rules.strikes import Strike, strike_of, unarmed_strike
from ..stats import Combatant, Table
from .averages import average, outcome
from .kits import Kit, Odds, can_act, kit_of, odds_against, odds_of

ROUNDS_SAVED = 2
"""Dropping someone is worth this many rounds of the damage that they deal."""
_IDLE = 0.01  # how much a sleeper's threat counts, so that they are left for last
_UNDOING = 3  # what a point of healing counts for, since it stands the fallen up to fight again


class Aim(NamedTuple):
    """An attack that could be made, and what a Main action of them is worth in hit points."""

    worth: float
    target: Combatant
    odds: Odds


def threat_of(table: Table, who: Combatant) -> float:
    kit = kit_of(table, who)
    return kit.threat * _IDLE if kit.idle else kit.threat


def _threat_to(table: Table, attacker: Combatant, who: Combatant) -> float:
    """Ruthless foes go by the powers that someone can still use, and count their healing too."""
    if table.style != "ruthless" or attacker.side == "party":
        return threat_of(table, who)
    kit = kit_of(table, who)
    if kit.idle or not kit.options:
        return threat_of(table, who)
    from .powers import is_ready

    ready = [each for each in kit.options if is_ready(table, who, each)]
    deals = max([kit.armed, *(average(each.damage) for each in ready if each.damage)])
    heals = (each.healing for each in ready if each.known.power.targets != "self")
    return deals + _UNDOING * max(heals, default=0)


def harm(dice: str, hp: int, threat: float, share: float = 1, least: int = 0) -> float:
    """What some damage is worth, against someone with these hit points and this threat."""
    taken, drops = outcome(dice, hp, share, least)
    return taken + drops * threat * ROUNDS_SAVED


def shock_felt(target: Combatant, shock: int) -> int:
    return 0 if shock and has_shield(target) and not target.stats.round.shield_used else shock


def aim_at(
    table: Table, who: Combatant, kit: Kit, target: Combatant, attacks: int = 0
) -> Aim | None:
    """The best weapon against them. Once begun, a Main goes on only with as many `attacks`."""
    if who.stats.holds or (who.effects and is_grappling(table, who)):
        usable = [odds_of(table, who, target, unarmed_strike(table, who))]
    else:
        usable = odds_against(table, who, kit, target)
        if who.counters:
            usable = [each for each in usable if has_uses(who, each.strike.name)]
            usable = usable or [odds_of(table, who, target, strike_of(table, who, "unarmed"))]
    best, hp, threat = None, target.stats.hp, _threat_to(table, who, target)
    for odds in usable:
        strike, hits, shock, share = odds
        if strike.attacks >= attacks:
            shock = shock_felt(target, shock)
            worth = hits * harm(strike.damage, hp, threat, share, shock)
            worth += (1 - hits) * harm("0", hp, threat, share, shock) if shock else 0
            if best is None or worth * strike.attacks > best.worth:
                best = Aim(worth * strike.attacks, target, odds)
    return best


def focused_aim(
    table: Table, who: Combatant, kit: Kit, targets: list[Combatant], attacks: int = 0
) -> Aim | None:
    """At whoever's threat ends soonest for the blows spent on it."""
    best, most = None, -1.0
    for target in targets:
        if aim := aim_at(table, who, kit, target, attacks):
            hp, threat = max(1, target.stats.hp), _threat_to(table, who, target)
            if (gain := threat * aim.worth / (hp + threat * ROUNDS_SAVED)) > most:
                best, most = aim, gain
    return best


def band_for(table: Table, who: Combatant, aim: Aim) -> list[Combatant]:
    """WHO and others armed alike, if a swarm of them does more than each would alone."""
    strike, hits, _, share = aim.odds
    if who.pc or strike.ranged or strike.attacks > 1 or aim.target.has("mob-justice"):
        return []
    hp, threat = aim.target.stats.hp, threat_of(table, aim.target)
    shock = strike.shock.points if strike.shock and not aim.target.has("total-defense") else 0
    # Alone, the first Shock would use up a shield for the rest.
    alone = hits * harm(strike.damage, hp, threat, share, aim.odds.shock)
    alone += (1 - hits) * harm("0", hp, threat, share, aim.odds.shock)
    best, most = 0, alone
    for others in range(1, MOST_IN_A_SWARM + 1):
        sure = min(1.0, hits + others / 10)
        worth = sure * (harm(strike.damage, hp, threat, share, shock) + share * others / 2)
        worth += (1 - sure) * harm("0", hp, threat, share, shock)
        if (each := worth / (1 + others)) > most:
            best, most = others, each
    if not best:
        return []
    free = [each for each in table.everyone if each is not who and _joins(table, each, who, strike)]
    return [who, *free[:best]] if len(free) >= best else []


def _joins(table: Table, other: Combatant, who: Combatant, strike: Strike) -> bool:
    if other.side != who.side or other.pc or not other.stats.round.main or other.counters:
        return False
    if not can_act(table, other) or is_grappling(table, other):
        return False
    kit = kit_of(table, other)
    goes_now = table.is_acting(other) or not initiative.is_individual(table)
    return goes_now and not (kit.idle or kit.options) and kit.strikes[0] == strike
