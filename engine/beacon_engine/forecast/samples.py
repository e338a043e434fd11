"""One of a forecast's fights or nights, played again with words, as a log to read."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from beacon_engine.game import Game
from beacon_engine.model.state import Encounter, S
from beacon_engine.model.steps import Event
from beacon_engine.model.text import counted, listing
from beacon_engine.rules.protocols import Style

from .nights import replay_night
from .results import Forecast

Kind: TypeAlias = Literal["typical", "bad"]


class Chapter(NamedTuple):
    """One fight of a sample."""

    title: str
    events: list[Event]  # a round's first has the tone `round`, and a turn's first has `turn`
    outcome: str  # a sentence or two
    afterwards: list[Event]  # what the party does before the next fight


class Sample(NamedTuple):
    number: int
    chapters: list[Chapter]  # one for each fight that was reached
    outcome: str
    counts: Forecast  # of this fight or night alone


def sample_of(
    game: Game[S],
    encounters: Sequence[Encounter[S]],
    seed: int,
    style: Style,
    forecast: Forecast,
    kind: Kind,
) -> Sample:
    """The typical or the bad one of a forecast that was made with this seed and style."""
    number = forecast.typical if kind == "typical" else forecast.bad
    return play_sample(game, encounters, seed, number, style)


def play_sample(
    game: Game[S], encounters: Sequence[Encounter[S]], seed: int, number: int, style: Style
) -> Sample:
    """The fight with this number, or of several encounters the night."""
    night, logs, breaks = replay_night(game, encounters, seed, number, style)
    first, last = encounters[0], night.fights[-1]
    chapters = [
        Chapter(encounter.title, _fought(log), _outcome(first, fight), _tended(after))
        for encounter, fight, log, after in zip(
            encounters, night.fights, logs, [*breaks, []], strict=False
        )
    ]
    if len(encounters) == 1:
        return Sample(number, chapters, chapters[0].outcome, last)
    ending = (
        f"The party wins all {len(encounters)} fights."
        if last.party_wins
        else f"The night ends in fight {len(chapters)} of {len(encounters)}, {chapters[-1].title}."
    )
    return Sample(number, chapters, _with_the_fallen(ending, first, night.whole), night.whole)


def _fought(log: Sequence[Event]) -> list[Event]:
    events = [event for event in log if event.tone != "warning"]
    while events and events[-1].tone in ("turn", "round"):  # begun, with nobody left to fight
        events.pop()
    return events


def _tended(log: Sequence[Event]) -> list[Event]:
    """Less the line that ends the fight, which its outcome has said."""
    return [event for event in log if event.tone not in ("warning", "round")]


def _outcome(encounter: Encounter[S], fight: Forecast) -> str:
    result = "The party wins" if fight.party_wins else "The party loses"
    result = "Nobody has won" if fight.unfinished else result
    rounds = counted(round(fight.rounds), "round")
    return _with_the_fallen(f"{result} after {rounds}.", encounter, fight)


def _with_the_fallen(sentence: str, encounter: Encounter[S], counts: Forecast) -> str:
    for label, ids in (("Down", counts.downs - counts.deaths), ("Dead", counts.deaths)):
        if ids:
            names = (encounter.combatants[key].name for key in ids)
            sentence += f" {label}: {listing(names, 'and')}."
    return sentence
