"""A sensible turn: each Act goes on whatever is worth the most."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from ..rules.attacks import make_attack
from ..rules.budgets import actions_left, allowance, spend
from ..rules.interrupting import ActionLost
from ..rules.modifiers import total_of
from ..rules.rolls import edges_of
from ..rules.special_powers import use_power
from ..rules.strikes import PLAIN_SWING, Swing, basic_strike
from ..rules.used_abilities import AbilityUse, use_ability
from ..stats import Combatant, Table, conditions
from .kits import Move, kit_of, use_of
from .targets import allies, caught, fire_on, open_foes, pick_target
from .worth import (
    bare_grant,
    can_afford,
    effect_worth,
    harm_worth,
    healing_worth,
    is_slipping,
    stress_price,
    ticking,
)

OPENING = "forecast: the action has yet to roll"
"""A key of `Table.marks`. Only an action's first roll can be interrupted."""
_ANY_STANCE = 0.5  # enough to break a tie, for those who pay no stress


class Plan(NamedTuple):
    worth: float
    move: Move
    targets: Sequence[Combatant]


def advantage_of(table: Table, who: Combatant) -> int:
    return total_of(edges_of(table, who, attack=True))


def best_attack(table: Table, who: Combatant, target: Combatant, under_fire: float = 0) -> Plan:
    """The ordinary attack that is worth the most against this target."""
    kit, advantage = kit_of(table, who), advantage_of(table, who)
    best, most = None, 0.0
    for move in kit.attacks:
        if can_afford(who, move):
            worth = harm_worth(table, move, target, advantage, under_fire)
            if best is None or worth > most:
                best, most = move, worth
    if best is None:
        best, most = kit.unarmed, harm_worth(table, kit.unarmed, target, advantage, under_fire)
    return Plan(most, best, [target])


def _stance_worth(table: Table, who: Combatant, move: Move) -> float | None:
    """None if they hold a stance already, since a new one would end it."""
    if any(effect.kind == "stance" for effect in who.effects):
        return None
    return effect_worth(table, who, bare_grant(move.stance)) or _ANY_STANCE


def plan_harm(
    table: Table, who: Combatant, move: Move, target: Combatant, under_fire: float = 0
) -> Plan:
    advantage = advantage_of(table, who)
    targets = [target] if move.targets == 1 else caught(table, who, target, move.targets)
    worth = harm_worth(table, move, target, advantage, under_fire)
    if len(targets) > 1:
        worth += sum([harm_worth(table, move, each, advantage) for each in targets[1:]])
    if move.healing:
        worth += healing_worth(table, who, move.healing)
    return Plan(worth, move, targets)


def _ticks_of(table: Table, move: Move) -> Move | None:
    """The move with nothing but the effects that deal damage each turn, if it gives any."""
    rules, strike = conditions(table), move.strike
    gives = [grant for grant in move.gives if rules[grant.effect].tick]
    hit = tuple(grant for grant in strike.hit if rules[grant.effect].tick) if strike else ()
    if not (gives or hit):
        return None
    return move._replace(damage=0, gives=gives, strike=strike and strike._replace(hit=hit))


def _spread(table: Table, who: Combatant, move: Move, target: Combatant, focused: Plan) -> Plan:
    """A wound does not stack and ends with its bearer, so it may do more to someone else.

    Only its ticks count there. A blow or a hindrance that is spread about fells nobody.
    """
    if (ticks := _ticks_of(table, move)) is None:
        return focused
    others = [foe for foe in open_foes(table, who) if foe is not target]
    plans = [plan_harm(table, who, ticks, foe)._replace(move=move) for foe in others]
    return max([focused, *plans], key=attrgetter("worth"))


def _help_worth(table: Table, move: Move, ally: Combatant) -> float:
    if move.purpose == "help":
        worth = healing_worth(table, ally, move.healing) if move.healing else 0
        if ally.stats.state == "up":
            worth += sum([effect_worth(table, ally, each, move.rating) for each in move.gives])
        return worth * move.times
    if is_slipping(table, ally):
        return ally.stats.sheet.full_hp
    return 2 * ticking(table, ally) if move.purpose == "cure" and ally.effects else 0


