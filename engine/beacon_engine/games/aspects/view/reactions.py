"""What can still be done about a strike: its target may dodge."""

from collections.abc import Iterator

from beacon_engine.language.targets import handle
from beacon_engine.model.facts import Hit
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Reaction
from beacon_engine.rules.answering import attempts, occasion_of

from ..rules.facts import Dodged
from ..stats import Table, can_act


def reactions(table: Table, step: Step) -> Iterator[Reaction]:
    tried = {(fact.who, fact.by) for fact in step.facts_of(Dodged)}
    for attempt in attempts(step.facts):
        hit, who = attempt.fact, table.find(attempt.fact.who)
        if not (isinstance(hit, Hit) and who) or (hit.who, hit.by) in tried:
            continue
        if attempt.fell or can_act(table, who):
            text = f"dodge#{attempt.number}@{handle(who)}="
            does = "Mobility; the strike lands only if its effect is higher"
            to = occasion_of(table, attempt)
            yield Reaction(text, does, f"{who}: dodge", to, True, by=who.id)
