"""The combat screen's menus, and the palette."""

from textual.command import CommandList, CommandPalette

from beacon_saves.settings import load_settings
from beacon_tui.keyboard.keymap import ACTIONS
from tests.tui.driver import demo


def test_b_reworks_the_hit(gm):
    gm.press(" ab 21 12⏎")
    assert "Brann: armor box" in gm.press("b")
    gm.press("1")
    assert (gm.who("Brann")["hp"], gm.who("Brann")["armor"]) == (34, 3)
    assert "armor box" not in gm.press("b")
    gm.press("1⏎")
    assert gm.who("Brann")["hp"] == 37


def test_letters_narrow_the_answers_to_a_hit(gm):
    gm.press(" ab 21 12⏎")
    armor = gm.who("Brann")["armor"]
    assert "Brann: armor" not in gm.press("bmi")
    gm.press("⏎")
    assert gm.who("Brann")["armor"] == armor


def test_a_critical_becomes_a_wound_from_a_list(gm):
    assert "bleeding" in gm.press(" am 19 3⏎b2")
    gm.press("⏎")
    assert gm.who("Mira")["bleeding"] == 1


def test_after_a_miss_there_is_nothing_to_answer(gm):
    assert "no hit to answer" in gm.press(" ab 3⏎b")


def test_a_hit_can_be_answered_after_a_later_miss(gm):
    assert "Fire Fiend hits Brann: 12 damage" in gm.press(" ab 21 12⏎ab 3⏎b")


def test_the_row_menu_shows_keys_and_hands_on_what_follows_one(gm):
    assert "h heal" in gm.press("⏎")
    gm.press("d3⏎")
    assert gm.who("Brann")["hp"] == 37


def test_house_rules_change_on_a_screen_and_can_be_the_default(gm):
    assert "dice = auto" in gm.press("O⏎")
    gm.press("5")
    assert load_settings().rules["beacon-road"]["dice"] == "auto"


def test_the_palette_lists_every_action_and_verb_with_its_key(gm):
    gm.press("<ctrl+p>")
    hits = {option.hit.text: option.hit for option in gm.screen.query_one(CommandList).options}
    assert set(hits) >= {*ACTIONS, *gm.session.history.game.verbs} - {"palette"}
    assert hits["heal"].prompt.plain.split()[:2] == ["h", "heal"]


def test_the_palette_ranks_a_name_first_and_keeps_up_with_typing(gm):
    gm.press("<ctrl+p>damage⏎3⏎")
    assert gm.who("Brann")["hp"] == 37
    gm.press("<ctrl+p>und⏎")
    assert gm.who("Brann")["hp"] == 40


def test_the_palettes_key_can_be_changed():
    with demo(keys={"palette": "P"}) as gm:
        gm.press("<ctrl+p>")
        assert not isinstance(gm.screen, CommandPalette)
        gm.press("P")
        assert isinstance(gm.screen, CommandPalette)
