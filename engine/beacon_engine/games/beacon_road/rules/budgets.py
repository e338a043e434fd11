"""What there is to spend: Acts, Reacts, stress, boxes and Beacon Points."""

from typing import Literal, NamedTuple, TypeAlias

from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import evolve
from beacon_engine.rules.effects import lift
from beacon_engine.rules.turns import warn_unable

from ..stats import Combatant, Table
from .facts import CouldBless, StressTaken
from .modifiers import Modifier, in_force, is_incapacitated
from .standing import standing

Action: TypeAlias = Literal["act", "react"]
EACH_ROUND = 2
BLESSED_STRESS = "blessed-stress"
"""The choice by which `bless` lifts a stress cost from an earlier step."""


class Budget(NamedTuple):
    allowed: int
    spent: int
    bought: int
    reasons: list[Modifier]

    @property
    def left(self) -> int:
        allowed, spent, bought, _ = self
        return allowed - spent + bought if spent < allowed else bought


def allowance(table: Table, who: Combatant, action: Action) -> int:
    """How many they get this round, without buying any."""
    stats, now = who.stats, standing(table, who)
    if stats.state != "up" or now.helpless:
        return 0
    allowed = EACH_ROUND + (now.acts if action == "act" else now.reacts)
    if stats.rash and not stats.ambushing:
        allowed -= 1
    return allowed if allowed > 0 else 0


def _reasons(table: Table, who: Combatant, action: Action) -> list[Modifier]:
    """Why the allowance is not the usual one."""
    stats, now = who.stats, standing(table, who)
    if helpless := (stats.state if stats.state != "up" else now.helpless):
        return [(helpless, -EACH_ROUND)]
    reasons = [("rash", -1)] if stats.rash and not stats.ambushing else []
    for effect, rule in now.in_force:
        if change := (rule.acts if action == "act" else rule.reacts):
            reasons.append((effect.name, change))
    return reasons


def budget(table: Table, who: Combatant, action: Action) -> Budget:
    stats = who.stats
    spent, bought = stats.acts_spent, stats.acts_bought
    if action == "react":
        spent, bought = stats.reacts_spent, stats.reacts_bought
    if bought and is_incapacitated(table, who):
        bought = 0
    return Budget(allowance(table, who, action), spent, bought, _reasons(table, who, action))


def actions_left(table: Table, who: Combatant, action: Action) -> int:
    """Their budget's `left`, without the reasons."""
    stats = who.stats
    if stats.acts_bought or stats.reacts_bought:
        return budget(table, who, action).left
    spent = stats.acts_spent if action == "act" else stats.reacts_spent
    left = allowance(table, who, action) - spent
    return left if left > 0 else 0


def _warn_if_bought_in_vain(table: Table, who: Combatant, action: Action) -> None:
    """The surprised can do nothing. The stunned can use a bought Act, but no React."""
    for effect, rule in in_force(table, who):
        if effect.name == "surprised" or (rule.helpless and action == "react"):
            table.warn(f"{who} is {effect.name}, and cannot use a bought {action.capitalize()}.")


def spend(table: Table, who: Combatant, action: Action) -> None:
    stats, allowed = who.stats, allowance(table, who, action)
    if action == "act" and stats.acts_spent < allowed:
        who.stats = evolve(stats, acts_spent=stats.acts_spent + 1)
    elif action == "react" and stats.reacts_spent < allowed:
        who.stats = evolve(stats, reacts_spent=stats.reacts_spent + 1)
    elif budget(table, who, action).bought:
        add_bought(who, action, -1)
        _warn_if_bought_in_vain(table, who, action)
    elif who.stats.state != "up":
        warn_unable(table, who, who.stats.state)
    else:
        table.warn(f"{who} has no {action.capitalize()} left.")
    if action == "act" and table.started and not (table.unattended or table.is_acting(who)):
        table.warn(f"It is not {who}'s turn.")


def spend_by_turn(table: Table, who: Combatant) -> Action:
    """An Act on one's own turn and a React on another's. Outside a fight nobody counts."""
    action: Action = "act" if table.is_acting(who) or not table.started else "react"
    if table.started:
        spend(table, who, action)
    elif who.stats.state != "up":
        warn_unable(table, who, who.stats.state)
    return action


def break_invisibility(table: Table, who: Combatant) -> None:
    if who.has("invisible"):
        who.drop(who.effect("invisible"))
        lift(table, who, who.effect("hidden"))


def add_bought(who: Combatant, action: Action, change: int) -> None:
    """Change how many extra Acts or Reacts they hold."""
    if action == "act":
        who.stats = evolve(who.stats, acts_bought=who.stats.acts_bought + change)
    else:
        who.stats = evolve(who.stats, reacts_bought=who.stats.reacts_bought + change)


def buy(table: Table, who: Combatant, action: Action) -> None:
    """One more Act or React this round, once it is paid for."""
    add_bought(who, action, 1)
    if is_incapacitated(table, who):
        table.warn(f"{who} is incapacitated, and cannot use a bought {action.capitalize()}.")


def take_stress(table: Table, who: Combatant, amount: int) -> None:
    """Below 0 it clears stress. Only PCs have any."""
    if not who.pc or not amount:
        return
    if amount > 0 and table.keeps_facts:
        spared = is_blessed(table, who, BLESSED_STRESS, f"in place of {amount} stress")
        table.report(StressTaken(who.id, 0 if spared else amount, gm_only=who.side != "party"))
        if spared:
            return
    stress, limit = max(0, who.stats.stress + amount), who.stats.sheet.max_stress
    before, who.stats = who.stats.stress, evolve(who.stats, stress=stress)
    if table.unattended:
        return
    did = f"takes {amount}" if amount > 0 else f"clears {before - stress}"
    table.tell(who, f"{who} {did} stress ({stress}/{limit}).")
    if amount > 0 and stress > limit:
        table.warn(f"{who} is over the stress limit ({stress}/{limit}).")


def need_box(who: Combatant, box: str) -> None:
    if not who.stats.boxes(box):
        raise Refusal(f"{who} has no {box} box left. `restore` gives boxes back.")


def mark_box(who: Combatant, box: str) -> None:
    need_box(who, box)
    who.stats = who.stats.with_boxes(box, who.stats.boxes(box) - 1)


def need_beacon_point(who: Combatant) -> None:
    if not who.stats.beacon_points:
        raise Refusal(f"{who} has no Beacon Point. Give one with `set WHO beacon_points=1`.")


def spend_beacon_point(table: Table, who: Combatant, purpose: str) -> None:
    need_beacon_point(who)
    who.stats = evolve(who.stats, beacon_points=who.stats.beacon_points - 1)
    table.announce(f"{who} spends a Beacon Point {purpose}.", who)


def cling_to_life(table: Table, who: Combatant) -> None:
    """A Beacon Point leaves the dead dying, 1 HP above death."""
    spend_beacon_point(table, who, "to cling to life")
    who.stats = evolve(who.stats, state="dying", hp=who.stats.sheet.dead_at + 1)


def is_blessed(table: Table, who: Combatant, choice: str, purpose: str) -> bool:
    """Whether `bless` has amended this step to spend a Beacon Point here.

    The choice is `later` if they had no point at the time: the `bless` step then pays it.
    """
    answer = table.supplied_choice(choice, who)
    if answer == "yes":
        spend_beacon_point(table, who, purpose)
    elif answer == "later":
        table.announce(f"{who} is blessed {purpose}.", who)
    elif who.stats.beacon_points:
        table.report(CouldBless(who.id, gm_only=who.side != "party"))
    return answer in ("yes", "later")
