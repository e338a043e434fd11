"""Initiative, weapons and reserves of Worlds Without Number, by their keys."""

import pytest

from tests.tui.driver import demo

CAST = (
    "finish",
    "remove party,foes",
    "add Kell pc class=warrior level=3 hp=20 str=14 stab=1 shoot=0 weapon=long-sword,large-bow",
    "add Isa pc class=high-mage level=3 hp=9 magic=1",
    "add Ogre hd=4 hp=30 ac=13 ml=7",
)


@pytest.fixture
def gm():
    with demo("wwn") as gm:
        gm.do(*CAST)
        yield gm


@pytest.mark.parametrize("keys", [" ", ":start⏎"])
def test_the_party_is_asked_for_its_initiative(gm, keys):
    assert "Initiative for the party" in gm.press(keys)
    gm.press("8⏎")
    assert gm.state["active"] == "Kell"


def test_nobody_is_asked_when_the_tracker_rolls_everything(gm):
    gm.do("option dice=auto")
    gm.press(" ")
    assert gm.state["round"] == 1


def test_a_digit_attacks_with_the_second_weapon(gm):
    assert "roll d20+3" in gm.press(" 8⏎2⏎")


def test_the_menu_takes_another_weapon_in_hand(gm):
    gm.press(" 8⏎⏎wield⏎lar⏎")
    assert gm.who("Kell")["weapon"] == "large-bow"


def test_the_roster_shows_castings_and_effort_left(gm):
    gm.do("start initiative=8,1", "cast light by=Isa")
    row = next(row for row in gm.text.split("\n") if "Isa" in row and "9/9" in row)
    assert row.strip("│ ").split()[-2:] == ["●○", "●●"]


def test_one_key_removes_the_fleeing(gm):
    gm.do("start initiative=1,8", "morale Ogre 12")
    assert "The fleeing have had their turn: remove Ogre?" in gm.press(" ")
    gm.press("A")
    assert [who["name"] for who in gm.state["combatants"]] == ["Kell", "Isa"]
