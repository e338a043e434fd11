"""Letting a game's tactics play a fight, for its odds or for its log."""

from random import Random

from beacon_engine.forecast.fights import play_fights
from beacon_engine.rules import turns
from beacon_engine.rules.rolls_and_choices import Unattended
from beacon_engine.rules.table import Table


def forecast(fight, fights, style="sensible", encounter=None):
    history = fight.history
    return play_fights(history.game, encounter or history.encounter, 1, range(fights), style)


def agrees(result, count, chance):
    low, high = result.interval(count)
    return low <= chance <= high and result.margin(count) < 0.07


def played(fight, style="sensible", rounds=50, seed=1, words=True):
    """The table after one fight, or its first rounds. Triggers are left out."""
    random, game = Random(seed), fight.history.game
    dice = Unattended(lambda sides: random.randint(1, sides), style, words)
    table = Table(game, fight.history.encounter, dice)
    if not table.started:
        turns.start(table)
    while table.round <= rounds:
        if len({who.side for who in table.everyone if table.rules.fights_on(who)}) < 2:
            break
        game.tactics.play_on(table)
    return table


def log(table):
    return " ".join(event.text for event in table.events)


def named(table, name):
    return next(who for who in table.combatants.values() if who.name == name)


def unused(fight):
    table = fight.history.table()
    return [(who.name, name) for who, name in table.game.tactics.unused(table)]
