"""Playing an encounter out many times, on the real rules, with each game's tactics."""

from collections.abc import Iterable
from random import Random

from beacon_engine.dice.roller import Faces
from beacon_engine.game import Game
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import LATER, Encounter, S, Side, order_added
from beacon_engine.rules import turns
from beacon_engine.rules.protocols import Style
from beacon_engine.rules.rolls_and_choices import Unattended
from beacon_engine.rules.table import Table
from beacon_engine.verbs.triggers.firing import fire_triggers
from beacon_engine.verbs.triggers.running import run_commands

from .results import Forecast

ROUND_LIMIT = 50


def check_sides(table: Table[S]) -> None:
    for side, fix in (("party", "a PC"), ("foes", "a foe")):
        if not any(who.side == side for who in table.combatants.values()):
            raise Refusal(f"A forecast needs two sides. Bring in {fix} with `add`.")


def play_fights(
    game: Game[S],
    encounter: Encounter[S],
    seed: int,
    numbers: Iterable[int],
    style: Style = "plain",
) -> Forecast:
    """Play the fights with these numbers. A fight's dice depend only on the seed and its number."""
    forecast = Forecast()
    ids = (*encounter.combatants, *encounter.triggers)
    last_step = max((order_added(key)[0] for key in ids), default=0)
    for number in numbers:
        dice = Unattended(_quick_faces(f"{seed}/{number}"), style)
        _play_fight(Table(game, encounter, dice, last_step), forecast)
    return forecast


def _quick_faces(key: str) -> Faces:
    random = Random(key).random
    return lambda sides: int(random() * sides) + 1


def _fights_on(table: Table[S], side: Side) -> bool:
    """A wave with a round of its own keeps the fight going. One that must be called does not."""
    fights_on = table.rules.fights_on
    for who in table.combatants.values():
        if who.side == side and who.arrives != LATER and fights_on(who):
            return True
    return False


def _take_offers(table: Table[S]) -> None:
    """Fire the triggers, and accept what they offer. What that fires in turn waits a turn."""
    if table.triggers or table.offers:
        table.step += 1  # so that whoever is added gets an id of their own
        fire_triggers(table, table.triggers)
        table.facts.clear()
        offers, table.offers = table.offers, ()
        for offer in offers:
            run_commands(table, offer, auto=True)


def _play_fight(table: Table[S], forecast: Forecast) -> None:
    tactics = table.game.tactics
    pcs = [who.id for who in table.combatants.values() if who.pc and not table.is_dead(who)]
    standing = [key for key in pcs if table.rules.state(table.combatants[key]) == "up"]
    downed: set[str] = set()
    if not table.started:
        turns.start(table)
    _take_offers(table)
    first_round = table.round
    last_round, ended = first_round, False
    while table.round < first_round + ROUND_LIMIT:
        present = filter(None, map(table.combatants.get, standing))
        downed.update([who.id for who in present if table.rules.state(who) != "up"])
        if ended := not (_fights_on(table, "party") and _fights_on(table, "foes")):
            break
        last_round = table.round
        tactics.play_on(table)
        _take_offers(table)
    forecast.fights += 1
    forecast.unfinished += not ended
    beaten = not _fights_on(table, "party")
    forecast.party_wins += ended and not beaten
    forecast.pc_down += bool(downed)
    forecast.pc_dead += any(
        tactics.dies_untended(table, who) if beaten else table.is_dead(who)
        for who in filter(None, map(table.find, pcs))
    )
    forecast.lengths[last_round - first_round + 1] += 1
    forecast.downs.update(downed)
