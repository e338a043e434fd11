"""The combat screen, by its keys."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES
from beacon_engine.games.beacon_road.rules import consequences
from beacon_engine.model.text import CONTROL
from beacon_saves import places
from beacon_saves.encounters.starting import start_example
from beacon_saves.settings import load_settings
from tests.support import SIZES, take_away
from tests.tui.driver import demo, playing


def test_the_designs_key_counts(gm):
    gm.press("d7⏎di1-3 7⏎cbur 2⏎jR ")
    assert [gm.who(name)["hp"] for name in ("Brann", "Imp 1", "Imp 3")] == [33, 3, 3]
    assert (gm.who("Brann")["burning"], gm.state["active"]) == (2, "Mira")


def test_the_mouse_selects_and_picks():
    with demo(size=(120, 36)) as gm:
        gm.click("Imp 3")
        gm.click("c condition")
        gm.click("blinded")
        assert gm.who("Imp 3")["blinded"] == 4
        assert "h heal" in gm.click("Imp 3")


def test_a_click_elsewhere_leaves_the_keys_with_the_open_line(gm):
    gm.press("d1")
    gm.click("Mira")
    gm.click((0, 0))
    gm.press("2⏎")
    assert (gm.who("Brann")["hp"], gm.who("Mira")["hp"]) == (28, 24)


def test_marked_rows_are_the_targets(gm):
    assert "esc unmark 2" in gm.press("vjjv")
    gm.press("d4⏎")
    assert [gm.who(name)["hp"] for name in ("Brann", "Mira", "Vex")] == [36, 24, 28]
    assert "unmark" not in gm.press("<escape>")


def test_the_one_key_verbs(gm):
    gm.press("jnx⏎kr")
    assert gm.state["active"] == "Mira"
    assert (gm.who("Mira")["acts"], gm.who("Brann")["reacts"]) == (1, 1)
    gm.press("jjts+2⏎C⏎")
    assert "needs EFFECT" in gm.press("⏎")
    gm.press("<down>⏎")
    assert (gm.state["active"], gm.who("Vex")["stress"]) == ("Vex", 2)
    assert "focused" not in gm.who("Vex")
    assert "Undid" in gm.press("u")
    assert "Redid" in gm.press("U")


def test_a_key_that_does_nothing_says_so(gm):
    assert "~ does nothing here. ? lists the keys." in gm.press("~")


def test_look_up_help_and_details(gm):
    assert "finesse/body" in gm.press("/deep")
    assert "Begin the fight" in gm.press("<escape>?")
    assert "thermal" in gm.press("<escape>i")


def test_finish_shows_the_aftermath(gm):
    assert "Aftermath" in gm.press(" ab 21 12⏎:finish⏎")


def test_the_theme_is_remembered(gm):
    gm.press("T")
    assert load_settings().theme == "light"


def test_keys_can_be_changed_and_a_mistake_is_named():
    keys = {"damage": "h", "advance": "f5", "atack": "z", "undo": "ctrl+m"}
    with demo(size=(200, 40), keys=keys) as gm:
        assert "Did you mean `attack`" in gm.text
        assert "`ctrl+m` cannot be used" in gm.text
        assert "h damage" in gm.press("h5⏎<f5>")
        assert (gm.who("Brann")["hp"], gm.state["active"]) == (35, "Fire Fiend")


@pytest.mark.parametrize("key", ["f5", "ctrl+n", "tab", "insert", "left", "delete", "ctrl+p"])
def test_a_key_that_types_nothing_does_not_fire_while_typing(key):
    with demo(keys={"advance": key}) as gm:
        step = gm.state["step"]
        gm.press(f":title hello<{key}><escape>")
        assert gm.state["step"] == step
        gm.press(f"<{key}>")
        assert gm.state["active"] == "Fire Fiend"


@pytest.mark.parametrize("key", [",", "[", "é", "'", "\\"])
def test_any_character_can_be_a_key(key):
    with demo(keys={"advance": key}) as gm:
        gm.press(key)
        assert gm.state["active"] == "Fire Fiend"


def test_an_unexpected_error_leaves_the_app_running(gm, monkeypatch):
    gm.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(consequences, "split", lambda *arguments: 1 / 0)
        assert "Something went wrong" in gm.press("d3⏎")
    assert "ZeroDivisionError" in places.error_log().read_text()
    gm.press("⏎")
    assert gm.who("Brann")["hp"] == 37


def test_when_the_file_is_gone_the_screen_says_so_and_a_copy_saves_the_fight(gm):
    gm.press("d3⏎")
    take_away(gm.session.live.path)
    assert "NOT SAVED" in gm.press(" ")
    assert "NOT SAVED" not in gm.press("S ")
    assert (gm.who("Brann")["hp"], gm.state["active"]) == (37, "Fire Fiend")


def test_quitting_checks_the_file_and_closing_names_a_rescue_copy():
    with demo() as gm:
        gm.press("d3⏎")
        take_away(gm.session.live.path)
        assert "cannot be written" in gm.press("q")
        gm.press("Q")
    assert "Every step is safe in a copy" in gm.app.parting_words[0]


def test_a_file_lost_under_the_history_screen_is_noticed_on_coming_back(gm):
    gm.press("d3⏎H")
    take_away(gm.session.live.path)
    assert "NOT SAVED" in gm.press("<escape>")


def test_another_clients_step_is_drawn_and_the_typed_line_stays(gm):
    gm.press("d1")
    assert "17/24" in gm.do("damage mira 7")
    gm.press("2⏎")
    assert gm.who("Brann")["hp"] == 28


def test_one_key_reveals_all_who_lurk_whoever_is_selected(gm):
    assert "V reveal" in gm.press(" +Rat x2 secret hp=3⏎")
    gm.press("V")
    assert not any(each["secret"] for each in gm.state["combatants"])


def test_a_key_on_the_cue_line_can_be_clicked(gm):
    gm.press(" ab 21 12⏎")
    assert "Brann: armor box" in gm.click("b react")


@pytest.mark.parametrize("game", GAMES)
def test_the_footer_stays_the_same_from_turn_to_turn(game):
    with demo(game) as gm:
        footers = {gm.press(" <escape>").splitlines()[-1] for _ in range(8)}
        assert len(footers) == 1


def test_the_rating_shows_in_prep_and_not_after_the_fight():
    path = start_example("beacon-road")
    with playing(path, (120, 36), forecast=True) as gm:
        gm.press(":damage party 20⏎E<escape>")
        assert not gm.screen._rating.is_wanted
        gm.press("+ash imp⏎")
        gm.wait_for("Forecast: ")
        assert "Forecast" not in gm.press(" ")
        assert gm.screen._rating_timer is None


_KEYS = [
    *"  ⏎⏎⏎jkvdhcCapsxrRb.uUHe:+ntiKMO?/NV1235if,=",
    "<tab>",
    "<down>",
    "<up>",
    "<backspace>",
    *["<escape>"] * 5,
    "<ctrl+p>",
]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=3)
@given(seed=st.integers(0, 10**6))
def test_no_keys_break_the_screen(game, seed):
    random = Random(seed)
    size = random.choice([*SIZES, (64, 20), (112, 28)])
    with demo(game, size) as gm:
        for _ in range(12):
            if gm.running and (text := gm.press("".join(random.choices(_KEYS, k=8)))):
                assert not CONTROL.search(text.replace("\n", ""))
                assert len(text.split("\n")) == size[1]
