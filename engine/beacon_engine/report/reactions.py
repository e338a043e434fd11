"""What anyone can still do about the last hits, in any game."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from beacon_engine.model.facts import (
    Damaged,
    FightEnded,
    FightStarted,
    RoundStarted,
    TurnResumed,
    TurnStarted,
)
from beacon_engine.model.state import S
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Occasion, Reaction
from beacon_engine.rules.table import Table

_MOST_STEPS = 40
_MOST_FOR_A_STEP = 2000
_NEW_TURN = (TurnStarted, TurnResumed, RoundStarted, FightStarted, FightEnded)


class OpenHit(NamedTuple):
    """A hit or a roll, and its answers. Each is a whole command line, the likeliest first."""

    step: int
    occasion: Occasion
    answers: Sequence[Reaction]


def _begins_a_turn(step: Step) -> bool:
    return step.command.verb in ("next", "turn") or any(
        isinstance(fact, _NEW_TURN) for fact in step.facts
    )


def _open_in(table: Table[S], step: Step, taken: set[str]) -> Iterator[OpenHit]:
    """The gravest first. It adds its own lines to `taken`, so that none is listed twice."""
    answers: dict[Occasion, list[Reaction]] = {}
    for each in islice(table.view.reactions(table, step), _MOST_FOR_A_STEP):
        line = each.text if each.whole_line else f"amend {step.number} {each.text}"
        if line not in taken:
            taken.add(line)
            answers.setdefault(each.to, []).append(each._replace(text=line, whole_line=True))
    for occasion in sorted(answers, key=lambda to: (not to.fell, -to.damage, to.place)):
        yield OpenHit(step.number, occasion, answers[occasion])


def open_hits(table: Table[S], steps: Sequence[Step]) -> list[OpenHit]:
    """Those of this turn, the latest step's first. If nothing has happened in it, the last's."""
    return open_among(table, reversed(steps))


def open_among(table: Table[S], latest_first: Iterable[Step]) -> list[OpenHit]:
    found: list[OpenHit] = []
    taken: set[str] = set()
    eventful = False
    for step in islice(latest_first, _MOST_STEPS):
        found += _open_in(table, step, taken)
        taken.add(step.command.text)  # a Riposte that has been made is not offered again
        if not _begins_a_turn(step):
            eventful = eventful or bool(step.outcome or step.facts_of(Damaged))
        elif found or eventful:
            break
    return found
