"""A caster's turn, by its keys."""

import pytest

from beacon_engine.games import load_game
from beacon_saves import places
from beacon_saves.library.library import Library
from beacon_tui.screens.homebrew import HomebrewScreen
from tests.support import beacon
from tests.tui.driver import Gm, keys_of, playing

SHEET = """
game = "wwn"
[spell.ash-rain]
damage = "{level}d6"
targets = "several"
save = "evasion"
[art.mend]
healing = "2d6"
effort = "scene"
[art.bark]
action = "on-turn"
effort = "held"
targets = "self"
gives = "barked"
[art.duck]
action = "instant"
effort = "scene"
targets = "self"
gives = "barked"
lasts = "round"
occasion = "struck"
[boon.barked]
ac = 4
"""


@pytest.fixture
def gm(tmp_path):
    (sheet := tmp_path / "magic.toml").write_text(SHEET)
    beacon("new", "fight", "--from", sheet, "--seed", 1)
    done = beacon(
        *("do", "fight", "option dice=players"),
        "add Isa pc class=high-mage level=3 hp=9 magic=1 weapon=staff spells=ash-rain "
        "arts=mend,bark,duck",
        "add Kell pc hp=12 ac=15",
        "add Ogre x2 hp=30 hd=4 ac=13 save=21",
        *("damage Kell 8", "start initiative=8,1"),
    )
    assert done.exit_code == 0, done.output
    with playing(places.find_encounter("fight")) as gm:
        yield gm


def test_the_list_begins_with_the_casters_own_and_what_is_left(gm):
    rows = [row for row in gm.press("p").splitlines() if "left)" in row]
    assert "ash-rain" in rows[0]
    assert "(2 castings left): 3d6 damage" in rows[0]


@pytest.mark.parametrize(
    ("keys", "count", "hp"),
    [
        ("pa⏎⏎11⏎", 7, (19, 30)),
        ("pa⏎foes⏎11⏎", 11, (19, 19)),
        ("2⏎11⏎", 5, (19, 30)),
        ("jjjpa⏎11⏎", 9, (30, 19)),
    ],
)
def test_a_spell_takes_as_few_keys_as_an_attack(gm, keys, count, hp):
    gm.press(keys)
    assert (gm.who("Ogre 1")["hp"], gm.who("Ogre 2")["hp"]) == hp
    assert len(keys_of(keys)) == count
    assert gm.who("Isa")["main"] == 0
    assert "Isa casts ash-rain" in gm.text


def test_a_pc_in_the_blast_is_asked_for_the_save(gm):
    assert "Kell, Evasion save" in gm.press("pa⏎ogre1,kell⏎3⏎")
    gm.press("2⏎")
    assert gm.who("Kell")["hp"] == 1


def test_healing_is_aimed_at_the_ally_who_is_most_hurt(gm):
    gm.do("add Vex pc hp=12", "damage Vex 11")
    assert "Isa uses mend" in gm.press("pm⏎⏎6⏎")
    assert (gm.who("Kell")["hp"], gm.who("Vex")["hp"]) == (4, 7)


def test_an_art_for_oneself_asks_for_no_target_and_can_be_released(gm):
    gm.press("jjpb⏎")
    assert gm.who("Isa")["ac"] == 14
    assert "release" in gm.press("p")
    gm.press("rel⏎")
    assert gm.who("Isa")["ac"] == 10


def test_an_instant_art_is_two_keys(gm):
    gm.do("attack Isa 12 5 by=Ogre1")
    assert "Isa: Duck" in gm.press("b")
    gm.press("1")
    assert gm.who("Isa")["hp"] == 9


def test_the_form_makes_a_power_and_shows_what_it_does():
    with Gm(lambda settings: HomebrewScreen("wwn")) as gm:
        shown = gm.press("power⏎breath<tab><tab>3d6<tab>fire<tab>evasion<tab>half")
        assert "3d6 fire" in shown
        gm.press("⏎")
    made = Library(load_game("wwn")).homebrew["power"]["breath"]
    assert made == {"damage": "3d6", "type": "fire", "save": "evasion", "saved": "half"}
