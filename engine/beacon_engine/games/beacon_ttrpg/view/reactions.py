"""The answers to a hit that are still open, for the key that reworks it."""

from collections.abc import Iterator

from beacon_engine.language.targets import handle
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Suggestion

from ..rules.budgets import bars_to
from ..stats import Combatant, Table, state


def _can(who: Combatant, reaction: str) -> bool:
    return state(who) == "up" and not bars_to(who, reaction)


def reactions(table: Table, step: Step) -> Iterator[Suggestion]:
    attacker = next((tally.by for tally in step.tallies if tally.kind == "hit"), None)
    marks = {(tally.kind, tally.who) for tally in step.tallies}
    countered = any(kind == "countered" for kind, _ in marks)
    several = len(step.command.args.get("who", ())) > 1 and step.command.verb == "attack"
    for tally in step.tallies:
        if tally.kind != "hit" or tally.by != attacker or not (who := table.find(tally.who)):
            continue
        at = f"@{handle(who)}" * several
        if ("pushed", who.id) in marks:
            yield Suggestion(f"shoved{at}=prone", "in place of the push", f"{who} falls prone")
        if _can(who, "counterattack") and not countered:
            cost = f"1 of {who.stats.focus} Focus; type the total, or let the tracker roll"
            yield Suggestion(f"counterattack{at}=", cost, f"{who} counterattacks", unfinished=True)
        for ally in table.everyone if ("interposed", who.id) not in marks else ():
            if ally.side == who.side and ally.id not in (who.id, attacker):
                yield from _interposing(ally, who, at)


def _interposing(ally: Combatant, who: Combatant, at: str) -> Iterator[Suggestion]:
    if _can(ally, "interpose"):
        cost = f"1 of {ally.stats.focus} Focus; the same roll, against them"
        yield Suggestion(f"interpose{at}={handle(ally)}", cost, f"{ally} interposes for {who}")
