"""The Reacts that answer a roll that hits, and those that strike back."""

from beacon_engine.model.frozen import evolve

from ..book import Power
from ..rules.aiming import defenses_against, target_numbers
from ..rules.budgets import actions_left
from ..rules.defending import Blow, turn_aside
from ..rules.interrupting import ActionLost
from ..rules.modifiers import counts_as, defense
from ..rules.powers import as_its_user_has_it, pay_for_power
from ..rules.reaction_powers import roll_interrupt
from ..rules.rolls import roll_check
from ..rules.special_powers import use_power
from ..rules.strikes import PLAIN_SWING, Swing
from ..stats import Combatant, Table, conditions
from .acting import OPENING, plan_harm, plan_help, play
from .kits import Move, kit_of, use_of
from .odds import average, chance
from .worth import can_afford, effect_worth, share_taken, stress_price

STRUCK = "forecast: struck "
"""With an id, a key of `Table.marks`: 2 after a melee hit by the action in play, else 1."""
_FELLING = 2  # how much more a hit matters if it may fell its target


def can_react(table: Table, who: Combatant) -> bool:
    return who.stats.state == "up" and actions_left(table, who, "react") > 0


def _at_stake(table: Table, blow: Blow) -> float:
    """What the hit will cost its target, on average."""
    strike, target, harm = blow.strike, blow.target, 0.0
    if strike.effect_die:
        harm = average(strike.damage())
        harm += blow.check.critical_multiplier * average(strike.effect_die)
        harm *= share_taken(table, target, strike.types)
    if harm >= target.stats.hp:
        harm *= _FELLING
    return harm - sum([effect_worth(table, target, grant) for grant in strike.hit])


def _covers(power: Power, oneself: bool) -> bool:
    """A cloud is taken to cover only its maker, and a mere React only another."""
    if power.target == "self" or (power.map and not power.targets):
        return oneself
    return not oneself or power.cost == "either"


def _shield_spares(table: Table, move: Move, who: Combatant, blow: Blow) -> float:
    """The share of the hit that it spares. One that lasts counts for the next hits too."""
    target = blow.target
    if move.power is None or not _covers(move.power, who is target):
        return 0
    raised, covers, softens = 0, False, False
    for grant in move.gives:
        if not target.has(grant.effect):
            rule = conditions(table)[grant.effect]
            raised += rule.defense + getattr(rule, blow.beaten[0])
            covers, softens = covers or rule.cover, softens or rule.resists or rule.reduction != 0
    if covers and _has_cover(table, target):
        raised = 0
    later = 0.25 if raised else 0
    if blow.check.roll.total < blow.check.target + raised:
        return 1 + later
    return later + (0.5 if softens else 0)


def _has_cover(table: Table, who: Combatant) -> bool:
    rules = conditions(table)
    return any(rules[each.name].cover for each in who.effects if each.name in rules)


def _spares(table: Table, move: Move, who: Combatant, blow: Blow, opening: bool) -> float:
    """The share of the hit that this React can be expected to spare."""
    total, tier = blow.check.roll.total, who.stats.sheet.tier
    if move.purpose == "shield" or move.strike is None:
        return _shield_spares(table, move, who, blow)
    if move.purpose == "interrupt":
        if not opening:
            return 0
        ward = defense(table, blow.attacker, move.strike.vs[0]).total
        stops = chance(move.strike.pool, max(total, ward), tier)
        return stops + (1 - stops) / 4  # a miss still forces a second roll
    only_own_melee = move.power is not None and move.power.target == "self"
    if only_own_melee and (who is not blow.target or blow.strike.ranged):
        return 0
    return chance(move.strike.pool, total + 1 - blow.position, tier)


