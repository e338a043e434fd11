"""The short recap: what it tells, what it leaves out, and that it stays short."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES, Refusal
from beacon_engine.report.crowds import crowd_in_words
from beacon_engine.report.short_recap import short_recap
from beacon_saves.encounters import file_format
from tests.support import Fight, random_line

FROZEN = Path(__file__).parents[1] / "frozen"


def told(fight):
    return short_recap(fight.history)


def points(fight):
    return [line[2:] for line in told(fight) if line.startswith("- Round")]


def road(*lines):
    party = ("add Vex pc hp=30", "add Bo pc hp=10")
    return Fight("beacon-road", *party, "add Ogre hp=40", "add Imp x5 hp=4", *lines)


def test_a_whole_fight():
    fight = road("clock Roof 2", "start", "damage Imp* 20 by=Vex", "damage Bo 12 by=Ogre")
    fight.do(
        "clock Roof +2",
        "heal Bo 8",
        "revive Bo haunted",
        "damage Ogre 99 by=Bo",
        "tag Vex soaked",
        "finish",
    )
    assert told(fight) == [
        "**Test** · Victory in 1 round.",
        "",
        "**Turning points**",
        "- Round 1: 5 Imps fall.",
        "- Round 1: Bo falls to Ogre, and is dying.",
        "- Round 1: The clock “Roof” fills.",
        "- Round 1: Bo is back on their feet.",
        "- Round 1: Ogre, the last foe, falls to Bo.",
        "",
        "**The foes**",
        "- Fell: Ogre and 5 Imps",
        "",
        "**The party**",
        "- Vex: 30/30 HP, 0 stress; soaked",
        "- Bo: 6/10 HP, 0 stress, haunted",
    ]


@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        ([], "The fight has not begun."),
        (["start"], "Under way, in round 1."),
        (["start", "finish"], "Ended after 1 round."),
        (["start", "damage party 99", "finish"], "Defeat in 1 round."),
        (["start", "damage all 99", "finish"], "Both sides fell in 1 round."),
        (
            ["start", "damage foes 99", "remove Ogre,Imp1,Imp2,Imp3,Imp4,Imp5", "finish"],
            "Victory in 1 round.",
        ),
        (
            [
                "start",
                "damage foes 99",
                "finish",
                "remove Ogre,Imp1,Imp2,Imp3,Imp4,Imp5",
                "add Rat hp=1",
            ],
            "Victory in 1 round.",
        ),
        (
            ["add Spy secret hp=999", "start", "damage Ogre,Imp* 99", "finish"],
            "Victory in 1 round.",
        ),
    ],
)
def test_the_outcome(lines, outcome):
    assert told(road(*lines))[0] == f"**Test** · {outcome}"


def test_a_party_that_comes_round_afterwards_still_lost():
    fight = Fight("wwn", "add Vex pc hp=5", "add Thug hp=5", "start initiative=7,4")
    fight.do("damage Vex 9", "stabilize Vex", "answer 12", "finish")
    assert fight["Vex"]["hp"] > 0
    assert told(fight)[0].endswith("Defeat in 1 round.")
    assert points(fight)[1:] == ["Round 1: Vex is stable."]


def test_a_rout():
    fight = Fight("wwn", "add Vex pc hp=5", "add Wolf x3 hp=5", "start initiative=7,4")
    fight.do("give foes fleeing", "finish")
    assert points(fight) == ["Round 1: 3 Wolves are fleeing."]
    assert told(fight)[0].endswith("Victory in 1 round.")
    assert "- Out of the fight: 3 Wolves" in told(fight)


def test_a_wave_is_told_only_once_it_has_come():
    fight = road("add Hound x2 hp=5 arrives=later", "start")
    assert "Hound" not in str(told(fight))
    assert points(fight.do("arrive")) == ["Round 1: 2 Hounds join the fight."]


def test_only_the_partys_hurts_are_given_in_numbers():
    fight = road("start", "next Vex", "attack Ogre 21 8 crit_damage=6", "damage Vex 2 by=Ogre")
    assert points(fight.do("damage Vex 11 by=Ogre")) == [
        "Round 1: Vex lands a critical blow on Ogre.",
        "Round 1: Vex takes 11 damage from Ogre.",
    ]


def test_a_second_fight_in_one_file_is_told_alone():
    fight = road("start", "damage foes 99", "finish", "add Rat hp=1", "start", "damage Rat 9")
    assert "- Fell: Rat" in told(fight)
    assert "Ogre" not in str(told(fight))


@pytest.mark.parametrize("then", ["note -", "remove Lurker", "set Lurker name=Other"])
@pytest.mark.parametrize("hidden", [("secret", "note -"), ("", "set Lurker secret=yes")])
def test_a_secret_foe_is_not_told_of(hidden, then):
    fight = road(f"add Lurker hp=9 {hidden[0]}", "title The Lurker", "clock Lurkers 1", "start")
    fight.do("damage Bo 12 by=Lurker", "clock Lurkers +1", "damage Lurker 99 by=Vex")
    fight.do("tag Vex seen by the lurker", hidden[1], then, "finish")
    assert points(fight) == ["Round 1: Bo falls, and is dying."]
    assert "lurker" not in str(told(fight)).lower()
    assert "Other" not in str(told(fight))


def test_names_stay_text():
    fight = Fight("beacon-road", 'add "*Vex* @all" pc hp=9', 'add "[a](b)" hp=1', "title # <b>")
    lines = told(fight.do("start", "damage foes 9"))
    assert lines[0].startswith(r"**\# \<b\>** · ")
    assert lines[-4:] == [
        r"- Fell: \[a\](b)", "", "**The party**", r"- \*Vex\* \@all: 9/9 HP, 0 stress",
    ]  # fmt: skip


def test_a_huge_fight_is_as_short_and_keeps_its_deaths():
    fight = road("add Guard x40 ally hp=5", *(f"add Beast{c} hp=5" for c in "abcdefghijkl"))
    fight.do("start", *(f"damage Beast{c} 9" for c in "abcdefghijk"), "damage Vex 999")
    lines = told(fight.do("damage Guard39 99", "finish"))
    assert len(lines) <= 25
    assert {"- Vex: dead", "- Round 1: Vex falls, and is dead."} <= set(lines)
    assert "- Fell: Beasta, Beastb, Beastc, Beastd, Beaste and 6 more" in lines
    assert lines[-1] == "- 35 Guards: up"


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=4)
@given(seed=st.integers(0, 10**6))
def test_any_fight_fits_a_chat_message(game, seed):
    fight, random = Fight.example(game, set_piece=True), Random(seed)
    for _ in range(60):
        with suppress(Refusal):
            fight.do(random_line(fight.history, random))
        assert 1 <= len(told(fight)) <= 25


def test_steps_of_the_first_release_have_turning_points():
    history = file_format.read((FROZEN / "beacon-road-1.beacon").read_bytes(), "old").history
    assert not any("facts" in step for step in history.steps.stored)
    lines = short_recap(history)
    assert "- Round 1: Imp 1 falls to a critical blow from Vex." in lines
    assert "- Fell: 2 Imps" in lines


@pytest.mark.parametrize(
    ("kind", "several"),
    [
        ("Imp", "2 Imps"), ("Witch", "2 Witches"), ("Harpy", "2 Harpies"), ("Boss", "2 Bosses"),
        ("Spearman", "2 Spearmen"), ("Shaman", "2 Shamans"), ("Human", "2 Humans"),
        ("Rats", "2 Rats"), ("Undead", "2 Undead"), ("Priest of Ash", "2 Priests of Ash"),
        ("鬼", "鬼 ×2"),
    ],
)  # fmt: skip
def test_foes_are_folded(kind, several):
    assert crowd_in_words([f"{kind} 1", f"{kind} 2"]) == several
