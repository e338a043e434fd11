"""Claims and requests on the offer line, and those that go straight in."""

import asyncio

import pytest
from textual import events

from beacon_saves.settings import PhoneSettings
from beacon_tui.phones.server import PAUSE_SECONDS
from beacon_tui.screens import offers
from beacon_tui.screens.combat import straight_in
from tests.tui.driver import demo
from tests.tui.sharing.at_table import Player, said, steps

LONG = 600  # seconds: no test outlasts it


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(offers, "GLANCE_SECONDS", 0)
    for name in ("QUIET_SECONDS", "AFTER_AN_ANSWER_SECONDS", "AFTER_A_MOVE_SECONDS"):
        monkeypatch.setattr(straight_in, name, 0)


@pytest.fixture
def gm():
    with demo() as gm:
        gm.press("@@")
        yield gm


@pytest.fixture
def trusting():
    with demo(phones=PhoneSettings(trust=True)) as gm:
        gm.press("@@")
        yield gm


def question(gm):
    pending = gm.session.history.pending
    return pending and pending.question.name


def asked_to_roll(gm):
    """Mira's phone, with her attack's roll open in the command bar."""
    mira = Player(gm).sit("Mira")
    gm.do("rash Mira", "next", "attack fiend by=Mira")
    assert question(gm) == "roll"
    return mira


def test_a_claim_and_a_request_are_taken_with_one_key_and_undone_with_one(gm):
    mira, before = Player(gm).claim("Mira"), steps(gm)
    assert "sit as Mira" in gm.text
    assert "A accept" in gm.text
    gm.press("A")
    nonce = mira.ask("declare", "rash")
    assert steps(gm) == before
    assert "A accept" not in gm.press("A")
    mira.hears(nonce, "taken")
    assert steps(gm) == [*before, "rash Mira"]
    gm.press("u")
    assert steps(gm) == before
    nonce = mira.ask("declare", "rash")
    gm.press("X")
    mira.hears(nonce, "dropped")
    assert steps(gm) == before


def test_a_request_leaves_the_line_and_the_selection_alone(trusting):
    gm, mira = trusting, Player(trusting).sit("Mira")
    gm.press("jjj:note A")
    selected = gm.session.selected
    nonce = mira.ask("declare", "rash")
    gm.press("X")
    assert (gm.screen.bar.input.value, gm.session.selected) == ("note AX", selected)
    assert mira.phone.slip(nonce)["status"] == "waiting"
    gm.press("⏎")
    mira.hears(nonce, "taken")
    assert steps(gm)[-2:] == ["note AX", "rash Mira"]


def test_triggers_and_phones_queue_in_the_order_in_which_they_came(gm):
    gm.do("clock Bell 1", 'when full=Bell "note Dong"')
    Player(gm).claim("Mira")
    gm.do("clock Bell +1")
    Player(gm).claim("Vex")
    assert "sit as Mira" in gm.text
    assert "+2 more" in gm.text
    assert "note Dong?" in gm.press("A")
    assert "sit as Vex" in gm.press("X")
    assert not gm.session.history.encounter.offers


def test_a_key_meant_for_a_withdrawn_request_takes_nothing(gm, monkeypatch):
    mira, vex = Player(gm).sit("Mira"), Player(gm).sit("Vex")
    first, before = mira.ask("declare", "rash"), steps(gm)
    vex.ask("declare", "rash")
    monkeypatch.setattr(offers, "GLANCE_SECONDS", LONG)
    mira.withdraw(first)
    assert "changed just then" in gm.press("A")
    assert steps(gm) == before
    assert len(gm.app.sharing.room.waiting) == 1


def test_the_gms_own_keys_take_one_after_another_at_any_speed(gm, monkeypatch):
    players = [Player(gm).sit(name) for name in ("Mira", "Vex")]
    monkeypatch.setattr(offers, "GLANCE_SECONDS", LONG)
    for player in players:
        player.ask("declare", "rash")
    gm.press("AA")
    assert steps(gm)[-2:] == ["rash Mira", "rash Vex"]


