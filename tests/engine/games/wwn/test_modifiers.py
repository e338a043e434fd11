"""Amounts, each key of the modifiers, saves for half, and who heals how."""

import pytest

from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.games.wwn.book.amounts import check_amount, number, worked_out
from beacon_engine.games.wwn.stats import Sheet
from beacon_engine.model.errors import Refusal
from tests.support import Fight

SHEET = Sheet(level=5, intelligence=14, constitution=7, skills={"heal": 2})


@pytest.mark.parametrize(
    ("amount", "dice"),
    [
        ("{level}d8", "5d8"),
        ("2d6+{heal}", "2d6+2"),
        ("2d6+{magic}", "2d6"),
        ("1d6+{con}", "1d6-1"),
        ("{magic}d6+1", "0+1"),
        ("{2*level+int/cha}", "11"),
        ("{step}d{10}", "2d10"),
    ],
)
def test_an_amount_takes_the_sheets_figures(amount, dice):
    check_amount(amount)
    assert worked_out(amount, SHEET) == dice


def test_a_number_is_summed():
    amounts = ("13+{half-level}", "{half-level-down}", "{con}", "-{heal}", "", 4)
    assert [number(each, SHEET) for each in amounts] == [16, 2, -1, -2, 0, 4]


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"ac": "{levle}"}, "level"),
        ({"ac": "1d6"}, "not dice"),
        ({"extra_damage": "{level"}, "no amount"),
        ({"hit": "big"}, "whole number"),
        ({"hit": True}, "whole number"),
        ({"ends_on": "atack"}, "attack"),
        ({"unarmed_shock": "2"}, "2/13"),
        ({"also": {"acc": 1}}, "acc"),
    ],
)
def test_a_bad_key_is_named(keys, fault):
    with pytest.raises(Refusal, match=fault):
        RULEBOOK.checked({"boon": {"gift": keys}})


def gifted(**keys):
    return Fight(
        "wwn",
        "add Kell pc level=4 hp=20 ac=12 atk=1 dmg=1d8 shock=2/13 punch=1",
        "add Ogre hp=30 hd=4 ac=14 atk=0 dmg=1d10 shock=3/12",
        "option dice=auto",
        "start initiative=8,1",
        "give Kell gift",
        homebrew={"boon": {"gift": keys}},
    )


@pytest.mark.parametrize(
    ("keys", "line", "hp"),
    [
        ({"hit": "{half-level}"}, "attack Ogre 12 3", 27),
        ({"least_hit": "{level}"}, "attack Ogre 11 3", 27),
        ({"damage": 2, "when": "ranged"}, "attack Ogre 14 3", 27),
        ({"damage": 2, "when": "ranged"}, "attack Ogre 14 3 ranged", 25),
        ({"damage": 1, "also": {"unless": "unhurt", "damage": 5}}, "attack Ogre 14 3", 26),
        ({"shock": 3, "shock_as_ac": 10}, "attack Ogre 2", 25),
        ({"miss_damage": 4}, "attack Ogre 2", 26),
        ({"always_hits": True}, "attack Ogre damage=5", 25),
        ({"retaliates": "{level}"}, "attack Kell 15 1 by=Ogre", 26),
        ({"retaliates": "{level}"}, "attack Kell 15 1 by=Ogre ranged", 30),
    ],
)
def test_what_the_ogre_takes(keys, line, hp):
    gifted(**keys).do(line).check("Ogre", hp=hp)


@pytest.mark.parametrize(
    ("keys", "line", "hp"),
    [
        ({"resists": "fire", "reduction": 1}, "damage Kell 9 fire", 17),
        ({"resists": "fire"}, "damage Kell 9", 11),
        ({"vulnerable": "all"}, "damage Kell 4", 12),
        ({"immune": "nonmagical"}, "attack Kell 15 6 by=Ogre", 20),
        ({"immune": "nonmagical"}, "attack Kell 15 6 by=Ogre magic", 14),
        ({"immune": "shock"}, "attack Kell 2 by=Ogre", 20),
        ({"ac": 4, "when": "ranged"}, "attack Kell 15 6 by=Ogre ranged", 20),
        ({"ac": 4, "when": "ranged"}, "attack Kell 15 6 by=Ogre", 14),
        ({"saves": 5, "when": "evasion"}, "damage Kell 9 save=evasion saves=7", 16),
        ({"saves": 5, "when": "evasion"}, "damage Kell 9 save=mental saves=7", 11),
    ],
)
def test_what_the_bearer_takes(keys, line, hp):
    gifted(**keys).do(line).check("Kell", hp=hp)


