"""Firing triggers on the facts of a step."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from beacon_engine.language.declare import BoundNames
from beacon_engine.language.targets import find_dead_or_alive
from beacon_engine.language.words import unquote
from beacon_engine.model import limits
from beacon_engine.model.facts import (
    ClockFilled,
    Damaged,
    Fact,
    Fell,
    RanOut,
    RoundStarted,
    TriggerFired,
    TurnEnded,
    TurnStarted,
)
from beacon_engine.model.state import S, Trigger
from beacon_engine.model.text import fold, squash
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

from .running import run_commands
from .wording import ABOUT_SOMEONE, EACH, commands_text, event_in_words, event_text


class _Happened:
    """What some facts say, in the form that triggers ask about."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.rounds: set[str] = set()
        self.clocks: set[str] = set()
        self.damage: dict[str, int] = defaultdict(int)
        self.ran_out_from: dict[str, int] = {}
        self.to: dict[str, set[str]] = {event: set() for event in ABOUT_SOMEONE}
        for fact in facts:
            match fact:
                case RoundStarted():
                    self.rounds |= {EACH, str(fact.round)}
                case ClockFilled():
                    self.clocks.add(fold(fact.name))
                case TurnStarted():
                    self.to["start"].add(fact.who)
                case TurnEnded():
                    self.to["end"].add(fact.who)
                case Fell():
                    self.to["down"].add(fact.who)
                case RanOut():
                    self.ran_out_from.setdefault(fact.who, fact.had + self.damage.get(fact.who, 0))
                case Damaged() if fact.amount > 0:
                    self.damage[fact.who] += fact.amount
        self.to["hurt"] = self.to["half"] = set(self.damage)

    def fires(self, table: Table[S], trigger: Trigger) -> bool:
        event = trigger.event
        if event == "round":
            return trigger.value in self.rounds and _owner_is_there(table, trigger)
        if event == "full":
            return (
                bool(self.clocks)
                and fold(unquote(trigger.value)) in self.clocks
                and _owner_is_there(table, trigger)
            )
        if not (those := self.to[event]):
            return False
        named = trigger.aliases.get(squash(trigger.value))
        if named is not None and those.isdisjoint(named):  # the usual case, settled quickly
            return False
        subjects = find_dead_or_alive(table, trigger.value, BoundNames(trigger.aliases))
        if not (struck := [who for who in subjects if who.id in those]):
            return False
        if event == "down":
            return not any(table.state(who) in ("up", "waiting") for who in subjects)
        if event == "half":
            return any(self._is_halved(table, who, trigger.repeat) for who in struck)
        return trigger.owner in those or _owner_is_there(table, trigger)

    def with_actors(self, table: Table[S], trigger: Trigger) -> Trigger:
        """One that waits on the turns of several is told whose it was."""
        if trigger.owner or trigger.event not in ("start", "end"):
            return trigger
        subjects = find_dead_or_alive(table, trigger.value, BoundNames(trigger.aliases))
        actors = dict.fromkeys(who.id for who in subjects if who.id in self.to[trigger.event])
        return evolve(trigger, actors=tuple(actors)) if len(subjects) > 1 else trigger

    def _is_halved(self, table: Table[S], who: Combatant[S], only_just: bool) -> bool:
        left, most = table.rules.health(who) or (1, 1)
        if (had := self.ran_out_from.get(who.id)) is not None:
            return not only_just or 2 * had > most or 0 < 2 * left <= most
        was_above = 2 * (left + self.damage[who.id]) > most
        return 2 * left <= most and (was_above or not only_just)


def _owner_is_there(table: Table[S], trigger: Trigger) -> bool:
    """A creature's aura does not burn before it arrives, or after it is dead."""
    owner = table.find(trigger.owner)
    return owner is None or not (owner.is_waiting or table.rules.has_left(owner))


def fire_triggers(table: Table[S], armed: Mapping[str, Trigger]) -> None:
    """Fire those of the `armed` that the table's facts call for. None fires twice, so it ends."""
    fired: set[str] = set()
    seen = 0
    while armed and seen < len(table.facts):
        happened, seen = _Happened(table.facts[seen:]), len(table.facts)
        due = [
            key for key, each in armed.items() if happened.fires(table, each) and key not in fired
        ]
        for key in due:
            if key in table.triggers:  # an earlier one may have removed its owner
                fired.add(key)
                _fire(table, key, happened.with_actors(table, table.triggers[key]))


def _fire(table: Table[S], key: str, trigger: Trigger) -> None:
    if not trigger.repeat and (trigger.event, trigger.value) != ("round", EACH):
        drop_triggers(table, [key])
    event = event_text(table, trigger)
    words, commands = event_in_words(table, trigger), tuple(commands_text(table, trigger))
    table.report(TriggerFired(event, trigger.auto, words, commands, gm_only=True))
    if trigger.auto:
        table.say(f"{words}.")
        run_commands(table, trigger, auto=True)
        return
    table.say(f"{words}. On offer: {'; '.join(commands)}.")
    if len(table.offers) >= limits.TRIGGERS:
        table.warn(f"That is past the limit of {limits.TRIGGERS} offers, so the oldest is dropped.")
    table.offers = (*table.offers, trigger)[-limits.TRIGGERS :]


def drop_triggers(table: Table[S], keys: Sequence[str]) -> None:
    if keys:
        table.triggers = {key: each for key, each in table.triggers.items() if key not in keys}
