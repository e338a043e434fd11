"""`beacon forecast` of several fights, and of a campaign."""

import json

import pytest

from tests.campaign_support import do, path_of, refused
from tests.support import beacon

pytestmark = pytest.mark.usefixtures("camp")


def forecast(*words):
    return json.loads(beacon("forecast", *words, "--fights", 10, "--json").stdout)


def test_a_campaign_means_its_fights_in_order():
    night = forecast("camp")
    assert night == forecast("one", "two")
    assert [each["title"] for each in night["night"]] == ["one", "two"]
    assert list(night)[:5] == ["fights", "party_wins", "pc_down", "pc_dead", "rounds"]
    assert night["night"][0]["rounds"] == forecast("one")["rounds"]


def test_the_text_names_each_fight():
    text = beacon("forecast", "camp", "--fights", 10).stdout
    assert text.index("\n  one ") < text.index("\n  two ")


def test_the_fight_under_way_comes_first_and_one_that_is_done_is_left_out():
    do("two", "start")
    assert [each["title"] for each in forecast("camp")["night"]] == ["two", "one"]
    do("two", "finish")
    assert forecast("camp") == forecast("one")


def test_it_says_what_it_leaves_out():
    do("one", "remove Imp")
    assert "has no foes yet" in beacon("forecast", "camp", "--fights", 1).stderr
    assert "has no foes" in refused("forecast", "two", "one")
    path_of("two").unlink()
    assert "no fight with foes left" in refused("forecast", "camp")


def test_a_sample_of_a_night_tells_each_fight():
    log = beacon("forecast", "camp", "--fights", 10, "--sample", "bad").stdout.splitlines()
    assert [each for each in log if each.startswith("Fight ")] == ["Fight 1: one", "Fight 2: two"]
    assert log.count("Round 1.") == 2
    assert log[-1].startswith("The party wins all 2 fights.")


def test_a_sample_of_one_fight_is_its_log():
    assert "--json" in refused("forecast", "one", "--sample", "bad", "--json")
    log = beacon("forecast", "one", "--fights", 10, "--sample", "bad").stdout.splitlines()
    assert "Round 1." in log
    assert log[-1].startswith("The party wins after")