@pytest.mark.parametrize(
    ("keys", "line", "words"),
    [
        ({"hit_twice": "best"}, "attack Ogre", "best of two, gift"),
        ({"attacked_twice": "worst"}, "attack Kell by=Ogre", "worst of two, gift"),
        ({"damage_twice": "best"}, "attack Ogre 20 extra=8", "Ogre takes 8"),
        ({"extra_damage": "{step}d6"}, "attack Ogre 20", "2d6 is gift"),
        ({"checks": 2}, "check Kell 8 6", "+ 2 gift = 8"),
        ({"base_ac": 16, "ac": 3, "ac_cap": 18}, "attack Kell by=Ogre", "AC 18 (12 + 4 gift"),
        ({"no_casting": True}, "cast", "cannot cast"),
    ],
)
def test_the_working_names_it(keys, line, words):
    assert words in gifted(**keys).do(line).log


def test_figures_on_the_card():
    gifted(speed=10, half_speed=True).check("Kell", speed=20)
    fight = gifted(unarmed="{step}d6", unarmed_shock="{level}/-")
    fight.do("attack Ogre 2 with=unarmed").check("Ogre", hp=26)
    assert "2d6" in fight.do("attack Ogre 20 with=unarmed").log


def test_healing_can_be_stopped_or_come_each_turn():
    assert "gift" in gifted(no_healing=True).do("damage Kell 5", "heal Kell 5").warnings
    gifted(regenerates=2).do("damage Kell 5", "next", "next").check("Kell", hp=17)


@pytest.mark.parametrize(
    ("moment", "before", "line"),
    [
        ("attack", "attack Kell 2 by=Ogre", "attack Ogre 2"),
        ("hit", "attack Ogre 2", "attack Ogre 20"),
        ("attacked", "attack Ogre 2", "attack Kell 2 by=Ogre"),
        ("hurt", "damage Kell 0", "damage Kell 1"),
        ("fall", "damage Kell 1", "damage Kell 30"),
        ("save", "check Kell 8", "save Kell luck"),
        ("check", "save Kell luck", "check Kell 8"),
    ],
)
def test_an_effect_ends_on_its_moment(moment, before, line):
    fight = gifted(ends_on=moment).do(before).check("Kell", effects={"gift": None})
    fight.do(line).check("Kell", effects={})


def test_each_target_saves_for_half(fight):
    fight.do("damage thug* 7 save=evasion saves=15,14").check("Thug 1", hp=5).check("Thug 2", hp=1)


def test_a_named_henchman_is_mortally_injured_and_magic_leaves_no_frailty(fight):
    fight.do("add Bob ally named=yes hp=4 hd=1", "damage Bob 9").check("Bob", state="dying")
    fight.do("heal Bob 3 magic").check("Bob", state="up", hp=3, effects={})


def test_first_aid_on_the_unhurt_adds_no_strain(ready):
    assert "unhurt" in ready.do("first-aid Isa").check("Isa", strain=0).warnings


def test_killing_blow_is_added_to_a_power_before_the_save():
    blast = {"damage": "2d6", "save": "evasion", "saved": "half"}
    lines = ("add Kell pc class=warrior level=3 powers=blast", "add Ogre x2 hp=30 hd=4")
    fight = Fight("wwn", *lines, homebrew={"power": {"blast": blast}})
    fight.do("power blast ogre* by=Kell damage=7 saves=2,19")
    fight.check("Ogre 1", hp=21).check("Ogre 2", hp=26)
