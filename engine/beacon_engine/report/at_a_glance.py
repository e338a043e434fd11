"""The fight at a glance, for the players' screen and their phones. All of it passes `Players`."""

from collections.abc import Iterator, Sequence
from itertools import islice

from beacon_engine.model.facts import (
    ClockFilled,
    CriticalHit,
    Fact,
    Fell,
    FightEnded,
    RoundStarted,
    TurnStarted,
)
from beacon_engine.model.state import S
from beacon_engine.model.steps import Event
from beacon_engine.model.views import Line, Span, joined
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.effects import label
from beacon_engine.rules.turns import has_gone, is_due, is_over

from .crowds import gathered, group_name
from .players import Players

_LONGEST_TURN = 30  # in public steps; it bounds the search for weighty moments
_MOST_MOMENTS = 3


def badges(seen: Players[S], who: Combatant[S]) -> list[Span]:
    """Their state or flags, and then their effects."""
    table = seen.table
    state = table.rules.state(who)
    if state == "up":
        words = [Span(flag, "warn strong") for flag in seen.flags(who)]
    else:
        words = [Span(state, "alarm" if who.side == "party" else "bad strong")]
    if state != "dead":
        words += [Span(label(table, e), table.view.tone(e)) for e in seen.named_effects(who)]
    return words


def turn_mark(seen: Players[S], who: Combatant[S]) -> str:
    """`acting`, `begun`, `gone` or nothing."""
    if seen.table.is_acting(who):
        return "acting"
    if who.begun:
        return "begun"
    return "gone" if seen.table.started and has_gone(seen.table, who) else ""


def still_to_go(seen: Players[S]) -> list[Sequence[Combatant[S]]]:
    """In order, with the members of a group together."""
    table = seen.public
    order = (table.combatants[key] for section in seen.sections for key in section.ids)
    due = (who for who in order if not table.is_acting(who) and is_due(table, who))
    return gathered(due) if table.started else []


def whose_turn(acting: Sequence[Combatant[S]]) -> str:
    if len(acting) > 1:
        return f"{group_name(acting)} take their turn"
    return f"{acting[0]}'s turn" if acting else ""


def what_is_on(seen: Players[S]) -> str:
    """Whose turn it is, or else the phase, or that there is no fight."""
    if not seen.table.started:
        over = is_over(seen.table, seen.steps)
        return "The fight is over" if over else "The fight has not begun"
    phase = (seen.public.phase or "").replace("-", " ")
    return whose_turn(seen.acting) or f"{phase.capitalize()} phase"


def latest_steps(seen: Players[S]) -> Iterator[list[Event]]:
    """The public lines of each step that has any, the latest step first."""
    told = (step for step in reversed(seen.steps) if any(each.public for each in step.events))
    return filter(None, (list(seen.events(step)) for step in told))


def _this_turns_facts(seen: Players[S]) -> Iterator[Fact]:
    """The latest first. A hidden step does not count, or it could push a moment out of sight."""
    public = filter(None, (list(seen.facts(step)) for step in reversed(seen.steps)))
    for facts in islice(public, _LONGEST_TURN):
        yield from reversed(facts)
        if any(isinstance(fact, TurnStarted | RoundStarted | FightEnded) for fact in facts):
            return


def _moment(seen: Players[S], fact: Fact) -> Span | None:
    """What a weighty fact says, while it is still true."""
    table = seen.table
    if isinstance(fact, ClockFilled):
        if any(c.name == fact.name and c.filled >= c.segments for c in seen.clocks):
            return Span(f" {fact.name} is FULL ", "alarm")
    elif isinstance(fact, Fell | CriticalHit) and (who := table.find(fact.who)):
        tone = "alarm" if who.side == "party" else "lit"
        if isinstance(fact, CriticalHit):
            return Span(f" CRITICAL on {who} ", tone)
        if table.rules.state(who) == fact.state:
            return Span(f" {who} is {fact.state.upper()} ", tone)
    return None


def moments(seen: Players[S]) -> Line:
    """The weighty moments of this turn, and a count of the earlier ones."""
    found = (_moment(seen, fact) for fact in _this_turns_facts(seen))
    latest = list(dict.fromkeys(filter(None, found)))
    latest.sort(key=lambda span: span.tone != "alarm")  # the party's troubles are never left out
    shown = [[span] for span in reversed(latest[:_MOST_MOMENTS])]
    if len(latest) > _MOST_MOMENTS:
        shown.append([Span(f"+{len(latest) - _MOST_MOMENTS}", "warn")])
    return joined(shown)
