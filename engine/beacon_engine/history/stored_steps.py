"""Steps to and from the form that a file holds, older steps with no facts included."""

from collections.abc import Iterator, Sequence
from typing import Generic, cast, overload

from attrs import evolve

from beacon_engine.game import Game
from beacon_engine.model.data import MALFORMED, Data, from_data, to_data
from beacon_engine.model.facts import (
    SHARED_FACTS,
    CombatantFact,
    CriticalHit,
    Damaged,
    Fact,
    FightEnded,
    FightStarted,
    RoundStarted,
    Tally,
)
from beacon_engine.model.records import StoredStep
from beacon_engine.model.state import S
from beacon_engine.model.steps import Command, Event, Step


def store_step(step: Step) -> StoredStep:
    data = to_data(evolve(step, facts=()))
    if step.facts:
        data["facts"] = [{"fact": fact.tag, **to_data(fact)} for fact in step.facts]
    return cast(StoredStep, data)


def read_step(game: Game[S], stored: StoredStep) -> Step:
    """A fact that this version does not know is passed over."""
    data: Data = dict(stored)
    written = data.pop("facts", None)
    step = from_data(data, Step)
    if written is None:
        tallies = [from_data(each, Tally) for each in data.get("tallies", ())]
        return evolve(step, facts=(*_moments(step), *_tallied(game, step, tallies)))
    kinds = {kind.tag: kind for kind in (*SHARED_FACTS, *game.rules.own_facts)}
    facts = [from_data(each, kinds[each["fact"]]) for each in written if each["fact"] in kinds]
    return evolve(step, facts=tuple(facts))


def text_of_step(stored: StoredStep) -> str:
    """Its number, round, command and sentences, to search. Far quicker than reading the step."""
    data: Data = dict(stored)
    when = "{0} r{1} round {1}".format(data["number"], data.get("round", 0))
    try:
        sentences = [event["text"] for event in data.get("events", ())]
        return " ".join([when, data["command"].get("text", ""), *sentences])
    except MALFORMED:
        return when


def _moments(step: Step) -> Iterator[Fact]:
    """Where an older step began or ended a fight, or began a round."""
    if step.command.verb == "finish":
        yield FightEnded()
        return
    if step.command.verb == "start":
        yield FightStarted()
    if any(event.tone == "round" for event in step.events):
        yield RoundStarted(step.round)


def _tallied(game: Game[S], step: Step, tallies: Sequence[Tally]) -> Iterator[Fact]:
    """An older step's tallies as facts. Each is public if the public log names its combatant."""
    named = {key for event in step.events for key in event.about}
    for tally in tallies:
        facts = list(game.rules.facts_from(tally))
        if tally.kind == "damage":
            facts.insert(0, Damaged(tally.who, tally.by, tally.amount))
        elif tally.kind == "critical":
            facts.insert(0, CriticalHit(tally.who, tally.by, tally.amount or 1))
        for fact in facts:
            unseen = isinstance(fact, CombatantFact) and fact.who not in named
            yield evolve(fact, gm_only=True) if unseen else fact


class Steps(Sequence[Step], Generic[S]):
    """The steps in force. Each is read when it is looked at, so that a long fight opens quickly."""

    def __init__(self, game: Game[S]) -> None:
        self.stored: list[StoredStep] = []
        self._game = game
        self._read: dict[int, tuple[StoredStep, Step]] = {}
        self._proposed: tuple[StoredStep, Step] | None = None

    def __len__(self) -> int:
        return len(self.stored)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self.read(each) for each in self.stored[index]]
        return self.read(self.stored[index])

    def __iter__(self) -> Iterator[Step]:
        return map(self.read, self.stored)

    def store(self, step: Step) -> StoredStep:
        """Its stored form, which need not be read back if it comes into force."""
        stored = store_step(step)
        self._proposed = (stored, step)
        return stored

    def read(self, stored: StoredStep) -> Step:
        if self._proposed and self._proposed[0] is stored:
            return self._proposed[1]
        known = self._read.get(stored["number"])
        if known is None or known[0] is not stored:
            try:
                step = read_step(self._game, stored)
            except MALFORMED:  # its diff was checked on opening, so the state is sound
                lost = Event("This step's details cannot be read.", tone="warning")
                step = Step(stored["number"], Command(""), events=(lost,))
            known = self._read[stored["number"]] = (stored, step)
        return known[1]
