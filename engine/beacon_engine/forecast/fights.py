"""Playing an encounter out many times, on the real rules, with each game's tactics."""

from collections.abc import Iterable
from random import Random

from beacon_engine.dice.roller import Faces
from beacon_engine.game import Game
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Encounter, S
from beacon_engine.rules import turns
from beacon_engine.rules.rolls_and_choices import Unattended
from beacon_engine.rules.table import Table

from .results import Forecast

ROUND_LIMIT = 50


def check_sides(table: Table[S]) -> None:
    for side, fix in (("party", "a PC"), ("foes", "a foe")):
        if not any(who.side == side for who in table.everyone):
            raise Refusal(f"A forecast needs two sides. Bring in {fix} with `add`.")


def play_fights(
    game: Game[S], encounter: Encounter[S], seed: int, numbers: Iterable[int]
) -> Forecast:
    """Play the fights with these numbers. A fight's dice depend only on the seed and its number."""
    forecast = Forecast()
    for number in numbers:
        dice = Unattended(_quick_faces(f"{seed}/{number}"))
        _play_fight(Table(game, encounter, dice), forecast)
    return forecast


def _quick_faces(key: str) -> Faces:
    random = Random(key).random
    return lambda sides: int(random() * sides) + 1


def _play_fight(table: Table[S], forecast: Forecast) -> None:
    fights_on, tactics = table.rules.fights_on, table.game.tactics
    party = [who for who in table.everyone if who.side == "party"]
    foes = [who for who in table.everyone if who.side == "foes"]
    pcs = [who for who in party if who.pc and not table.is_dead(who)]
    standing = [who for who in pcs if table.rules.state(who) == "up"]
    downed: set[str] = set()
    if not table.started:
        turns.start(table)
    first_round = table.round
    last_round, ended = first_round, False
    while table.round < first_round + ROUND_LIMIT:
        downed.update([who.id for who in standing if table.rules.state(who) != "up"])
        if ended := not (any(map(fights_on, party)) and any(map(fights_on, foes))):
            break
        last_round = table.round
        tactics.play_on(table)
    forecast.fights += 1
    forecast.unfinished += not ended
    beaten = not any(map(fights_on, party))
    forecast.party_wins += ended and not beaten
    forecast.pc_down += bool(downed)
    forecast.pc_dead += any(
        tactics.dies_untended(table, who) if beaten else table.is_dead(who) for who in pcs
    )
    forecast.lengths[last_round - first_round + 1] += 1
    forecast.downs.update(downed)
