"""Each step at a glance: its gist, its results, and the turns and rounds that it opens.

They are made from a step's facts and diff. Its sentences are shown whole, and never parsed.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from beacon_engine.history.history import History
from beacon_engine.model.facts import CriticalHit
from beacon_engine.model.records import StoredStep
from beacon_engine.model.state import S
from beacon_engine.model.steps import Event, Step
from beacon_engine.model.views import Span

from .gists import gist, worn_off
from .results import Result, moments, results
from .step_changes import Past

_DIVIDING = ("turn", "round")
_MOST_KEPT = 2000


class Divider(NamedTuple):
    """Where a turn, a phase or a round begins."""

    title: str
    is_round: bool


class Headline(NamedTuple):
    number: int
    above: Divider | None
    gist: Span  # empty for a `next` in which nothing else happened
    critical: bool
    results: tuple[Result, ...]
    below: Divider | None
    working: tuple[str, ...]  # its sentences, with their dice
    warnings: tuple[str, ...]
    worn_off: int = 0  # how many of the last results are only effects wearing off as a turn passes


def weighty_moments(history: History[S], step: Step) -> list[str]:
    """A PC going down, a death, a critical or a clock filling, each as a short sentence."""
    past = Past(history)
    return moments(past, step, list(past.changed_by(step)))


def _headline(past: Past[S], step: Step) -> Headline:
    events = [event for event in step.events if event.tone != "warning"]
    told = [place for place, event in enumerate(events) if event.tone not in _DIVIDING]
    cut = told[-1] if told else len(events)
    above, below = _divider(events[:cut]), _divider(events[cut:])
    changed = list(past.changed_by(step))
    worn = worn_off(past, step, changed)
    found = tuple(sorted(results(past, step, changed), key=lambda each: each.name in worn))
    if words := gist(past, step, changed, moves_on=bool(above or below)):
        said = Span(words)
    elif told:
        first = events[told[0]]
        is_note = first.tone == "note"
        said = Span(first.text, "dim") if is_note else Span(first.text.removesuffix("."))
    else:
        said = Span("" if above else step.command.text, "dim")
    return Headline(
        step.number,
        above,
        said,
        bool(step.facts_of(CriticalHit)),
        found,
        below,
        tuple(events[place].text for place in told),
        tuple(step.warnings),
        sum(each.name in worn for each in found),
    )


def _divider(events: Sequence[Event]) -> Divider | None:
    """The last round and the last turn among these events, as one."""
    marks = [event for event in events if event.tone in _DIVIDING]
    rounds = [event for event in marks if event.tone == "round"]
    titles = dict.fromkeys(event.text.removesuffix(".") for event in (*rounds[-1:], *marks[-1:]))
    return Divider(" · ".join(titles), bool(rounds)) if marks else None


class Headlines(Generic[S]):
    """A history's headlines, by place in its steps. Each is made when it is first looked at.

    Combatants have the names that they had at the time, as in the step's own sentences.
    """

    def __init__(self, history: History[S]) -> None:
        self._history = history
        self._made: dict[int, tuple[StoredStep, Headline]] = {}
        self._past: Past[S] | None = None
        self._place = 0  # of the step after which `_past` stands
        self._latest: StoredStep | None = None  # the step from which it set out

    def __getitem__(self, place: int) -> Headline:
        steps = self._history.steps
        place = range(len(steps))[place]
        known = self._made.get(place)
        if known is None or known[0] is not steps.stored[place]:
            if len(self._made) >= _MOST_KEPT:
                self._made.clear()
            made = _headline(self._after(place), steps[place])
            known = self._made[place] = (steps.stored[place], made)
        return known[1]

    def _after(self, place: int) -> Past[S]:
        stored = self._history.steps.stored
        if self._past is None or self._latest is not stored[-1]:
            self._past = Past(self._history)
            self._place, self._latest = len(stored) - 1, stored[-1]
        for step in reversed(stored[place + 1 : self._place + 1]):
            self._past.apply(step.get("diff", ()), backward=True)
        for step in stored[self._place + 1 : place + 1]:
            self._past.apply(step.get("diff", ()))
        self._place = place
        return self._past
