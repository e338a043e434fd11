"""Homebrew that takes a built-in's name, and names that the book lacks."""

import pytest
from attrs import evolve

from beacon_engine.forecast.fights import play_fights
from beacon_engine.games.beacon_ttrpg.book import RULEBOOK
from beacon_engine.history.history import History
from beacon_engine.history.stored_state import store_state
from tests.support import Fight

PRINTED = RULEBOOK.printed
CAST = ("option dice=auto", "add Ana pc hp=90", "add Orc hp=90", "start", "next Ana")
USES = (
    "act defend", "attack Ana 30 by=Orc", "act hide", "act search Ana by=Orc", "act mark Orc",
    "act ready", "react Ana readied", "act channel", "release Ana", "act channel",
    "damage Ana 1 by=Orc", "attack Orc 30 grapple", "attack Orc 30 shove shoved=prone",
    "attack Orc 30 improvised", "attack Orc 30 improvised aetheric",
    "act refresh Orc refresh=mp also=prone", "next", "next",
)  # fmt: skip


def use_everything(fight):
    fight.do(*USES)
    assert fight.history.pending is None
    assert fight["Orc"]["hp"] < 90
    play_fights(fight.history.game, fight.history.encounter, 1, range(1))
    fight.do("finish")


@pytest.mark.parametrize("table", ["condition", "boon"])
@pytest.mark.parametrize("name", PRINTED.effects)
def test_any_effect_can_be_replaced_by_a_bare_one(table, name):
    homebrew = {table: {name: {"text": "Ours."}}}
    RULEBOOK.checked(homebrew)
    fight = Fight("beacon-ttrpg", *CAST, f"give Ana {name}", homebrew=homebrew)
    assert name in fight["Ana"]["effects"]
    use_everything(fight)


@pytest.mark.parametrize("name", PRINTED.weapon)
def test_any_weapon_can_be_replaced_by_a_bare_one(name):
    fight = Fight("beacon-ttrpg", *CAST, homebrew={"weapon": {name: {"damage": "7"}}})
    use_everything(fight.do(f"attack Orc 30 with={name}").check("Orc", hp=83))


def test_an_effect_or_weapon_that_the_book_lacks_does_nothing():
    homebrew = {
        "condition": {"slow": {"dodge": -2, "tick": "9"}},
        "weapon": {"axe": {"damage": "9"}},
    }
    fight = Fight("beacon-ttrpg", *CAST, "set Ana weapon=axe", "give all slow", homebrew=homebrew)
    game, encounter = fight.history.game, evolve(fight.history.encounter, homebrew={})
    fight.history = History(game, store_state(game, encounter))
    use_everything(fight.check("Ana", dodge=8, effects={"slow": None}))
