"""The history screen."""

import pytest

from beacon_engine import Refusal
from beacon_saves.live_encounter import LiveEncounter
from beacon_tui.screens.dialogs import Confirm
from beacon_tui.screens.history import HistoryScreen
from tests.support import beacon
from tests.tui.driver import demo


def test_history_shows_what_will_differ_before_it_is_confirmed():
    with demo() as gm:
        gm.do("damage mira 26", "damage vex 1")
        assert "Mira: dying → up, −2 → 24 HP" in gm.press("H26⏎r")
        assert gm.who("Mira")["hp"] == -2
        gm.press("<escape>⏎aamount=6⏎y")
        assert (gm.who("Mira")["hp"], gm.who("Vex")["hp"]) == (18, 31)
        assert "24/24" in gm.press("H<down><down>")
        gm.press("⏎gy")
        assert gm.state["step"] == 8
        assert len(gm.app.screen_stack) == 1


@pytest.mark.parametrize(("keys", "active"), [("y", "Imp 3"), ("ty", "Imp 2")])
def test_later_turns_stay_where_they_were_unless_the_gm_lets_them_move(keys, active):
    with demo() as gm:
        gm.do("damage i1 99", "next", "next", "next")
        assert "Let later turns move" in gm.press("H99⏎r")
        gm.press(keys)
        assert (gm.state["active"], gm.who("Imp 1")["hp"]) == (active, 10)


def test_a_click_outside_the_rewind_confirmation_does_nothing():
    with demo() as gm:
        gm.do("damage mira 5")
        before = gm.state
        shown = gm.press("H<down>⏎g")
        for cell in [(20, 1), (20, 2), (20, 2), (20, 3), (40, 8), (40, 13)]:
            assert gm.click(cell) == shown
        assert isinstance(gm.screen, Confirm)
        gm.press("n")
        assert gm.screen.list.highlighted == 1
        assert gm.state == before


def test_a_confirmation_that_the_fight_has_overtaken_changes_nothing():
    with demo() as gm:
        gm.do("damage mira 5")
        gm.press("H⏎r")
        gm.do("damage mira 1")
        shown = gm.press("y")
        assert "The fight has moved on" in shown
        assert "Mira 19 → 18" in shown
        assert gm.who("Mira")["hp"] == 18


def test_a_refused_amendment_keeps_what_was_typed():
    with demo() as gm:
        gm.do("damage mira 5")
        gm.press("H⏎anonsense=1⏎")
        assert gm.screen.input.value == "nonsense=1"


def test_a_search_with_no_match_offers_nothing():
    with demo() as gm:
        assert "Nothing matches." in gm.press("Hzzz⏎")
        assert isinstance(gm.screen, HistoryScreen)


def test_a_long_step_scrolls():
    with demo() as gm:
        gm.do("note " + "word " * 150 + "finis")
        gm.press("H")
        assert "finis" in gm.press("<shift+down>" * 9)


def test_opening_reads_only_the_steps_near_the_top():
    with demo() as gm:
        history = gm.session.history
        for _ in range(300):
            history.do("damage fire 0")
        gm.press("H")
        assert isinstance(gm.screen, HistoryScreen)
        assert len(history.steps._read) < 100


def test_there_is_no_history_before_the_first_step(tmp_path):
    path = tmp_path / "new.beacon"
    beacon("new", path)
    with LiveEncounter(path) as live, pytest.raises(Refusal, match="Nothing has happened"):
        HistoryScreen(live)


def test_the_narrowest_footer_says_how_to_mend_and_how_to_leave():
    with demo(size=(64, 20)) as gm:
        footer = gm.press("H").split("\n")[-1]
        assert "enter amend" in footer
        assert "esc back" in footer
