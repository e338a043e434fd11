"""What can still be done about a hit, each as an amendment."""

from collections.abc import Iterator

from beacon_engine.language.targets import handle
from beacon_engine.model.facts import Hit
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Suggestion

from ..rules.budgets import reasons_against
from ..rules.facts import Countered, Interposed, Pushed
from ..stats import Combatant, Table, state


def _can(who: Combatant, reaction: str) -> bool:
    return state(who) == "up" and not reasons_against(who, reaction)


def _names_several(step: Step) -> bool:
    """Whether an amendment must say which of the command's targets it is for."""
    targets = step.command.args.get("who")
    return isinstance(targets, list) and len(targets) > 1


def reactions(table: Table, step: Step) -> Iterator[Suggestion]:
    hits = step.facts_of(Hit)
    attacker = hits[0].by if hits else None  # a later hit by another is a Counterattack
    pushed = {fact.who for fact in step.facts_of(Pushed)}
    interposed = {fact.who for fact in step.facts_of(Interposed)}
    countered = bool(step.facts_of(Countered))
    for hit in hits:
        if hit.by != attacker or not (who := table.find(hit.who)):
            continue
        at = f"@{handle(who)}" if _names_several(step) else ""
        if who.id in pushed:
            yield Suggestion(f"shoved{at}=prone", "in place of the push", f"{who} falls prone")
        if _can(who, "counterattack") and not countered:
            cost = f"1 of {who.stats.focus} Focus; type the total, or let the tracker roll"
            yield Suggestion(f"counterattack{at}=", cost, f"{who} counterattacks", unfinished=True)
        if who.id in interposed:
            continue
        for ally in table.everyone:
            if ally.side == who.side and ally.id not in (who.id, attacker):
                yield from _interposing(ally, who, at)


def _interposing(ally: Combatant, who: Combatant, at: str) -> Iterator[Suggestion]:
    if _can(ally, "interpose"):
        cost = f"1 of {ally.stats.focus} Focus; the same roll, against them"
        yield Suggestion(f"interpose{at}={handle(ally)}", cost, f"{ally} interposes for {who}")
