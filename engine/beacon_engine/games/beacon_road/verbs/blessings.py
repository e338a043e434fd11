"""Spending Beacon Points."""

from attrs import evolve

from beacon_engine.language.declare import Scope, Verbs
from beacon_engine.language.kinds import ONE_WHO, needed, one_of
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Amendment, Command

from ..rules.budgets import SPARED, buy, need_beacon_point, spend_beacon_point
from ..rules.rolls import REROLLED
from ..stats import Combatant, Table

VERBS = Verbs()
_BLESSINGS = {
    "act": "one more Act this round",
    "react": "one more React this round",
    "live": "dying, rather than dead",
    "reroll": "roll the latest failure again, with advantage",
    "stress": "be spared the latest stress cost",
}
_REWORKS = {
    "reroll": ("failed", REROLLED, "failed roll"),
    "stress": ("stress", SPARED, "stress cost"),
}


def _rework_latest(scope: Scope, command: Command) -> Command | Amendment:
    """Two blessings change the past: they answer yes at the latest chance in an earlier step."""
    if command.args["blessing"] not in _REWORKS:
        return command
    kind, choice, what = _REWORKS[command.args["blessing"]]
    who = scope.table.combatants[command.args["who"]]
    need_beacon_point(who)
    for step in reversed(scope.steps):
        # A tally's amount is 0 once it has been blessed away.
        still_open = [t.amount for t in step.tallies if t.kind == kind and t.who == who.id]
        if any(still_open):
            had_one = any(t.kind == "could-bless" and t.who == who.id for t in step.tallies)
            key, given = f"{choice}@{who.id}", dict(step.command.given)
            answers = given.get(key, []) + ["no"] * len(still_open)
            latest = max(place for place, amount in enumerate(still_open) if amount)
            answers[latest] = "yes" if had_one else "later"
            given[key] = answers[: len(still_open)]
            if total := command.given.get("roll") or command.given.get("reroll"):
                given[f"reroll@{who.id}"] = total
            pay_now = None if had_one else evolve(command, given={})
            return Amendment(step.number, evolve(step.command, given=given), then=pay_now)
    raise Refusal(f"{who} has no {what} to rework.")


@VERBS.declare(
    "bless",
    "Spend a Beacon Point",
    ONE_WHO,
    needed("blessing", one_of("blessing", _BLESSINGS), "act, react, live, reroll or stress"),
    rolls=("roll", "reroll"),
    resolve=_rework_latest,
)
def bless(table: Table, who: Combatant, blessing: str) -> None:
    if blessing in _REWORKS:
        spend_beacon_point(table, who, f"on an earlier {_REWORKS[blessing][2]}")
        return
    if blessing != "live":
        spend_beacon_point(table, who, f"on one more {blessing.capitalize()}")
        buy(who, "act" if blessing == "act" else "react")
        return
    if who.stats.state != "dead":
        raise Refusal(f"{who} is not dead, so the Beacon Point can be kept.")
    spend_beacon_point(table, who, "to cling to life")
    who.stats = evolve(who.stats, state="dying", hp=-who.stats.sheet.full_hp // 2 + 1)
