"""Building to a difficulty, by the command and by keys, on real fights."""

import json

import pytest

from beacon_saves import places
from beacon_saves.opening import open_live
from beacon_tui.balancing import Balancer
from tests.support import beacon, shown
from tests.tui.driver import playing

HERO = 'add Hero pc hp=6 defense=12 attack="Hit, d20, iron, 5"'
RAT = 'add Rat hp=2 defense=2 attack="Bite, d20, iron, 3"'


@pytest.fixture
def rats():
    beacon("new", "rats", "--seed", 1)
    beacon("do", "rats", HERO, RAT)
    return places.find_encounter("rats")


def test_a_campaigns_fight_takes_the_commands_and_holds_on_another_seed():
    beacon("campaign", "road")
    beacon("do", "road", HERO)
    beacon("new", "cellar", "--campaign", "road", "--seed", 1)
    beacon("do", "cellar", RAT)
    before = shown("cellar")
    answer = json.loads(beacon("balance", "cellar", "--rating", "hopeless", "--json").stdout)
    assert shown("cellar") == before
    best = answer["proposals"][0]
    assert (best["rating"], best["party_wins"] < 0.25) == ("hopeless", True)
    assert beacon("do", "cellar", *best["commands"]).exit_code == 0
    again = beacon("forecast", "cellar", "--fights", 100, "--seed", 9, "--json")
    assert json.loads(again.stdout)["rating"] == "hopeless"
    assert "Name one of its fights" in beacon("balance", "road", "--rating", "hard").stdout


def test_a_seed_gives_the_same_answer_on_any_number_of_cores(rats):
    runs = [Balancer(open_live(rats).history, "hopeless", ["Rat"], 5, cores) for cores in (1, 3)]
    for run in runs:
        while not run.done:
            run.collect(wait=1)
    assert runs[0].answer.proposals
    assert runs[0].answer == runs[1].answer


@pytest.mark.parametrize("words", [("--rating", "spicy"), ("--rating", "hard", "--with", "spicy")])
def test_an_unknown_rating_or_creature_is_refused(rats, words):
    result = beacon("balance", rats, *words)
    assert (result.exit_code, "spicy" in result.stderr) == (2, True)


def test_one_key_takes_a_roster_and_one_undo_takes_it_back(rats):
    with playing(rats, forecast=False) as gm:
        before = gm.state
        assert "How hard should it be?" in gm.press("F%1")
        assert "w from Rat" in gm.press("wrat⏎")
        gm.press("x")
        gm.wait_for("1 · hopeless in")
        assert gm.state == before
        assert "built to be hopeless" in gm.press("1")
        assert gm.state["step"] == before["step"] + 1
        assert len(gm.state["combatants"]) > 2
        gm.press("u")
        assert gm.state["combatants"] == before["combatants"]


def test_escape_stops_the_search_and_then_leaves(rats):
    with playing(rats, forecast=False) as gm:
        gm.press("%h")
        run = gm.screen.run
        assert "How hard should it be?" in gm.press("<escape>")
        assert (run.done, run.answer) == (True, None)
        gm.press("<escape> ")
        assert "The fight is under way" in gm.press("%")
