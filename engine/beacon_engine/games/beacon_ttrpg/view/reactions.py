"""What can still be done about a hit, each as an amendment."""

from collections.abc import Iterator

from beacon_engine.language.targets import handle
from beacon_engine.model.facts import Hit
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Reaction
from beacon_engine.rules.answering import hit_taken_for, occasion_of

from ..rules.aiming import Aimed, aimed_attacks
from ..rules.budgets import reasons_against
from ..rules.facts import Countered, Pushed
from ..stats import Combatant, Table, state


def _can(who: Combatant, reaction: str) -> bool:
    return state(who) == "up" and not reasons_against(who, reaction)


def _address(table: Table, aimed: Aimed, who: Combatant, every: list[Aimed]) -> str:
    """What follows an answer's name, so that it reaches this hit alone."""
    if len(every) == 1:
        return ""
    if len({each.attempt.fact.by for each in every}) == 1:
        return f"@{handle(who)}"
    ward = table.find(aimed.at)
    which = hit_taken_for(handle(ward), aimed.number) if ward and ward is not who else aimed.number
    return f"#{which}@{handle(who)}"


def reactions(table: Table, step: Step) -> Iterator[Reaction]:
    every = aimed_attacks(step.facts)
    pushed = {(fact.who, fact.by) for fact in step.facts_of(Pushed)}
    countered = {fact.who for fact in step.facts_of(Countered)}
    for aimed in every:
        hit = aimed.attempt.fact
        if not isinstance(hit, Hit) or not (who := table.find(hit.who)):
            continue
        at, to = _address(table, aimed, who, every), occasion_of(table, aimed.attempt)
        if (who.id, hit.by) in pushed:
            label = f"{who} falls prone"
            yield Reaction(f"shoved{at}=prone", "in place of the push", label, to, by=hit.by)
        if _can(who, "counterattack") and who.id not in countered:
            cost = f"1 of {who.stats.focus} Focus; type the total, or let the tracker roll"
            yield Reaction(
                f"counterattack{at}=", cost, f"{who} counterattacks", to, True, by=who.id
            )
        for ally in () if aimed.interposed else table.everyone:
            beside = ally.side == who.side and ally.id not in (who.id, hit.by)
            if beside and _can(ally, "interpose"):
                cost = f"1 of {ally.stats.focus} Focus; the same roll, against them"
                label = f"{ally} interposes for {who}"
                yield Reaction(f"interpose{at}={handle(ally)}", cost, label, to, by=ally.id)
