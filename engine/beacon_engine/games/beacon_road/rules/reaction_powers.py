"""Interrupt, Block and Parry as powers."""

from beacon_engine.model.frozen import evolve
from beacon_engine.model.state import Effect
from beacon_engine.rules import effects

from .budgets import spend
from .checks import take_assistance
from .defending import defense_roll
from .facts import Interrupted
from .own_powers import rolled_with
from .powers import PowerUse
from .pushing import use_push
from .rolls import edges_of, roll_check, typed_edges
from .weapons import usual_attack_roll
from .wounds import afflict


def stand_in_for_defense(use: PowerUse) -> None:
    """Block or Parry with no hit on record to rework: the GM compares the total."""
    table, who, swing = use.table, use.who, use.swing
    action, attribute = defense_roll(table, who, use.name, swing.action, swing.attribute)
    take_assistance(table, who)
    edges = edges_of(table, who, action) + typed_edges(swing.adv, swing.dis)
    if use_push(swing, "roll"):
        edges.append(("pushing", 1))
    pool = who.stats.sheet.pool(action, attribute)
    check = roll_check(table, who, "roll", pool, edges, 0, f"{who}, {use.name}")
    table.record_check(None, check.roll.total)
    table.say(f"{check.shown} stands in for the defense, if it is higher.")


def with_usual_action(use: PowerUse) -> PowerUse:
    """The book lets an Interrupt's user pick its action."""
    if use.action != "skirmish" or use.swing.action:
        return use
    return evolve(use, power=rolled_with(use.power, usual_attack_roll(use.table, use.who)[0], ""))


def roll_interrupt(use: PowerUse) -> bool:
    """Whether it stops the action."""
    table, target = use.table, use.targets[0]
    blow = with_usual_action(use).attack([target])[0]
    stopped = bool(blow.beaten) and blow.check.roll.total >= use.against
    if stopped:
        table.say(
            f"{target} loses that action{f', a roll of {use.against}' if use.against else ''}.",
            target,
            public=f"{target} loses that action.",
        )
    elif blow.beaten:
        table.record_check("miss", blow.check.roll.total)
        table.say(f"That falls short of the triggering roll of {use.against}.")
    return stopped


def interrupt(use: PowerUse) -> None:
    """Played within the step that set it off, it leaves the rest to `interrupting`."""
    table, who, target = use.table, use.who, use.targets[0]
    stopped = roll_interrupt(use)
    if not table.inputs.reacting:
        if not stopped:
            ends = effects.with_next_roll(target)
            afflict(table, target, Effect("distracted", "wound", 2, source=who.id, ends=ends))
        elif table.started:
            spend(table, target, "act")
    table.report(Interrupted(target.id, who.id, stopped))
