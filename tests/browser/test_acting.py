"""What a seated player does, and what a new state leaves alone."""

import re

import pytest

from tests.tools.browser import expect

COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"


def total(phone, name):
    return phone.form.get_by_role("textbox", name=name)


def test_an_attack_is_one_tap_the_totals_and_enter(host, mira):
    mira.tap("Spark")
    expect(mira.form.get_by_role("radio", name="Fire Fiend")).to_be_checked()
    expect(total(mira, "Roll")).to_have_attribute("inputmode", "numeric")
    mira.page.keyboard.type("17\n5\n")
    mira.sees("Waiting for the GM")
    assert host.take() == "Mira attacks Fire Fiend with Spark: 17, 5 damage"
    mira.sees("Done")


def test_another_target_and_a_natural_twenty(host, mira):
    mira.tap("Spark")
    mira.form.get_by_text("Imp 2").click()
    mira.tap("Natural 20")
    total(mira, "Roll").fill("2x")
    mira.tap("Send")
    mira.sees("Roll: type a whole number.")
    expect(total(mira, "Roll")).to_be_focused()
    total(mira, "Roll").fill("26")
    mira.tap("Send")
    assert host.offer().words == "Mira attacks Imp 2 with Spark: 26 (natural 20)"


def test_ones_own_question_comes_to_the_front_and_the_tracker_may_roll(host, mira):
    host.do("attack imp1 by=Mira roll=18")
    expect(total(mira, "Damage")).to_be_focused()
    expect(mira.form.get_by_role("alert", include_hidden=True)).to_be_empty()
    mira.tap("Later")
    mira.tap("Damage")
    mira.tap("Roll it for me")
    assert "lets the tracker roll" in host.take()
    assert host.live.history.pending is None


def test_a_choice_is_one_tap(host, sit):
    brann = sit("Brann")
    host.do("give Brann bleeding 2", "turn Brann", "next")
    expect(brann.form).to_have_accessible_name("Which of Brann's wounds eases?")
    brann.form.get_by_role("button", name="bleeding").click()
    assert host.take().startswith("Brann chooses bleeding")
    assert host.live.history.pending is None


def test_reactions_stand_under_the_hit_that_they_answer(host, sit):
    brann = sit("Brann")
    host.do("turn imp1", "attack Brann by=imp1 roll=21 damage=7")
    brann.dock.get_by_role("group", name="Imp 1 hits Brann").get_by_text("Armor box").click()
    assert host.offer().kind == "reaction"
    expect(brann.button("Longsword")).to_have_count(0)
    host.do("turn Brann")
    expect(brann.button("Longsword")).to_be_in_viewport()


def test_a_question_that_the_gm_answers_goes_away(host, mira):
    host.do("attack imp1 by=Mira roll=18")
    expect(mira.form).to_be_visible()
    host.do("answer 4")
    expect(mira.form).to_be_hidden()


def test_a_request_is_withdrawn_dropped_or_left_behind(host, mira):
    def ask():
        mira.tap(re.compile("^Spark"))
        mira.tap("Send")
        mira.sees("Waiting for the GM")

    ask()
    mira.tap("Withdraw")
    mira.sees("Dropped: You took it back.")
    assert host.room.waiting == []
    ask()
    host.drop()
    mira.sees("Dropped: The GM dropped it.")
    ask()
    host.do("next")
    mira.sees("moved")
    mira.tap("OK")
    expect(mira.dock).not_to_contain_text("Dropped")


def test_a_double_tap_declares_once(host, sit):
    mira = sit("Mira")
    mira.button("Rash").dblclick()
    host.take()
    expect(mira.button("Rash Go")).to_have_attribute("aria-pressed", "true")
    assert host.room.waiting == []


def test_a_new_state_keeps_what_is_typed_and_the_focus(host, mira):
    mira.tap("Spark")
    mira.form.get_by_text("Imp 2").click()
    total(mira, "Roll").press_sequentially("1")
    host.do("remove imp1", "add Ghoul hp=9")
    expect(mira.form.get_by_role("radio", name="Ghoul")).to_be_attached()
    mira.page.keyboard.type("7\n\n")
    assert host.offer().words == "Mira attacks Imp 2 with Spark: 17"


def test_a_form_that_the_fight_has_left_keeps_its_text_and_cannot_be_sent(host, mira):
    mira.tap("Spark")
    mira.page.keyboard.type("17")
    host.do("finish")
    mira.sees("The fight has moved past this.")
    expect(total(mira, "Roll")).to_have_value("17")
    expect(mira.button("Send")).to_be_disabled()


def test_a_new_state_keeps_the_row_that_is_being_read(host, mira):
    host.do("add Rat count=40 hp=1")
    row = mira.page.get_by_role("listitem").filter(has_text="Rat 20")
    row.scroll_into_view_if_needed()
    place = row.bounding_box()["y"]
    mira.turn_to("Log")
    host.do("give imp1,imp2,imp3 burning 2", "clock Tide 4")
    mira.turn_to("Fight")
    expect(mira.page.get_by_role("list", name="Clocks")).to_contain_text("Tide")
    assert row.bounding_box()["y"] == pytest.approx(place, abs=1)


def test_ones_turn_is_told_once_by_title_voice_and_buzz_unless_muted(host, sit):
    host.do("rash Mira")
    mira = sit("Mira", script=COUNT_BUZZES)
    host.do("next")
    expect(mira.page).to_have_title("▶ Your turn · Ash on the Docks")
    expect(mira.page.locator("[aria-live=assertive]")).to_have_text("Your turn")
    host.do("damage Vex 3")
    expect(mira.page.locator("[aria-live=polite]")).to_have_text("Vex takes 3 damage: 32 → 29.")
    assert mira.page.evaluate("buzzes") == 1

    host.do("undo", "undo")
    mira.tap("Sound on")
    mira.page.reload()
    mira.turn_to("Log")
    expect(mira.button("Sound off")).to_be_visible()
    host.do("next")
    mira.sees("Your turn")
    assert mira.page.evaluate("buzzes") == 0


def test_the_sheet_has_effects_with_their_rules_and_counters(host, sit):
    host.do("counter Brann Potions 3")
    brann = sit("Brann")
    sheet = brann.turn_to("Character")
    expect(sheet.get_by_role("listitem").filter(has_text="burning 2").first).to_contain_text("d6")
    potions = sheet.get_by_role("listitem").filter(has_text="Potions")
    expect(potions.get_by_role("img")).to_have_accessible_name("3 of 3")
    brann.tap("Give up this seat")
    brann.sees("Who are you?")
    assert host.room.seats == []


def test_a_power_with_several_targets_hits_only_those_that_were_ticked(host, mira):
    mira.tap("lightning-bolt")
    mira.tap("Send")
    mira.sees("Pick a target.")
    mira.form.get_by_text("Imp 2").click()
    mira.form.get_by_text("Imp 3").click()
    mira.tap("Send")
    assert host.offer().words == "Mira uses lightning-bolt on Imp 2 and Imp 3"


def test_reactions_to_one_hit_show_at_first_and_the_rest_unfold(host, sit):
    host.do("next imp1", "attack Brann 25 2", "attack Vex 25 3")
    mira = sit("Mira")
    expect(mira.dock.get_by_role("group")).to_have_count(1)
    mira.tap("More actions")
    expect(mira.dock.get_by_role("group")).to_have_count(2)


def test_a_call_that_is_over_is_not_left_for_a_screen_reader(host, mira):
    expect(mira.page.locator("#urgent")).to_have_text("Your turn")
    host.do("next")
    expect(mira.page.locator("#urgent")).to_be_empty()
