"""Reacting and assisting, in keys. A typed die total is not counted."""

import pytest

from tests.engine.test_open_hits import ROSTERS
from tests.support import beacon
from tests.tui.driver import keys_of, playing

VOLLEY = "attack party roll=15,15,15,15,15,15,15,15 damage=2,3,4,5,6,7,8,9"


def seated(folder, game):
    path = folder / "fight.beacon"
    assert beacon("new", str(path), "--game", game).exit_code == 0
    assert beacon("do", str(path), *ROSTERS[game], "start", "next imp1").exit_code == 0
    return playing(path)


@pytest.fixture
def gm(tmp_path):
    with seated(tmp_path, "beacon-road") as gm:
        yield gm


def press(gm, keys, most):
    """`{15}` is a die total."""
    before, _, rest = keys.partition("{")
    total, _, after = rest.partition("}")
    assert len(keys_of(before + after)) <= most
    return gm.press(before + total + after)


def test_protect_a_teammate_from_the_hit_just_made(gm):
    gm.do("attack Vex 12 8 by=imp1")
    press(gm, "bpr⏎", 4)
    assert (gm.who("Vex")["hp"], gm.who("Brann")["reacts"]) == (60, 1)


def test_any_teammate_steps_in_by_their_digit(gm):
    gm.do("attack Vex 12 8 by=imp1")
    assert "4 Tock protects Vex" in gm.press("bpr")
    gm.press("<escape>")
    press(gm, "bpr4", 4)
    assert (gm.who("Vex")["hp"], gm.who("Tock")["hp"]) == (60, 52)


def test_assist(gm):
    gm.do("set Mira stress=3", "next Vex")
    press(gm, "a⏎<down>⏎{2}⏎", 5)
    step = gm.session.history.steps[-1]
    assert any("adv1 assisted" in event.text for event in step.events)
    assert (gm.who("Brann")["stress"], gm.who("Brann")["reacts"]) == (1, 1)


def test_the_question_names_who_can_assist_and_a_letter_finds_one(gm):
    gm.do("next Vex")
    assert "↓ Mira assists · Brann assists · Tock assists" in gm.press("a⏎")
    assert "assists" not in gm.press("t⏎").replace("Tock assists Vex", "")
    gm.press("2⏎")
    assert gm.who("Tock")["stress"] == 1


def test_a_block_s_question_offers_an_assist_and_a_resistance_roll_s_does_not(gm):
    gm.do("set Vex powers=block", "attack Vex 12 8 by=imp1")
    assert "assists" not in gm.press("bresist⏎")
    assert "Tock assists" in gm.press("<escape>bVex: Block⏎")
    assert "adv1 assisted" in gm.press("t⏎")
    gm.press("15⏎")
    assert (gm.who("Vex")["hp"], gm.who("Tock")["stress"]) == (60, 1)


def test_aid_a_skill_check(tmp_path):
    with seated(tmp_path, "wwn") as gm:
        gm.do("check Vex 8")
        assert "Mira, check to aid" in press(gm, "<down>⏎", 2)
        gm.press("9⏎7⏎")
        step = gm.session.history.steps[-1]
        assert (step.outcome, step.total) == ("success", 8)


def test_interrupt(gm):
    gm.do("attack Vex 12 8 by=imp1")
    press(gm, "bin⏎{19}⏎", 6)
    assert (gm.who("Vex")["hp"], gm.who("Tock")["stress"]) == (60, 1)


def test_interrupt_one_attacker_of_eight(gm):
    gm.do(VOLLEY)
    press(gm, "bin2{19}⏎", 6)
    assert [gm.who(pc)["hp"] for pc in ("Mira", "Brann", "Tock", "Vex")] == [52, 50, 56, 46]


def test_mark_armor_against_a_hit_two_steps_back(gm):
    gm.do("attack Vex 12 8 by=imp1", "attack Mira 12 6 by=imp2", "attack Tock 12 4 by=imp3")
    press(gm, "bar3", 5)
    assert [gm.who(pc)["hp"] for pc in ("Vex", "Mira", "Tock")] == [56, 54, 56]


def test_a_volley_is_a_row_for_each_hit_which_opens(gm):
    gm.do(VOLLEY)
    assert gm.press("b").count("answers ›") == 8
    assert "Imp 7 hits Tock: 8 damage" in gm.press("2")
    gm.press("1")
    assert gm.who("Tock")["hp"] == 52


def test_an_earlier_hit_of_a_volley_is_resisted_after_a_later_one(gm):
    gm.do(VOLLEY)
    assert "Vex resists" in gm.press("bvex res⏎")
    gm.press("12⏎")
    assert "Vex resists" in gm.press("bvex res⏎")
    gm.press("12⏎")
    assert gm.who("Vex")["hp"] == 54


def test_enter_takes_nothing_that_the_letters_do_not_match(gm):
    gm.do(VOLLEY)
    before = gm.state
    assert "Nothing matches" in gm.press("bzz1⏎")
    assert gm.state == before


def test_a_digit_after_a_name_narrows_the_list(gm):
    gm.do(VOLLEY)
    before = gm.state
    assert "Nothing matches" in gm.press("bimp9")
    assert gm.state == before
    gm.press("<backspace>3 arm⏎")
    assert gm.who("Tock")["hp"] == 50