@pytest.mark.parametrize("typed", ["", "1"])
def test_one_key_takes_the_answer_to_the_open_question(gm, typed):
    mira = asked_to_roll(gm)
    Player(gm).claim("Vex")
    gm.press(typed)
    nonce = mira.ask("answer", roll=17)
    assert gm.screen.bar.input.value == typed
    assert "17" in gm.text
    gm.press("A")
    mira.hears(nonce, "taken")
    assert question(gm) == "damage"
    assert gm.screen.bar.input.value == ""


def test_the_gm_can_answer_in_the_players_place(gm):
    mira = asked_to_roll(gm)
    nonce = mira.ask("answer", roll=2)
    gm.press("17⏎")
    mira.hears(nonce, "dropped")
    assert question(gm) == "damage"
    assert "Dropped" in said(gm)


def test_an_answer_waits_while_the_gm_is_typing_one(trusting):
    mira = asked_to_roll(trusting)
    trusting.press("1")
    nonce = mira.ask("answer", roll=2)
    trusting.press("7⏎")
    mira.hears(nonce, "dropped")
    assert question(trusting) == "damage"


def test_digits_just_behind_an_answer_that_went_straight_in_go_nowhere(trusting, monkeypatch):
    gm, mira = trusting, asked_to_roll(trusting)
    monkeypatch.setattr(straight_in, "AFTER_AN_ANSWER_SECONDS", LONG)
    mira.hears(mira.ask("answer", roll=17), "taken")
    assert "not taken" in gm.press("17⏎")
    assert question(gm) == "damage"
    assert gm.screen.bar.input.value == ""
    mira.until(lambda state: "damage" in str(state["options"]).lower())
    mira.hears(mira.ask("answer", roll=3), "taken")
    before = steps(gm)
    gm.press("1 ")
    assert steps(gm) == before
    assert not gm.screen.bar.mode
    gm.press(":")
    assert gm.screen.bar.typing


def test_a_request_waits_while_another_screen_is_up(trusting):
    gm, mira = trusting, Player(trusting).sit("Mira")
    gm.press("H")
    nonce = mira.ask("declare", "rash")
    assert "Waiting for you" in gm.text
    assert mira.phone.slip(nonce)["status"] == "waiting"
    gm.press("<escape>")
    mira.hears(nonce, "taken")


def test_a_seat_confirmed_on_the_sharing_screen_holds_back_no_key_after_it(gm, monkeypatch):
    vex = Player(gm).sit("Vex")
    Player(gm).claim("Mira")
    vex.ask("declare", "rash")
    monkeypatch.setattr(offers, "GLANCE_SECONDS", LONG)
    gm.press("@A@A")
    assert steps(gm)[-1] == "rash Vex"


def test_one_key_takes_an_assist_and_the_question_stays_open_with_its_new_dice(gm):
    mira, brann = asked_to_roll(gm), Player(gm).sit("Brann")
    early, before = mira.ask("answer", roll=2), gm.session.history.pending.question.prompt
    nonce = brann.ask("reaction", "assists")
    gm.press("X")
    mira.hears(early, "dropped")
    assert "Brann assists Mira" in gm.text
    gm.press("A")
    brann.hears(nonce, "taken")
    assert (question(gm), gm.screen.bar.input.value) == ("roll", "")
    assert gm.session.history.pending.question.prompt != before
    gm.press("17⏎3⏎")
    assert "assist" in str(gm.session.history.steps[-1].command)


def test_nothing_is_built_for_the_phones_while_a_key_is_in_hand(gm):
    mira, room, seen = Player(gm).sit("Mira"), gm.app.sharing.room, []
    do_a_piece = room._do_a_piece
    room._do_a_piece = lambda: (seen.append(gm.app.gate.idle.is_set()), do_a_piece())

    async def slow_key():
        gm.session.do("rash Mira")
        await asyncio.sleep(3 * PAUSE_SECONDS)

    gm.call(gm.app.gate.put, events.Callback(slow_key))
    mira.until(lambda state: state["table"]["order"][0]["title"] == "Rash")
    assert set(seen) == {True}
