"""A focus's uses, by their keys."""

import pytest

from beacon_saves import places
from tests.support import beacon
from tests.tui.driver import playing


@pytest.fixture
def gm():
    beacon("new", "fight", "--game", "wwn", "--seed", 1)
    beacon(
        *("do", "fight"),
        "add Vex pc class=expert level=3 hp=20 weapon=long-sword "
        "foci=whirlwind-assault,impervious-defense:2",
        "add Isa pc hp=6",
        "add Ogre hp=30 hd=4 ac=13 atk=4 dmg=1d10",
        "start initiative=8,1",
    )
    with playing(places.find_encounter("fight")) as gm:
        yield gm


def test_a_whirlwind_is_aimed_at_a_foe(gm):
    gm.press("pwh⏎⏎")
    assert (gm.who("Ogre")["hp"], gm.who("Isa")["hp"]) == (28, 6)


def test_a_blow_is_shrugged_off(gm):
    gm.do("attack Vex 20 9 by=Ogre")
    assert "Vex: Impervious Defense" in gm.press("b")
    gm.press("1")
    assert gm.who("Vex")["hp"] == 20
