"""Each step at a glance: its gist, its results, and the turns and rounds that it opens.

They are made from a step's facts and diff. Its sentences are shown whole, and never parsed.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from beacon_engine.history.history import History
from beacon_engine.model.diffs import undoing
from beacon_engine.model.facts import Arrived, CriticalHit, TriggerFired, TurnResumed, TurnStarted
from beacon_engine.model.records import StoredStep
from beacon_engine.model.state import S
from beacon_engine.model.steps import Event, Step
from beacon_engine.model.views import Span

from .crowds import crowd
from .gists import gist, worn_off
from .results import Result, moments, results, together
from .step_changes import Past
from .volleys import Share, volley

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
    shares: tuple[Share, ...] = ()  # of a volley, one for each target
    asides: tuple[str, ...] = ()  # who arrived, and which triggers fired


def weighty_moments(history: History[S], step: Step) -> list[str]:
    """A PC going down, a death, a critical or a clock filling, each as a short sentence."""
    past = Past(history)
    return moments(past, step, past.changed_by(step))


def _headline(past: Past[S], step: Step) -> Headline:
    events = [event for event in step.events if event.tone != "warning"]
    told = [place for place, event in enumerate(events) if event.tone not in _DIVIDING]
    cut = told[-1] if told else len(events)
    turn = _turn_of_a_group(past, step)
    below = _divider(events[cut:], turn)
    above = _divider(events[:cut], "" if below else turn)
    moves_on = bool(above or below)
    changed = past.changed_by(step)
    worn, attacks = worn_off(past, step, changed), volley(past, step)
    found = results(past, step, changed)
    explained = [each for each in found if each.name not in worn]
    explained = explained if attacks else together(explained, ticks=moves_on)
    wearing = together([each for each in found if each.name in worn], ticks=True)
    asides = _asides(past, step)
    ran = [_fired(fact) for fact in step.facts_of(TriggerFired) if fact.auto]
    if words := attacks.gist if attacks else gist(past, step, changed, moves_on):
        said = Span(words)
    elif moves_on and ran:  # the results are most likely its work
        said = Span(asides.pop(asides.index(ran[0])), "accent")
    elif asides and ((moves_on and not explained) or step.command.verb == "arrive"):
        said = Span(asides.pop(0), "accent")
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
        (*explained, *wearing),
        below,
        tuple(events[place].text for place in told),
        tuple(step.warnings),
        len(wearing),
        attacks.shares if attacks else (),
        tuple(asides),
    )


def _asides(past: Past[S], step: Step) -> list[str]:
    said = []
    if wave := [past.name(fact.who) for fact in step.facts_of(Arrived)]:
        said.append(f"{crowd(wave)} {'arrive' if wave[1:] else 'arrives'}")
    return [*said, *map(_fired, step.facts_of(TriggerFired))]


def _fired(trigger: TriggerFired) -> str:
    return (
        f"{trigger.in_words}: {'; '.join(trigger.commands)}{'' if trigger.auto else ' (offered)'}"
    )


def _turn_of_a_group(past: Past[S], step: Step) -> str:
    """Its title, if the step leaves several of them with the turn."""
    begun = [fact.who for fact in step.facts if isinstance(fact, TurnStarted | TurnResumed)]
    members = [past.name(key) for key in dict.fromkeys(begun) if past.has_begun(key)]
    return f"The turn of {crowd(members)}" if members[1:] else ""


def _divider(events: Sequence[Event], turn: str) -> Divider | None:
    """The last round and the last turn among these events, as one. `turn` renames the latter."""
    marks = [event for event in events if event.tone in _DIVIDING]
    rounds = [event for event in marks if event.tone == "round"]
    if turn and marks and marks[-1].tone == "turn":
        marks[-1] = Event(turn)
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
            self._past.apply(undoing(step.get("diff", ())))
        for step in stored[self._place + 1 : place + 1]:
            self._past.apply(step.get("diff", ()))
        self._place = place
        return self._past
