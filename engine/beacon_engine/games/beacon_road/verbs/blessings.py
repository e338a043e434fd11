"""Spending Beacon Points."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import evolve

from beacon_engine.language.declare import Scope, Verbs
from beacon_engine.language.kinds import ONE_WHO, needed, one_of
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Amendment, Command, Step

from ..rules.budgets import (
    BLESSED_STRESS,
    buy,
    cling_to_life,
    need_beacon_point,
    spend_beacon_point,
)
from ..rules.facts import CouldBless, RollFailed, StressTaken
from ..rules.rolls import BLESSED_REROLL
from ..stats import Combatant, Table

VERBS = Verbs()
_BLESSINGS = {
    "act": "one more Act this round",
    "react": "one more React this round",
    "live": "dying, rather than dead",
    "reroll": "roll the latest failure again, with advantage",
    "stress": "be spared the latest stress cost",
}


def _failures(step: Step, who: str) -> list[bool]:
    return [not fact.rerolled for fact in step.facts_of(RollFailed) if fact.who == who]


def _stress_costs(step: Step, who: str) -> list[bool]:
    return [fact.amount > 0 for fact in step.facts_of(StressTaken) if fact.who == who]


class Setback(NamedTuple):
    """Something in an earlier step that a Beacon Point can undo."""

    label: str
    choice: str  # by which the rule asks, at each one, whether it is blessed
    standing: Callable[[Step, str], list[bool]]  # for each in a step, whether it still stands


_SETBACKS = {
    "reroll": Setback("failed roll", BLESSED_REROLL, _failures),
    "stress": Setback("stress cost", BLESSED_STRESS, _stress_costs),
}


def _amend_latest_setback(scope: Scope, command: Command) -> Command | Amendment:
    """`reroll` and `stress` amend the step with the latest failure or cost that still stands."""
    setback = _SETBACKS.get(command.args["blessing"])
    if setback is None:
        return command
    who = scope.table.combatants[command.args["who"]]
    need_beacon_point(who)
    for step in reversed(scope.steps):
        standing = setback.standing(step, who.id)
        if any(standing):
            had_one = any(fact.who == who.id for fact in step.facts_of(CouldBless))
            key, given = f"{setback.choice}@{who.id}", dict(step.command.given)
            blessed = given.get(key, []) + ["no"] * len(standing)
            latest = max(place for place, stands in enumerate(standing) if stands)
            blessed[latest] = "yes" if had_one else "later"
            given[key] = blessed[: len(standing)]
            if total := command.given.get("roll") or command.given.get("reroll"):
                given[f"reroll@{who.id}"] = total
            pay_now = None if had_one else evolve(command, given={})
            return Amendment(step.number, evolve(step.command, given=given), then=pay_now)
    raise Refusal(f"{who} has no {setback.label} to rework.")


@VERBS.declare(
    "bless",
    "Spend a Beacon Point",
    ONE_WHO,
    needed("blessing", one_of("blessing", _BLESSINGS), "act, react, live, reroll or stress"),
    rolls=("roll", "reroll"),
    resolve=_amend_latest_setback,
)
def bless(table: Table, who: Combatant, blessing: str) -> None:
    if blessing in _SETBACKS:
        spend_beacon_point(table, who, f"on an earlier {_SETBACKS[blessing].label}")
        return
    if blessing != "live":
        spend_beacon_point(table, who, f"on one more {blessing.capitalize()}")
        buy(table, who, "act" if blessing == "act" else "react")
        return
    if who.stats.state != "dead":
        raise Refusal(f"{who} is not dead, so the Beacon Point can be kept.")
    cling_to_life(table, who)
