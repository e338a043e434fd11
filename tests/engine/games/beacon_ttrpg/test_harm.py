"""Armor, Discord, Wounds, Stress and Overstress."""

import json

import pytest

from beacon_engine.report.players import Players


@pytest.mark.parametrize(
    ("options", "words", "hp", "discord", "stress"),
    [
        ("armor=damage", "5 moonlight", 9, 0, 0),
        ("armor=damage", "1", 12, 0, 0),
        ("armor=damage", "5 discord", 7, 5, 0),
        ("armor=damage", "5 stress", 12, 0, 5),
        ("armor=discord", "5 discord", 9, 3, 0),
        ("armor=discord", "5 stress", 12, 0, 5),
        ("armor=all", "5 stress", 12, 0, 3),
        ("discord=damage", "5 discord", 7, 0, 0),
        ("discord=count", "5 discord", 12, 5, 0),
    ],
)
def test_what_armor_comes_off(fight, options, words, hp, discord, stress):
    fight.do(f"option {options}", f"damage Dmitri {words}")
    fight.check("Dmitri", hp=hp, discord=discord, stress=stress)


def test_discord_adds_up_until_it_is_cleared(fight):
    fight.do("damage Dmitri 2 discord", "damage Dmitri 1 disc").check("Dmitri", discord=3)
    fight.do("clear Dmitri discord").check("Dmitri", discord=0, hp=9)
    assert "no discord" in fight.refused("clear Dmitri discord")


@pytest.mark.parametrize(
    ("rule", "amount", "wounds", "hp", "state"),
    [
        ("carry", 11, 0, 1, "up"),
        ("carry", 12, 1, 12, "up"),
        ("carry", 29, 2, 7, "up"),
        ("carry", 47, 3, 1, "up"),
        ("carry", 999, 4, 0, "out"),
        ("refill", 29, 1, 12, "up"),
    ],
)
def test_a_pc_at_0_marks_a_wound(fight, rule, amount, wounds, hp, state):
    fight.do(f"option wounds={rule}", f"damage Dhalia {amount}")
    fight.check("Dhalia", wounds=wounds, hp=hp, state=state)
    assert ("Wound table" in fight.log) == bool(wounds)


def test_a_pc_who_is_out_has_no_turn_until_the_gm_says_so(fight):
    fight.do("set Dhalia max_wounds=1", "give Dhalia channeling", "damage Dhalia 12")
    assert "does nothing" in fight.do("heal Dhalia 5").warnings
    fight.check("Dhalia", state="out", hp=0, effects={})
    assert fight.do("skip", "skip", "skip").state["active"] == "Dmitri"
    fight.do("set Dhalia wounds=0").check("Dhalia", state="up", hp=12)
    fight.do("undo", "set Dhalia hp=4").check("Dhalia", state="up", hp=4, wounds=0)


def test_an_npc_at_0_is_dead(fight):
    fight.do("damage Ardent 25").check("Ardent", state="dead", hp=0, wounds=0)
    assert fight.do("next").state["phase"] == "channel"


def test_healing_stops_at_the_maximum(fight):
    fight.do("damage Dhalia 15", "heal Dhalia 50").check("Dhalia", hp=12, wounds=1)


@pytest.mark.parametrize(
    ("rule", "amount", "overstress", "stress"),
    [
        ("carry", 6, 0, 6),
        ("carry", 7, 1, 1),
        ("carry", 12, 1, 6),
        ("carry", 13, 2, 1),
        ("clear", 9, 1, 0),
    ],
)
def test_stress_past_the_limit_marks_an_overstress(fight, rule, amount, overstress, stress):
    fight.do(f"option overstress={rule}", f"stress Dhalia +{amount}")
    assert ("Overstress table" in fight.log) == bool(overstress)
    fight.check("Dhalia", overstress=overstress, stress=stress)
    fight.do("stress Dhalia -99").check("Dhalia", overstress=overstress, stress=0)


def test_a_full_rest_restores_everything(fight):
    fight.do("damage Dhalia 15 discord", "stress Dhalia +9", "set Dhalia mp=0", "finish")
    fight.do("rest party full").check("Dhalia", hp=12, mp=3, wounds=0, overstress=0, discord=0)


def test_the_players_read_none_of_a_foes_numbers(fight):
    fight.do("set Ardent max_hp=877 hp=877 dodge=71 armor=73 save_target=79 max_stress=83 mp=89")
    before = len(fight.history.steps)
    fight.do("give all channeling", "next", "act defend focus=75", "act refresh refresh=mp mp=3")
    fight.do("attack Dhalia 97 3 concentration=2", "react Ardent counterattack")
    fight.do("attack Ardent 72 174 by=Dmitri", "stress Ardent +88", "heal Ardent 67")
    seen = Players(fight.history.table())
    told = json.dumps([e.text for step in fight.history.steps[before:] for e in seen.events(step)])
    assert "Ardent is hurt" in told
    for number in (877, 776, 71, 73, 79, 83, 89, 86, 75, 74, 97, 174, 101, 88, 67):
        assert str(number) not in told
