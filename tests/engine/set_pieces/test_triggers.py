"""Triggers, offers and hazards."""

import pytest

from beacon_engine.forecast.fights import play_fights
from beacon_engine.model import limits
from tests.support import Fight


@pytest.fixture
def fight():
    return Fight(
        "beacon-road",
        "add Vex pc hp=30 defense=12",
        "add Pit Fiend hp=40 defense=10",
        "add Imp x2 hp=5 defense=10 arrives=later",
        "clock Roof 2",
    )


def counts(fight):
    return len(fight.state["triggers"]), len(fight.state["offers"])


def test_an_offer_blocks_nothing_and_its_commands_are_one_step(fight):
    fight.do('when half=fiend "arrive imp*" "give fiend hastened"', "start", "damage fiend 19")
    assert counts(fight) == (1, 0)
    fight.do("damage fiend 1", "damage Vex 2")
    assert fight.state["offers"] == [
        {"event": "half=fiend", "commands": ["arrive imp*", "give fiend hastened"]}
    ]
    fight.do("accept")
    assert (fight["Imp 2"]["state"], fight["Pit Fiend"]["effects"]) == ("up", {"hastened": 4})
    assert (counts(fight.do("undo")), counts(fight.do("dismiss"))) == ((0, 1), (0, 0))
    assert "no offer" in fight.refused("accept")


def test_one_trigger_fires_another(fight):
    fight.do('when round=each "clock Roof +1" auto', 'when full=roof "damage party 7" auto')
    fight.do("start", "next", "next", "next")
    assert (fight["Vex"]["hp"], counts(fight)) == (23, (1, 0))
    assert (fight.do("undo")["Vex"]["hp"], counts(fight)) == (30, (2, 0))


@pytest.mark.parametrize(
    ("event", "quiet", "firing"),
    [
        ("round=2", ["start", "next", "next"], "next"),
        ("start=Vex", ["start", "next"], "next"),
        ("end=foes", ["start", "next"], "next"),
        ("hurt=party", ["damage fiend 1", "damage Vex 0", "set Vex hp=3"], "damage Vex 1"),
        ("half=imp*", ["damage imp1 2"], "damage imp1 1"),
        ("down=imp*", ["arrive imp*", "damage imp1 5"], "damage imp2 5"),
        ("down=party", ["damage fiend 99"], "damage Vex 30"),
        ("full=Roof", ["clock Roof +1"], "clock Roof +5"),
    ],
)
def test_each_event(fight, event, quiet, firing):
    assert counts(fight.do(f'when {event} "note now"', *quiet)) == (1, 0)
    assert counts(fight.do(firing)) == (0, 1)


def test_a_repeating_half_fires_at_each_crossing_only(fight):
    fight.do('when half=fiend "note x" repeat', "damage fiend 20", "damage fiend 1")
    assert counts(fight) == (1, 1)
    assert counts(fight.do("heal fiend 9", "damage fiend 9")) == (1, 2)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('when round=2 "damage Nobody 3"', "no combatant `Nobody`"),
        ('when round=2 "undo"', "may not move"),
        ('when round=2 "next"', "may not move"),
        ('when round=2 "accept"', "may not move"),
        ('when round=2 "give Vex exposed"', "needs to name"),
        ('when round=2 "give Vex nonsense"', "no effect"),
        ('when round=2 "clock Floor +1"', "no clock"),
        ('when round=2 "counter Vex Bolts -1"', "no counter"),
        ('when round=2 "attack Vex"', "by=WHO"),
        ('when round=2 "add Stranger"', "needs hit points"),
        ('when full=Floor "note x"', "no clock"),
        ('when hurt=Nobody "note x"', "no combatant"),
        ('when round=0 "note x"', "at least 1"),
        ('when "note x"', "one event"),
        ('when round=2 hurt=Vex "note x"', "one event"),
    ],
)
def test_one_with_no_meaning_is_refused_as_it_is_set(fight, line, reason):
    assert reason in fight.refused(line)


def test_what_only_the_present_forbids_is_set_with_a_warning(fight):
    assert "would be left out" in fight.do('when round=2 "clear Vex burning"').warnings


def test_none_fires_twice_in_a_step(fight):
    fight.do(
        'when hurt=fiend "damage Vex 1" auto repeat', 'when hurt=Vex "damage fiend 1" auto repeat'
    )
    fight.do("damage fiend 5")
    assert (fight["Pit Fiend"]["hp"], fight["Vex"]["hp"]) == (34, 29)


def test_a_side_is_worked_out_as_it_fires_and_a_name_survives_renaming(fight):
    fight.do('when round=1 "damage party 3" "heal Pit Fiend 2" auto', "add Mira pc hp=9")
    fight.do("set fiend name=Bob hp=10", "add Pit Fiend hp=7", "set pit hp=1")
    assert fight.state["triggers"][0]["commands"] == ["damage party 3", "heal Bob 2"]
    fight.do("start")
    assert [fight[name]["hp"] for name in ("Mira", "Bob", "Pit Fiend")] == [6, 12, 1]


def test_a_command_that_has_lost_its_meaning_is_left_out_whole(fight):
    fight.do('when round=1 "damage fiend 3" "damage Vex 2" auto', "remove fiend", "start")
    assert (fight["Vex"]["hp"], "left out" in fight.warnings) == (28, True)


def test_auto_never_asks_and_an_accepted_offer_does(fight):
    fight.do(
        "option dice=table", 'when hurt=Vex "heal Vex d4" auto', 'when hurt=Vex "damage fiend d6"'
    )
    assert fight.do("damage Vex 9").state["question"] is None
    assert fight.do("accept").state["question"]["name"] == "amount"
    assert fight.do("answer 4")["Pit Fiend"]["hp"] == 36
    assert fight.do("amend amount=6")["Pit Fiend"]["hp"] == 34


def test_amending_the_blow_takes_back_what_it_fired(fight):
    fight.do('when half=fiend "give fiend hastened" auto', "damage fiend 20", "note later")
    fight.do(f"amend {fight.state['step'] - 1} amount=5")
    assert (fight["Pit Fiend"]["effects"], counts(fight)) == ({}, (1, 0))


def test_it_adds_library_creatures_each_time_that_it_fires(fight):
    fight.do('when round=each "add Ash Imp x2" auto', "start", *["next"] * 5)
    assert fight["Ash Imp 4"]["state"] == "up"


def test_forget_and_the_limit(fight):
    fight.do(*(f'when round={n + 1} "note x"' for n in range(limits.TRIGGERS)))
    assert "limit of 200" in fight.refused('when round=2 "note x"')
    assert fight.do("forget 1").state["triggers"][0]["event"] == "round=2"
    assert fight.do("undo").state["triggers"][0]["event"] == "round=1"


def test_the_forecast_plays_hazards_and_takes_offers(fight):
    fight.do("set all defense=99", 'when round=each "clock Roof +1" auto')
    fight.do('when full=Roof "damage foes 99"')
    history = fight.history
    forecast = play_fights(history.game, history.encounter, 1, range(5))
    assert (forecast.party_wins, dict(forecast.lengths)) == (5, {1: 5})
