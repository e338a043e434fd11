"""The Log pane."""

from pathlib import Path

import pytest
from textual import events

from beacon_engine import GAMES
from beacon_engine.model.views import text_of
from beacon_engine.report.headlines import Headlines
from beacon_saves.live_encounter import LiveEncounter
from beacon_tui.lines.fitting import width_of
from beacon_tui.lines.log import one_line, step_lines
from beacon_tui.screens.base import Page
from beacon_tui.widgets.log import LogView
from tests.support import Fight
from tests.tui.driver import Gm, demo

FROZEN = Path(__file__).parents[2] / "frozen"


class LogAlone(Page):
    def __init__(self, history, height):
        super().__init__()
        self.view = LogView(history)
        self.view.styles.height = height + 2

    def compose(self):
        yield self.view


def log_of(*lines, height=10):
    history = Fight.example("beacon-road").do("option dice=auto", *lines).history
    return Gm(lambda settings: LogAlone(history, height))


def rows(gm):
    return [" ".join(text_of(line).split()) for line in gm.screen.view.lines]


def test_a_step_is_one_line_and_only_the_latest_shows_its_working():
    with log_of("next Mira", "attack Vex 18 3 by=imp1", "attack Mira 12 5 by=imp2") as gm:
        rule, earlier, latest, *working = rows(gm)[-5:]
        assert rule.startswith("10 ── Mira's turn ───")
        assert earlier == "11 Imp 1 hits Vex for 3 Vex 32 → 29"
        assert latest == "12 Imp 2 hits Mira for 5 Mira 24 → 19"
        assert "12 vs IRON 9" in working[0]
        assert " 8 ━━ Round 1 ━━━" in gm.text
        assert "Mira 24 → 19 │" in gm.text


def test_moving_clicking_and_the_wheel_select_a_step():
    with log_of("damage Vex 3", "damage Mira 5") as gm:
        view = gm.screen.view
        assert "Vex takes 3" not in gm.text
        gm.call(view.move, -1)
        assert "Vex takes 3" in gm.text
        assert "Mira takes 5" in gm.text
        gm.call(view.move, -99)
        assert view.selected == 0
        assert "↓ +" in gm.text
        gm.call(view.show_latest)
        assert "↓ +" not in gm.text
        assert "Vex takes 3" in gm.click("3 damage")
        wheel = (view, 1, 1, 0, 0, 0, False, False, False)
        gm.call(view.post_message, events.MouseScrollUp(*wheel))
        assert view.selected == 8
        for _ in range(3):
            gm.call(view.post_message, events.MouseScrollDown(*wheel))
        assert view.selected is None


def test_the_keys_select_a_step_and_a_change_goes_back_to_the_latest():
    with demo(size=(120, 36)) as gm:
        gm.do("damage Vex 3", "damage Mira 5")
        assert "Vex takes 3" in gm.press("<less_than_sign>")
        assert "Vex takes 3" not in gm.do("damage Tock 1")


def test_a_short_pane_shows_several_steps_and_the_working_when_asked():
    with demo() as gm:
        screen = gm.do("damage Vex 3", "damage Mira 5", "damage Tock 1")
        assert all(f"{amount} damage" in screen for amount in (3, 5, 1))
        assert "Tock takes 1" not in screen
        assert "Tock takes 1" in gm.press("<less_than_sign>")


@pytest.mark.parametrize("width", range(30, 60, 3))
def test_neither_a_badge_nor_a_result_cuts_the_gist(width):
    fight = Fight.example("beacon-road").do("option dice=auto", "attack Mira 40 15 by=imp2")
    headline = Headlines(fight.history)[-1]
    text = " ".join(" ".join(map(text_of, step_lines(headline, width, 2))).split())
    assert f"CRITICAL {headline.gist.text}" in text
    assert "24 → " in text


def test_each_result_of_a_new_turn_is_beside_what_explains_it():
    turns = ("give imp1 bleeding 3", "next imp1", "next imp2 corroding=2")
    with log_of(*turns) as gm:
        at = rows(gm).index("12 Corroding 1 Imp 2 10 → 8")
        assert rows(gm)[at + 1] == "Wears off Imp 1 bleeding 3 → 2"


def test_warnings_never_hide():
    with log_of("stress Mira 9", "damage Vex 3") as gm:
        assert any(row.startswith("! Mira") for row in rows(gm))


def test_a_short_pane_keeps_the_headline_and_counts_what_it_leaves_out():
    with log_of("damage all 10", height=6) as gm:
        gm.call(gm.screen.view.move, -1)
        shown = rows(gm)
        assert shown[0] == "10 10 damage Imp 1 10 → 0 DEAD"
        assert shown[3] == "+5 more"
        assert shown[5].endswith(("line", "lines"))


def test_only_the_steps_in_sight_are_read():
    with log_of(*["damage fire 0"] * 200) as gm:
        steps = gm.screen.view.history.steps
        assert 0 < len(steps._read) <= 12


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("width", [30, 60, 110])
def test_no_line_is_wider_than_its_pane(game, width):
    with LiveEncounter(FROZEN / f"{game}-1.beacon") as live:
        headlines = Headlines(live.history)
        for place in range(len(live.history.steps)):
            lines = [*step_lines(headlines[place], width, 2, 8, True)]
            lines += [*step_lines(headlines[place], width, 2), one_line(headlines[place], width)]
            assert max(map(width_of, lines)) <= width
