"""Playing an encounter out many times, on the real rules, with each game's tactics."""

from collections import Counter
from collections.abc import Iterable
from math import floor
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

from .costs import Reserves, costs_between, reserves_of
from .results import Forecast

ROUND_LIMIT = 50


def check_sides(table: Table[S]) -> None:
    for side, fix in (("party", "a PC"), ("foes", "a foe")):
        if not any(who.side == side for who in table.combatants.values()):
            raise Refusal(f"A forecast needs two sides. Bring in {fix} with `add`.")


def plain_answer(table: Table[S], forecast: Forecast) -> str:
    """Why the figures say nothing, if the fight is over before it begins or cannot end."""
    if forecast.fights and forecast.unfinished == forecast.fights:
        return f"This fight has no way to end: both sides still stand after {ROUND_LIMIT} rounds."
    if not _fights_on(table, "party") and not forecast.party_wins:
        return "Nobody of the party can fight, so the foes win at once."
    if not _fights_on(table, "foes") and not (table.triggers or table.offers):
        if any(who.side == "foes" for who in table.waiting):
            return "The only foes wait to be called. Bring them in with `arrive`."
        return "No foe is left to fight. Bring one in with `add`."
    return ""


def play_fights(
    game: Game[S],
    encounter: Encounter[S],
    seed: int,
    numbers: Iterable[int],
    style: Style = "plain",
) -> Forecast:
    """Play the fights with these numbers. A fight's dice depend only on the seed and its number."""
    forecast, step = Forecast(), last_step(encounter)
    table = Table(game, encounter)
    before = reserves_of(table, living_party(table))
    for number in numbers:
        table = Table(game, encounter, dice_for(f"{seed}/{number}", style), step)
        forecast.add(play_fight(table, number, before))
    return forecast


def last_step(encounter: Encounter[S]) -> int:
    """Whoever is added after this step gets an id that nobody has."""
    ids = (*encounter.combatants, *encounter.triggers)
    return max((order_added(key)[0] for key in ids), default=0)


def dice_for(key: str, style: Style, words: bool = False) -> Unattended:
    return Unattended(_quick_faces(key), style, words)


def _quick_faces(key: str) -> Faces:
    random = Random(key).random
    return lambda sides: floor(random() * sides) + 1


def living_party(table: Table[S]) -> list[str]:
    everyone = table.combatants.values()
    return [who.id for who in everyone if who.side == "party" and not table.is_dead(who)]


def _fights_on(table: Table[S], side: Side) -> bool:
    """A wave with a round of its own keeps the fight going. One that must be called does not."""
    for who in table.combatants.values():
        if who.side == side and who.arrives != LATER and table.rules.fights_on(who):
            return True
    return False


def _take_offers(table: Table[S]) -> None:
    """Fire the triggers, and accept what they offer. What that fires in turn waits a turn."""
    table.using = ""
    if table.triggers or table.offers:
        table.step += 1  # so that whoever is added gets an id of their own
        fire_triggers(table, table.triggers)
        table.facts.clear()
        offers, table.offers = table.offers, ()
        for offer in offers:
            run_commands(table, offer, auto=True)
    if table.facts and not table.triggers:  # a fight with words keeps more than one without
        table.facts.clear()


def play_fight(table: Table[S], number: int, before: Reserves | None = None) -> Forecast:
    """Play this table's fight to its end, and count it. `before` is what the party has now."""
    party = living_party(table)
    pcs = [who.id for who in table.combatants.values() if who.pc and not table.is_dead(who)]
    before = before or reserves_of(table, party)
    rounds, ended, downed = _play(table, pcs)
    beaten = not _fights_on(table, "party")
    dead = [
        who.id
        for who in filter(None, map(table.find, pcs))
        if (table.game.tactics.dies_untended(table, who) if beaten else table.is_dead(who))
    ]
    fight = Forecast(
        fights=1,
        party_wins=int(ended and not beaten),
        pc_down=int(bool(downed)),
        pc_dead=int(bool(dead)),
        unfinished=int(not ended),
        lengths=Counter({rounds: 1}),
        downs=Counter(downed),
        deaths=Counter(dead),
        costs=costs_between(before, reserves_of(table, party)),
    )
    for (key, using), amount in table.harm.items():
        if who := table.find(key):
            fight.credit(who.side, who.name, using, amount)
    fight.keep_as_example(number)
    return fight


def _play(table: Table[S], pcs: list[str]) -> tuple[int, bool, list[str]]:
    """The rounds that it took, whether it ended, and the PCs who went down or never got up."""
    state, play_on = table.rules.state, table.game.tactics.play_on
    stood = {key for key in pcs if state(table.combatants[key]) == "up"}
    fell: set[str] = set()
    if not table.started:
        turns.start(table)
    _take_offers(table)
    first_round = last_round = table.round
    while True:
        for key in pcs:
            if who := table.combatants.get(key):
                if state(who) == "up":
                    stood.add(key)
                elif key in stood:
                    fell.add(key)
        ended = not (_fights_on(table, "party") and _fights_on(table, "foes"))
        if ended or table.round >= first_round + ROUND_LIMIT:
            downed = [key for key in pcs if key in fell or key not in stood]
            return last_round - first_round + 1, ended, downed
        last_round = table.round
        play_on(table)
        _take_offers(table)