def plan_help(table: Table, who: Combatant, move: Move) -> Plan:
    """For those whom it helps most."""
    if move.stance or (move.power and move.power.target == "self"):
        among = [who]
    else:
        among = [each for each in allies(table, who) if each is not who or move.purpose != "draw"]
    ranked = sorted(((_help_worth(table, move, a), a) for a in among), key=lambda pair: -pair[0])
    helped = [pair for pair in ranked[: move.targets or None] if pair[0] > 0]
    targets = [who] if move.stance else [ally for _, ally in helped]
    return Plan(sum([worth for worth, _ in helped]), move, targets)


def _plan_command(table: Table, who: Combatant, move: Move, target: Combatant) -> Plan:
    able = [each for each in allies(table, who) if each is not who and _can_act(table, each)]
    ally = max(able, key=lambda each: kit_of(table, each).blow, default=None)
    return Plan(best_attack(table, ally, target).worth, move, [ally]) if ally else Plan(0, move, [])


def _can_act(table: Table, who: Combatant) -> bool:
    return allowance(table, who, "act") > 0


def _best_plan(table: Table, who: Combatant, target: Combatant, acts: int) -> Plan:
    """By what each is worth for one Act, less its stress."""
    kit, under_fire = kit_of(table, who), fire_on(table, who)
    best = best_attack(table, who, target, under_fire)
    for move in kit.actions:
        if move.acts > acts or not can_afford(who, move):
            continue
        if move.reacts and not actions_left(table, who, "react"):
            continue
        stance = _stance_worth(table, who, move) if move.stance else 0
        if stance is None:
            continue
        if move.purpose == "harm":
            plan = plan_harm(table, who, move, target, under_fire)
            if table.style == "ruthless" and who.side != "party":
                plan = _spread(table, who, move, target, plan)
        elif move.purpose == "command":
            plan = _plan_command(table, who, move, target)
        else:
            plan = plan_help(table, who, move)
        if plan.targets:
            worth = (plan.worth + stance - stress_price(who, move.stress)) / move.acts
            if worth > best.worth:
                best = Plan(worth, move, plan.targets)
    return best


def _attack(table: Table, who: Combatant, plan: Plan, swing: Swing) -> None:
    strike = plan.move.strike
    if strike is None or who.has("meditation"):
        strike = basic_strike(table, who, Swing(with_=plan.move.name))
    make_attack(table, who, plan.targets, strike, swing)


def play(table: Table, who: Combatant, plan: Plan) -> None:
    """Pay for a move and play it, with its harm credited to it."""
    move, before = plan.move, table.using
    table.using = move.name
    try:
        if move.power:
            use_power(use_of(table, who, move.name, plan.targets, PLAIN_SWING))
        else:
            spend(table, who, "act")
            _attack(table, who, plan, PLAIN_SWING)
    finally:
        table.using = before


def _obey(table: Table, ally: Combatant, target: Combatant) -> None:
    """The free attack that a command buys."""
    ally.drop(ally.effect("commanded"))
    plan = best_attack(table, ally, target)
    table.using = plan.move.name
    _attack(table, ally, plan, Swing(reaction=not table.is_acting(ally)))
    table.using = ""


def regenerate(table: Table, who: Combatant) -> None:
    """It takes a special box, and no Act."""
    stats = who.stats
    needs = stats.special and stats.state == "up" and stats.is_staggered
    if needs and stats.sheet.has("regeneration") and can_afford(who, Move("regeneration")):
        use_ability(AbilityUse(table, who, "regeneration", [], Swing()))


def acts(table: Table, who: Combatant, focuses: bool) -> Iterator[None]:
    """Play a turn. It yields after each action, so that the other side can strike back."""
    regenerate(table, who)
    while left := actions_left(table, who, "act"):
        if not (target := pick_target(table, who, focuses)):
            return
        plan = _best_plan(table, who, target, left)
        table.marks[OPENING] = 1
        try:
            play(table, who, plan)
        except ActionLost:
            if stance := who.effect(plan.move.stance):
                who.drop(stance)
                table.announce(f"{who} does not change stance.", who)
        table.marks.pop(OPENING, None)
        if plan.move.purpose == "command":
            _obey(table, plan.targets[0], target)
        yield
