"""Typing commands, aiming them, answering questions, and pasting."""

import pytest

from beacon_engine import GAMES
from beacon_saves.encounters.starting import start_example
from tests.tui.driver import demo, playing


def listed(gm):
    return [item.label or item.text for item in gm.screen.bar.list.items]


def picked(gm):
    item = gm.screen.bar.list.picked
    return item and (item.label or item.text)


def test_a_monsters_whole_attack_takes_three_keys(gm):
    gm.press(" av⏎")
    assert gm.state["outcome"]
    assert "Fire Fiend attacks Vex" in gm.session.history.steps[-1].events[0].text


def test_damage_never_silently_aims_at_the_active_one(gm):
    gm.press(" d")
    assert picked(gm) == "Brann"
    hp = gm.who("Fire Fiend")["hp"]
    gm.press("<down><down>3⏎")
    assert (gm.who("Vex")["hp"], gm.who("Fire Fiend")["hp"]) == (29, hp)
    gm.press("a")
    assert picked(gm) == "Vex"


def test_a_friend_is_never_the_default_target_and_the_end_is_offered(gm):
    assert "attacks Brann" in gm.press(" +ash imp⏎a")
    screen = gm.press("<escape>:damage foes 999⏎<escape>")
    assert ("No foe still fights" in screen, "E finish" in screen) == (True, True)
    gm.do("turn brann")
    step = gm.state["step"]
    gm.press("a⏎")
    assert (gm.state["step"], gm.state["question"]) == (step, None)


@pytest.mark.parametrize("game", GAMES)
def test_letters_narrow_the_aim_list_and_enter_takes_only_a_match(game):
    with demo(game) as gm:
        names = [each["name"] for each in gm.state["combatants"]]
        gm.do(f'turn "{names[0]}"', f'set "{names[1]}" name=Zed')
        gm.do(f'set "{names[2]}" name="Old Zara"', "option dice=auto")
        gm.press("dz")
        assert listed(gm) == ["Zed", "Old Zara"]
        step = gm.state["step"]
        assert "no combatant" in gm.press("q⏎")
        assert (gm.state["step"], gm.state["question"]) == (step, None)
        gm.press("<backspace><down>⏎1⏎")
        assert gm.session.history.steps[-1].command.text == 'damage "Old Zara" 1'


def test_a_refusal_keeps_the_line_and_changes_nothing(gm):
    before = gm.state
    screen = gm.press("cburnign⏎")
    assert "Did you mean `burning`?" in screen
    assert "› give burnign" in screen
    assert gm.state == before


def test_the_preview_shows_the_result_or_the_odds_but_no_dice(gm):
    assert "Imp 2 takes 7 thermal, halved to 3: 10 → 7" in gm.press("di2 7 th")
    screen = gm.press("<escape>:attack Mira by=fiend")
    assert "to hit" in screen
    assert "d20[" not in screen


def test_completion_and_earlier_lines(gm):
    assert '› damage "Fire Fiend" 2 thermal' in gm.press(":dam<tab>fi<tab>2 th<tab>")
    assert '› damage "Fire Fiend" 2 thermal' in gm.press("⏎:<up>")
    assert "› damage" not in gm.press("<down>")


def test_backspace_on_an_empty_line_closes_it(gm):
    gm.press(":d<backspace><backspace>j")
    assert gm.session.history.table().find(gm.session.selected).name == "Mira"


def test_the_list_says_whom_a_command_is_for(gm):
    assert "On Brann: give" in gm.press("c")


def test_a_loose_library_match_is_listed_but_not_taken(gm):
    gm.press("+Rat")
    assert (picked(gm), "Ready Technician" in listed(gm)) == ("New…", True)
    gm.press("<escape>+gttr")
    assert picked(gm) == "Gutter Hound"


def test_the_librarys_list_shows_each_creatures_numbers():
    with demo(size=(120, 36)) as gm:
        rows = gm.press("+").splitlines()
        assert "HP" in next(row for row in rows if "Ash Imp" in row)


def test_where_pcs_choose_their_moment_attacking_begins_the_turn():
    with demo("beacon-ttrpg") as gm:
        assert "Whom?" in gm.press("a")
        assert gm.state["active"] == "Isolde"


