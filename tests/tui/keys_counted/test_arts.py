"""The book's arts and Masterful Expertise, by their keys."""

import pytest

from beacon_saves import places
from tests.support import beacon
from tests.tui.driver import playing


@pytest.fixture
def gm():
    beacon("new", "fight", "--game", "wwn", "--seed", 1)
    done = beacon(
        *("do", "fight", "option dice=players"),
        "add Isa pc class=healer,skinshifter level=3 hp=9 heal=1 survive=1 arts=intrinsic-armor",
        "add Vex pc class=expert level=3 hp=12",
        "add Ogre hp=30 hd=4 ac=13",
        *("damage Vex 8", "start initiative=8,1"),
    )
    assert done.exit_code == 0, done.output
    with playing(places.find_encounter("fight")) as gm:
        yield gm


def test_healing_touch_goes_to_the_hurt_ally(gm):
    gm.press("phe⏎⏎7⏎")
    assert (gm.who("Vex")["hp"], gm.who("Vex")["strain"]) == (11, 1)


def test_change_form_asks_for_the_shape(gm):
    assert "four-legged" in gm.press("pch⏎")
    gm.press("⏎")
    assert (gm.who("Isa")["ac"], gm.who("Isa")["speed"]) == (15, 40)


def test_an_expert_rolls_again_under_b(gm):
    gm.do("check Vex 3 roll=2")
    assert "Masterful Expertise" in gm.press("b")
    gm.press("⏎")
    assert "success" in gm.text
    gm.do("check Vex 3 roll=2")
    assert "Masterful Expertise" not in gm.press("b")
