"""Fields, our own creatures, homebrew and the forecast's policy."""

import tomllib

import pytest

from beacon_engine import Refusal
from beacon_engine.forecast.fights import play_fights
from beacon_engine.games import load_game
from beacon_engine.history.building import check_homebrew
from tests.support import Fight

GAME = load_game("beacon-ttrpg")
HOMEBREW = tomllib.loads("""
[condition.burning]
text = "Takes fire damage as each turn starts."
scaled = true
tick = ["d3", "d6"]
tick_type = "fire"

[condition.off-balance]
text = "Easier to hit."
dodge = -2
attacked = 1

[boon.keen]
text = "Accuracy for each level."
scaled = true
accuracy = 1

[weapon.longbow]
damage = "d6+2"
ranged = true
accuracy = 1
""")


def brewed(*lines):
    people = ("add Ana pc hp=10 armor=1 weapon=longbow", "add Orc hp=10 dodge=9 initiative=1")
    return Fight("beacon-ttrpg", *people, "start", *lines, homebrew=HOMEBREW)


def test_add_sets_both_of_a_pair_and_set_only_one(fight):
    fight.check("Dhalia", mp=3, max_mp=3, recoveries=2, max_recoveries=2)
    fight.do("set Dhalia hp=5 mp=1").check("Dhalia", hp=5, max_hp=12, mp=1, max_mp=3)
    fight.do("set Dhalia max_hp=4 dodge=none").check("Dhalia", hp=4, max_hp=4, dodge=8)


def test_an_initiative_is_a_number_a_phase_or_a_list(fight):
    fight.do("add Boss hp=9 initiative=delay,2").check("Boss", initiative=[2, 8])
    assert "at most 8" in fight.refused("add Imp hp=3 initiative=9")
    assert "hit points" in fight.refused("add Imp initiative=2")


def test_our_creatures_have_two_words_and_take_overrides(fight):
    assert all(" " in creature["name"] for creature in GAME.rules.creatures())
    fight.do("add Bell Warden hp=50").check("Bell Warden", max_hp=50, initiative=[4, 7])


def test_a_homebrew_tick_is_named_and_can_break_concentration():
    fight = brewed("give Ana burning 2 from=Orc", "give Ana channeling")
    fight.do("next Ana burning=6 concentration=3").check("Ana", hp=5, effects={"burning": 2})
    assert not fight.warnings


def test_a_tick_that_puts_a_pc_out_moves_the_turn_on():
    fight = brewed("set Ana hp=1 wounds=3", "give Ana burning", "next Ana burning=3")
    assert (fight["Ana"]["state"], fight.state["active"]) == ("out", "Orc")


def test_homebrew_modifiers_and_weapons_add_up_and_explain_themselves():
    fight = brewed("give Orc off-balance", "give Ana keen 2", "phase 3", "next Ana", "attack Orc")
    asked = fight.state["question"]["prompt"]
    assert asked.endswith("Dodge 7 = 9 − 2 off-balance: roll d20+4d6kh1")
    assert "2 accuracy keen" in asked
    assert fight.do("answer 7").state["question"]["prompt"].endswith("d6+2")


def test_a_named_weapon_is_held_to_its_phase():
    assert "Skirmish" in brewed("phase brawl", "next Ana", "attack Orc 3 with=longbow").warnings


@pytest.mark.parametrize(
    ("table", "entry", "said"),
    [
        ("condition", {"tick": 6}, "text in quotes"),
        ("condition", {"doge": 1}, "dodge"),
        ("boon", {"accuracy": 99}, "limit"),
        ("weapon", {"damage": "sharp"}, "dice"),
        ("weapon", {}, "damage"),
    ],
)
def test_bad_homebrew_is_refused(table, entry, said):
    with pytest.raises(Refusal, match=said):
        check_homebrew(GAME, {table: {"odd": entry}})


@pytest.mark.parametrize(
    ("pc", "initiative", "wins"),
    [("", 4, 0), ("", 5, 1), ("ranged=yes", 3, 1), ("ranged=yes", 2, 0)],
)
def test_in_a_forecast_the_earlier_phase_wins_a_duel_of_sure_blows(pc, initiative, wins):
    sure = "hp=5 dodge=0 dmg=20"
    fight = Fight("beacon-ttrpg", f"add Ana pc {sure} {pc}", f"add Orc {sure}")
    fight.do(f"set Orc initiative={initiative}")
    forecast = play_fights(GAME, fight.history.encounter, 1, range(5))
    assert (forecast.party_wins, forecast.rounds) == (5 * wins, 1)


def test_a_forecast_matches_a_duel_worked_out_by_hand():
    """Each hits half the time and the PC leads, so she wins 1/2 + 1/8 + ... = 2/3."""
    even = "hp=1 dodge=11 dmg=4"
    fight = Fight("beacon-ttrpg", f"add Ana pc {even}", f"add Orc {even}")
    forecast = play_fights(GAME, fight.history.encounter, 1, range(1500))
    assert forecast.party_wins / 1500 == pytest.approx(2 / 3, abs=0.04)
