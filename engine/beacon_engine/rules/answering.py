"""Telling a step's hits apart, so that each can be answered on its own."""

from collections import Counter
from collections.abc import Sequence

from beacon_engine.model.facts import Damaged, Fact, Fell, Hit, Missed
from beacon_engine.model.frozen import define
from beacon_engine.model.state import S
from beacon_engine.model.views import Occasion

from .combatant import Combatant
from .table import Table


@define(eq=False, repr=False)
class Attempt:
    """One attack of a step, and what came of it."""

    fact: Hit | Missed
    number: int  # among the step's attacks on its target
    at: int  # where its fact stands among the step's
    damage: int = 0
    fell: str = ""  # the state that it left its target in


def attempts(facts: Sequence[Fact]) -> list[Attempt]:
    """In the order in which they came."""
    found: list[Attempt] = []
    latest: dict[str, Attempt] = {}
    aimed: Counter[str] = Counter()
    for at, fact in enumerate(facts):
        if isinstance(fact, Hit | Missed):
            aimed[fact.who] += 1
            latest[fact.who] = Attempt(fact, aimed[fact.who], at)
            found.append(latest[fact.who])
        elif isinstance(fact, Damaged | Fell) and (attempt := latest.get(fact.who)):
            if isinstance(fact, Fell):
                attempt.fell = fact.state
            elif fact.by == attempt.fact.by:
                attempt.damage += fact.amount
    return found


def begin_attempt(table: Table[S], target: Combatant[S]) -> None:
    """Let `NAME#N=` reach the attack on this target that is about to be reported."""
    if table.inputs.numbers_hits:
        aimed = (fact.who for fact in table.facts if isinstance(fact, Hit | Missed))
        table.inputs.hit = 1 + sum(who == target.id for who in aimed)


def hit_taken_for(ward: str, number: int | str) -> str:
    """What follows the `#` for a hit that was meant for someone else: `box#2/Mira@Brann=`."""
    return f"{number}/{ward}"


def occasion(
    words: str, about: Sequence[Combatant[S] | None], place: int, damage: int = 0, fell: str = ""
) -> Occasion:
    """`words` say who did what to whom. `about` has all whom they name, that last one first."""
    results = [f"{damage} damage" if damage else "", fell]
    said = ", ".join(filter(None, results))
    ids = tuple(who.id for who in about if who)
    return Occasion(f"{words}: {said}" if said else words, place, damage, bool(fell), words, ids)


def occasion_of(table: Table[S], attempt: Attempt) -> Occasion:
    fact = attempt.fact
    does = "hits" if isinstance(fact, Hit) else "misses"
    who, by = table.find(fact.who), table.find(fact.by)
    words = f"{by or 'Someone'} {does} {who}"
    return occasion(words, (who, by), attempt.at, attempt.damage, attempt.fell)
