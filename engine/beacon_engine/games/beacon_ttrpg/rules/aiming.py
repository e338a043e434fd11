"""Whom each of a step's attacks was aimed at, which an Interpose does not change."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from beacon_engine.model.facts import Fact
from beacon_engine.rules.answering import Attempt, attempts

from .facts import Countered, Interposed


class Aimed(NamedTuple):
    attempt: Attempt
    at: str
    number: int  # among the step's attacks aimed at them
    interposed: bool


def aimed_attacks(facts: Sequence[Fact]) -> list[Aimed]:
    """In order, and without the Counterattacks."""
    found: list[Aimed] = []
    aimed: Counter[str] = Counter()
    start = 0
    for attempt in attempts(facts):
        fact, lead_up, start = attempt.fact, facts[start : attempt.at], attempt.at
        if any(isinstance(each, Countered) and each.who == fact.by for each in lead_up):
            continue
        stepped_in = next((each for each in lead_up if isinstance(each, Interposed)), None)
        at = (stepped_in.ward if stepped_in else None) or fact.who
        aimed[at] += 1
        found.append(Aimed(attempt, at, aimed[at], stepped_in is not None))
    return found