def test_a_power_that_only_the_selected_one_has_is_theirs(gm):
    gm.press(" <end>kpdod⏎")
    assert (gm.who("Vex")["reacts"], gm.who("Fire Fiend")["reacts"]) == (1, 2)


def test_enter_on_a_power_that_needs_a_target_lists_them(gm):
    assert "› power lightning-bolt " in gm.press("jnpli⏎")
    assert "Fire Fiend" in listed(gm)[:8]


def test_a_choice_takes_space_or_a_digit_and_survives_closing():
    path = start_example("beacon-road")
    with playing(path) as gm:
        assert "Which of Brann's wounds eases?" in gm.press("crooted⏎n ")
    with playing(path) as gm:
        gm.press("1")
        assert [gm.who("Brann")[wound] for wound in ("burning", "rooted")] == [1, 3]
        gm.press("u  ")
        assert [gm.who("Brann")[wound] for wound in ("burning", "rooted")] == [2, 2]


def test_letters_narrow_a_questions_choices_and_enter_takes_only_a_match(gm):
    gm.press("crooted⏎n bu")
    assert listed(gm) == ["burning"]
    assert "No choice matches `buz`" in gm.press("z⏎")
    assert gm.state["question"]
    gm.press("<backspace>⏎")
    assert [gm.who("Brann")[wound] for wound in ("burning", "rooted")] == [1, 3]


def test_undo_and_escape_drop_a_question(gm):
    assert "Dropped" in gm.press("crooted⏎n u")
    assert "Dropped" in gm.press(" <escape>")


def test_backspace_asks_the_last_question_again(gm):
    gm.press("na⏎19⏎<backspace>")
    assert gm.state["question"]["name"] == "roll"


def test_a_letter_at_a_roll_begins_an_answer(gm):
    assert "› answer botch" in gm.press("na⏎botch")
    gm.press("⏎")
    assert gm.state["outcome"] == "botch"


def test_pasted_lines_are_commands_up_to_the_first_refusal(gm):
    screen = gm.paste("damage mira 1\n\ndamage vex 2\ndamage nobody 3\ndamage mira 4\n")
    assert (gm.who("Mira")["hp"], gm.who("Vex")["hp"]) == (23, 30)
    assert "› damage nobody 3" in screen


def test_a_paste_reaches_the_open_line_and_is_never_hotkeys(gm):
    gm.press("d")
    gm.paste("1")
    gm.paste("2\n")
    assert gm.who("Brann")["hp"] == 28
    gm.paste("undo")
    assert gm.who("Brann")["hp"] == 28


def test_a_paste_answers_a_question_or_narrows_its_choices(gm):
    gm.press("na⏎")
    gm.paste("19\n5\n")
    assert gm.state["outcome"] == "hit"
    gm.press("crooted⏎ ")
    gm.paste("roo")
    assert listed(gm) == ["rooted"]


def test_a_pasted_table_is_offered_for_import(gm):
    assert "Bog Rat" in gm.paste("name,hp\nBog Rat,4\n")
    assert type(gm.screen).__name__ == "ImportScreen"


def test_a_bare_group_after_the_count_is_no_part_of_a_library_name(gm):
    gm.press("+ash i x2 group⏎")
    first, second = list(gm.session.history.encounter.combatants.values())[-2:]
    assert first.name.startswith("Ash Imp ")
    assert first.group == second.group is not None


def test_the_librarys_list_takes_a_count_first_and_another_name(gm):
    gm.press("+2 gutt")
    assert picked(gm) == "Gutter Hound"
    gm.press(" as=Pup⏎+“ásh i”⏎")
    names = [who["name"] for who in gm.state["combatants"]]
    assert names[-3:-1] == ["Pup 1", "Pup 2"]
    assert names[-1].startswith("Ash Imp")


def test_half_and_full_need_no_name(gm):
    before = gm.who("Brann")["hp"]
    gm.press("d5 + 4 half⏎")
    assert gm.who("Brann")["hp"] == before - 4
    gm.press("hfull⏎")
    assert gm.who("Brann")["hp"] == gm.who("Brann")["max_hp"]
