"""Swarm attacks whose assailants the tracker counts."""

from collections.abc import Callable, Sequence

from beacon_engine.rules.combatant import names

from ..stats import Combatant, Table
from .actions import take_action
from .attack_rolls import MOST_IN_A_SWARM, AttackOptions
from .attacks import make_attack
from .budgets import spend, update_round
from .conditions import helpless
from .strikes import Strike

_BAND = MOST_IN_A_SWARM + 1
_JOINED = "swarm-attack"


def with_those_waiting(table: Table, who: Combatant) -> list[Combatant]:
    """One assailant, and the allies who have taken the swarm action this round."""
    waiting = [
        other
        for other in table.everyone
        if other is not who
        and other.side == who.side
        and other.stats.round.opening == _JOINED
        and not helpless(table, other)
    ]
    return [who, *waiting[:MOST_IN_A_SWARM]]


def swarm(
    table: Table,
    assailants: Sequence[Combatant],
    targets: Sequence[Combatant],
    strike_for: Callable[[Combatant], Strike],
    options: AttackOptions,
) -> list[bool]:
    """The assailants are dealt out among the targets, and each four on one target attack once.

    Returns whether each attack hit.
    """
    hits = []
    for place, target in enumerate(targets[: len(assailants)]):
        crowd = assailants[place :: len(targets)]
        for first in range(0, len(crowd), _BAND):
            band = crowd[first : first + _BAND]
            hits.append(_attack_as_one(table, band, target, strike_for, options))
    if spared := targets[len(assailants) :]:
        table.warn(f"There are more targets than attackers, so nobody attacks {names(spared)}.")
    return hits


def _attack_as_one(
    table: Table,
    band: Sequence[Combatant],
    target: Combatant,
    strike_for: Callable[[Combatant], Strike],
    options: AttackOptions,
) -> bool:
    """The likeliest to hit makes the attack."""
    leader = max(band, key=lambda who: strike_for(who).bonus)
    if band[1:]:
        seen = [who for who in band if not who.is_unknown]
        said = f"{names(seen)} swarm {target}." if seen[1:] else False
        table.say(f"{names(band)} swarm {target}.", *seen, target, public=said)
    else:
        table.say(f"{leader} has nobody to swarm with, and attacks alone.")
    for who in () if options.free else band:
        if options.charge and who is leader:
            take_action(table, who, "charge")
        elif who.stats.round.opening != _JOINED:
            spend(table, who, "main")
        update_round(who, attacks=0, opening="")
    paid = options._replace(swarm=len(band) - 1, free=True)
    return make_attack(table, leader, target, strike_for(leader), paid)
