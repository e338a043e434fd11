"""One of a forecast's fights, played again with words, as a log to read."""

from typing import Literal, NamedTuple, TypeAlias

from beacon_engine.game import Game
from beacon_engine.model.state import Encounter, S
from beacon_engine.model.steps import Event
from beacon_engine.model.text import counted, listing
from beacon_engine.rules.protocols import Style
from beacon_engine.rules.table import Table

from .fights import dice_for, last_step, play_fight
from .results import Forecast

Kind: TypeAlias = Literal["typical", "bad"]


class Sample(NamedTuple):
    number: int
    events: list[Event]  # a round's first has the tone `round`, and a turn's first has `turn`
    outcome: str  # a sentence or two
    counts: Forecast  # of this fight alone


def sample_of(
    game: Game[S], encounter: Encounter[S], seed: int, style: Style, forecast: Forecast, kind: Kind
) -> Sample:
    """The typical or the bad fight of a forecast that was made with this seed and style."""
    number = forecast.typical if kind == "typical" else forecast.bad
    return play_sample(game, encounter, seed, number, style)


def play_sample(
    game: Game[S], encounter: Encounter[S], seed: int, number: int, style: Style
) -> Sample:
    """The fight with this number. It goes as it did when it was counted."""
    dice = dice_for(f"{seed}/{number}", style, words=True)
    table = Table(game, encounter, dice, last_step(encounter))
    counts = play_fight(table, number)
    events = [event for event in table.events if event.tone != "warning"]
    while events and events[-1].tone in ("turn", "round"):  # begun, with nobody left to fight
        events.pop()
    return Sample(number, events, _outcome(encounter, counts), counts)


def _outcome(encounter: Encounter[S], fight: Forecast) -> str:
    result = "The party wins" if fight.party_wins else "The party loses"
    result = "Nobody has won" if fight.unfinished else result
    sentences = [f"{result} after {counted(round(fight.rounds), 'round')}."]
    for label, ids in (("Down", fight.downs - fight.deaths), ("Dead", fight.deaths)):
        if ids:
            names = (encounter.combatants[key].name for key in ids)
            sentences.append(f"{label}: {listing(names, 'and')}.")
    return " ".join(sentences)