def _shield(table: Table, move: Move, who: Combatant, blow: Blow) -> None:
    """It is in force before the roll, which stands."""
    swing = Swing(type=blow.strike.types[:1])
    use_power(use_of(table, who, move.name, [blow.target], swing))
    numbers = target_numbers(table, blow.target, blow.strike, blow.swing, blow.position)
    blow.defenses = {name: max(blow.defenses[name], numbers[name]) for name in numbers}
    blow.settle_target_number()
    if not table.unattended:
        raised = defenses_against(table, blow.target, blow.strike, blow.swing, ())
        table.say(f"Against {' and '.join(map(str, raised))}: {blow.verdict}.")


def _interrupt(table: Table, move: Move, who: Combatant, blow: Blow) -> None:
    attacker, first = blow.attacker, blow.check
    use = evolve(use_of(table, who, move.name, [attacker], PLAIN_SWING), against=first.roll.total)
    if roll_interrupt(pay_for_power(as_its_user_has_it(use))):
        raise ActionLost(attacker, first.roll.total)
    second = roll_check(table, attacker, "reroll", blow.strike.pool, first.edges, first.target, "")
    blow.check = min(first, second, key=lambda check: check.roll.total)
    blow.settle_target_number()
    if not table.unattended:
        table.say(f"{attacker} rolls again, {second.roll}, and the lower stands: {blow.verdict}.")


def meet(table: Table, blow: Blow) -> None:
    """The target's side plays its best React, if one is worth its stress."""
    opening = bool(table.marks.pop(OPENING, 0))
    target = blow.target
    if blow.unseen or (blow.swing.reaction and not blow.strike.effect_die):  # an Interrupt
        return
    best, chosen, stake = 0.0, None, None
    for who in table.everyone:
        if who.side != target.side or who.stats.state != "up" or not who.stats.sheet.powers:
            continue
        guards = kit_of(table, who).guards
        if not guards or not actions_left(table, who, "react"):
            continue
        stake = _at_stake(table, blow) if stake is None else stake
        for move in guards:
            if can_afford(who, move) and not _would_take_an_act(table, who, move):
                spared = stake * _spares(table, move, who, blow, opening)
                worth = spared - (stress_price(who, move.stress) or stake / 5)
                if worth > best:
                    best, chosen = worth, (move, who)
    if chosen:
        move, who = chosen
        using, table.using = table.using, move.name
        if move.purpose == "turn":
            turn_aside(table, blow, who, move.name)
        else:
            (_shield if move.purpose == "shield" else _interrupt)(table, move, who, blow)
        table.using = using
    if blow.beaten and not blow.swing.reaction and kit_of(table, target).ripostes:
        table.marks[STRUCK + target.id] = 1 if blow.strike.ranged else 2


def _would_take_an_act(table: Table, who: Combatant, move: Move) -> bool:
    return move.power is not None and move.power.cost == "either" and table.is_acting(who)


def _threatens(table: Table, who: Combatant) -> bool:
    wounds = ("dazed", "downed", "slowed")
    return not (who.effects and any(counts_as(table, who, wound) for wound in wounds))


def strike_back(table: Table, attacker: Combatant) -> None:
    """Each who was hit by the last action answers it. A melee answer needs a melee hit."""
    for key in [key for key in table.marks if key.startswith(STRUCK)]:
        in_melee, who = table.marks.pop(key) == 2, table.find(key.removeprefix(STRUCK))
        if who is None or not can_react(table, who):
            continue
        plans = []
        for move in kit_of(table, who).ripostes:
            if not can_afford(who, move):
                continue
            if move.purpose != "harm":
                plans.append(plan_help(table, who, move))
            elif attacker.stats.state == "up" and not attacker.has("hidden"):
                ranged = move.strike is None or move.strike.ranged
                if ranged or (in_melee and _threatens(table, who)):
                    plans.append(plan_harm(table, who, move, attacker))
        plans = [plan for plan in plans if plan.worth > stress_price(who, plan.move.stress)]
        if plans:
            play(table, who, max(plans, key=lambda plan: plan.worth))
