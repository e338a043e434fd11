"""Three rounds of the `wwn` example by their keys, in which each character uses their class."""

import pytest

from beacon_engine.model.facts import Checked
from tests.tui.driver import demo


def named(gm, name):
    return next(who for who in gm.session.history.table().everyone if who.name == name)


def left(gm, name):
    return {counter.name: counter.left for counter in named(gm, name).counters}


def hp(gm, *names):
    return [gm.who(name)["hp"] for name in names]


def turn_of(gm, name):
    """Space until then. Foes who are passed over do nothing."""
    for _ in range(12):
        if gm.session.history.table().active.name == name:
            return
        gm.press(" ")
    raise AssertionError(f"{name} got no turn")


def first_round(gm):
    # Killing Blow: a miss still deals the sword's 2 Shock, 1 for Str and 2 for the level.
    gm.press("abandit1⏎3⏎")
    assert named(gm, "Bandit 1").stats.state == "dead"

    turn_of(gm, "Rook")
    gm.press(":check Rook 8 exert⏎4⏎")
    assert "Rook: Masterful Expertise" in gm.press("b")
    assert "Rook: masterful-expertise 0 of 1" in gm.press("1")
    first, second = gm.session.history.steps[-1].facts_of(Checked)
    assert (first.total, first.outcome) == (4, "failure")
    assert second.outcome == ("success" if second.total >= 8 else "failure")
    assert left(gm, "Rook") == {"masterful-expertise": 0}

    turn_of(gm, "Isa")
    assert "p power" in gm.text.split("\n")[-2]
    gm.press("pcor⏎toll saves=18⏎9⏎")
    assert hp(gm, "Toll Captain") == [10]
    assert left(gm, "Isa") == {"spells": 1, "high-mage-effort": 3}

    turn_of(gm, "Toll Captain")
    gm.press("arook 20 damage=9⏎")
    assert named(gm, "Rook").stats.state == "dying"
    turn_of(gm, "Marsh Hound")
    gm.press("aisa 20 damage=4⏎")
    assert hp(gm, "Isa") == [5]


def second_round(gm):
    # Veteran's Luck makes a hit of a miss.
    gm.press("atoll 3 damage=6⏎")
    assert "Kell: Veteran's Luck" in gm.press("b")
    gm.press("1")
    assert hp(gm, "Toll Captain") == [4]
    assert named(gm, "Kell").stats.luck_spent

    turn_of(gm, "Isa")
    gm.press("ppsy⏎")
    assert (hp(gm, "Isa"), left(gm, "Isa")["spells"]) == ([9], 0)

    turn_of(gm, "Wenna")
    assert "roll 2d6+4" in gm.press("pheal⏎⏎")
    gm.press("8⏎")
    rook = named(gm, "Rook").stats
    assert (rook.hp, rook.state, rook.strain) == (8, "up", 1)
    assert "frail" not in gm.who("Rook")
    assert left(gm, "Wenna")["healer-effort"] == 1


def third_round(gm):
    gm.press("atoll⏎3⏎")
    assert "Veteran's Luck" not in gm.press("b")
    gm.press("<escape>")

    # Deadeye adds Shoot to the bow's damage, beside Dex.
    turn_of(gm, "Rook")
    assert "roll 1d8+2" in gm.press("atoll⏎19⏎")
    gm.press("5⏎")
    assert named(gm, "Toll Captain").stats.state == "dead"

    # The point of Effort that Wenna has committed covers the whole scene.
    turn_of(gm, "Wenna")
    gm.press("pheal⏎⏎6⏎")
    assert (hp(gm, "Rook"), left(gm, "Wenna")["healer-effort"]) == ([12], 1)
    turn_of(gm, "Marsh Hound")
    gm.press("akell 20 damage=3⏎")
    assert hp(gm, "Kell") == [16]


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_a_warrior_an_expert_a_high_mage_and_a_healer(size):
    with demo("wwn", size) as gm:
        classes = [who.stats.sheet.training.title for who in gm.session.history.table().everyone]
        assert classes[:4] == ["Warrior", "Expert", "High Mage", "Warrior/Healer"]
        for number, play in enumerate((first_round, second_round, third_round), 1):
            turn_of(gm, "Kell")
            assert gm.state["round"] == number
            play(gm)

        assert "Aftermath" in gm.press(":finish⏎")
        assert left(gm, "Wenna")["healer-effort"] == 2
        assert "m Mend by healing touch" in gm.text
        gm.press("r")
        assert (left(gm, "Isa")["spells"], left(gm, "Isa")["high-mage-effort"]) == (2, 3)
        gm.press("l")
        assert left(gm, "Isa")["high-mage-effort"] == 4


def test_the_everyday_conditions_come_before_those_of_spells_and_arts():
    with demo("wwn") as gm:
        listed = gm.press("c")
        assert "fleeing" in listed
        assert "air-borne" not in listed
        gm.press("p⏎cpetr⏎")
        assert [effect.name for effect in named(gm, "Kell").effects] == ["prone", "petrified"]
