"""Choosing between rash and cautious."""

from math import ceil

from beacon_engine.model.frozen import evolve

from ..rules.budgets import EACH_ROUND, actions_left
from ..rules.modifiers import defense
from ..stats import Combatant, Table
from .acting import advantage_of, best_attack
from .kits import kit_of
from .odds import chance
from .targets import open_foes, pick_target
from .worth import share_taken


def _chance_to_fell(table: Table, who: Combatant, target: Combatant) -> float:
    plan = best_attack(table, who, target)
    strike = plan.move.strike
    if strike is None or not plan.move.damage:
        return 0
    number = defense(table, target, strike.vs[0], strike.types).total
    needed = ceil(target.stats.hp / share_taken(table, target, strike.types))
    return chance(strike.pool, number, advantage_of(table, who)) * chance(strike.damage(), needed)


def declare(table: Table, ruthless: bool) -> None:
    """A PC is rash to finish a foe before it strikes, or if they are unlikely to last."""
    pcs = [who for who in table.everyone if who.pc and who.stats.state == "up"]
    taken: list[Combatant] = []
    for who in pcs:
        if who.stats.rash or who.stats.ambushing or actions_left(table, who, "act") < 2:
            continue
        foes = [foe for foe in open_foes(table, who) if not foe.pc]
        if not foes:
            continue
        incoming = sum([EACH_ROUND * kit_of(table, foe).blow for foe in foes])
        if not (ruthless and pick_target(table, foes[0], True) is who):
            incoming /= len(pcs)
        rash = incoming >= 2 * who.stats.hp
        blow = kit_of(table, who).blow
        target = pick_target(table, who, True)
        if not rash and target and target not in taken and target.stats.hp <= 3 * blow:
            fells = _chance_to_fell(table, who, target)
            spared = fells * EACH_ROUND * kit_of(table, target).blow
            if rash := spared > blow * (1 - fells if len(foes) == 1 else 1):
                taken.append(target)
        if rash:
            who.stats = evolve(who.stats, rash=True)
            table.announce(f"{who} is rash.", who)
