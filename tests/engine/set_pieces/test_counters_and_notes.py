"""Counters, notes, the brief, and secret tags and clocks."""

import json

import pytest

from beacon_engine.report.recap import recap
from beacon_engine.report.snapshot import snapshot
from tests.support import Fight


@pytest.fixture
def fight():
    return Fight("beacon-road", "add Drake hp=60 defense=12", "add Vex pc hp=30 defense=12")


def left(fight, name):
    return {counter["name"]: counter["left"] for counter in fight[name]["counters"]}


def test_a_counter_stays_between_0_and_its_maximum(fight):
    fight.do("counter Vex Fire bolts 6", "counter Vex fi -4")
    assert (left(fight, "Vex"), fight.warnings) == ({"Fire bolts": 2}, "")
    assert "only 2" in fight.do("counter Vex fi -3").warnings
    assert "stops at 6" in fight.do("counter Vex fi +9").warnings
    assert left(fight.do("counter Vex fi 0"), "Vex") == {}
    assert "no counter" in fight.refused("counter Vex fi -1")


def test_each_refills_when_it_says(fight):
    for moment in ("turn", "round", "fight", "rest"):
        fight.do(f"counter Vex {moment} 1 refresh={moment}")

    def spend_all():
        fight.do(*(f"counter Vex {moment} -1" for moment in left(fight, "Vex")))

    def full():
        return [moment for moment, uses in left(fight, "Vex").items() if uses]

    fight.do("start")
    spend_all()
    assert (fight.do("next Vex") and full()) == ["turn"]
    spend_all()
    assert (fight.do("next", "next") and full()) == ["round"]
    spend_all()
    assert (fight.do("finish") and full()) == ["turn", "round", "fight"]


def test_a_spent_one_recharges_on_a_d6(fight):
    fight.do("counter Drake Breath 1 recharge=5", "start", "counter Drake Breath -1")
    assert left(fight.do("next recharge=4"), "Drake") == {"Breath": 0}
    assert left(fight.do("amend recharge=5"), "Drake") == {"Breath": 1}


def test_nothing_prepared_reaches_the_players(fight):
    fight.do('set Drake notes="whisper one"', "brief whisper two", "counter Drake Whisper 2")
    fight.do("tag Vex whisper three secret=yes rounds=1", "clock whisper four 1 secret=yes")
    fight.do('when round=1 "clock whisper +1" auto', 'when round=1 "note whisper"', "start")
    fight.do(
        "next",
        "next",
        "next",
        "next",
        "next",
        "accept",
        "clock whisper four 0",
        "counter Vex Bolts 2",
    )
    assert (fight["Drake"]["notes"], fight.state["brief"]) == ("whisper one", "whisper two")
    history = fight.history
    for index in range(1, len(history.steps) + 1):
        table = history.table(history.before(index))
        seen = json.dumps([snapshot(table, None, None, True), *recap(table, history.steps, True)])
        assert "whisper" not in seen.lower()
    assert "Bolts" in seen
