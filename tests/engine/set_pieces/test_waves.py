"""A wave waits for its round, or to be called, and the players know nothing of it."""

import json

import pytest

from beacon_engine.forecast.fights import play_fights
from beacon_engine.report.recap import recap
from beacon_engine.report.snapshot import snapshot
from tests.support import Fight


@pytest.fixture
def fight():
    ghouls = "add Ghoul x2 hp=12 defense=11 arrives=2"
    return Fight("beacon-road", "add Vex pc hp=30 defense=12", "add Thug hp=14", ghouls, "start")


def test_it_has_no_turn_and_is_in_no_side_until_its_round(fight):
    fight.do("damage foes 3", "damage ghoul* 1", "next", "next")
    assert (fight["Ghoul 1"]["state"], fight["Ghoul 1"]["hp"]) == ("waiting", 11)
    assert "yet to arrive" in fight.refused("next ghoul1")
    assert fight.do("next")["Ghoul 2"]["state"] == "up"
    assert fight.do("next", "next").state["active"] == "Ghoul 1"
    assert fight.do("undo 3")["Ghoul 2"]["state"] == "waiting"


def test_one_called_in_joins_as_if_just_added(fight):
    fight.do("next", "next", "arrive")
    assert "waits for the next round" in fight.log
    assert "Nobody is waiting" in fight.refused("arrive")


def test_it_can_be_put_off_or_held_back(fight):
    fight.do("set ghoul* arrives=later", "next", "set Thug arrives=3", "next", "next")
    assert (fight.state["round"], fight["Ghoul 1"]["state"]) == (2, "waiting")
    assert fight.do("next", "next")["Thug"]["state"] == "up"
    assert "already started" in fight.do("add Rat hp=1 arrives=3").warnings


def test_the_players_learn_of_it_only_as_it_arrives(fight):
    def seen():
        table, steps = fight.history.table(), fight.history.steps
        return json.dumps([snapshot(table, None, None, True), *recap(table, steps, True)]).lower()

    fight.do("give Vex goaded from=ghoul1", "clock Ghouls close in 4", "give ghoul1 burning")
    assert "ghoul" not in seen()
    fight.do("arrive ghoul1")
    assert "ghoul 1" in seen()
    fight.do("undo", "remove ghoul*")
    assert "ghoul" not in seen()


def test_the_forecast_waits_for_a_wave_with_a_round_but_not_for_one_to_be_called():
    def wins(arrives):
        hero = 'add Hero pc hp=5 defense=1 attack="Hit, d20, iron, 5"'
        boss = f'add Boss hp=9 defense=99 attack="Hit, d20, iron, 99" arrives={arrives}'
        history = Fight(
            "beacon-road", hero, 'add Rat hp=1 defense=1 attack="Nip, d20, iron, 0"', boss
        ).history
        history.do("set Hero defense=11")
        return play_fights(history.game, history.encounter, 1, range(20)).party_wins

    assert (wins("later"), wins(4)) == (20, 0)
