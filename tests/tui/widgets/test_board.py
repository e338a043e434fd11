"""The header, the roster and the side panes, on the combat screen."""

import pytest
from textual import events

from beacon_tui.lines.fitting import cells
from tests.support import SIZES
from tests.tui.driver import demo

PARTY = ("Brann", "Mira", "Vex", "Tock")


def roster(gm):
    """The text of the Initiative pane, with its frame."""
    x, y, width, height = gm.screen.board.roster.region
    return "\n".join(row[x : x + width] for row in gm.text.split("\n")[y : y + height])


def row_of(gm, text):
    return next(row for row in roster(gm).split("\n") if text in row)


def header(gm):
    return gm.text.split("╭")[0]


def selected(gm):
    return gm.session.history.encounter.combatants[gm.session.selected].name


def test_a_whole_fight_is_in_sight_at_80_by_24():
    with demo() as gm:
        screen = gm.do("next", "damage Vex 38")
        names = (*PARTY, "Fire Fiend", "Imp 1", "Imp 2", "Imp 3")
        effects = ("bleeding 2", "exposed iron 1", "corroding 1", "burning 2", "focused")
        for words in (*names, *effects, "resists thermal", "dying −6, dead at −16"):
            assert words in roster(gm)
        assert "0/8  ■■■■  ■■" in row_of(gm, "Brann")
        assert "Stress Armor Shld" in roster(gm)
        assert "↓" not in roster(gm)
        assert "Claw 3/d8! vs IRON" in screen
        assert "32 → −6" in screen


def test_the_header_says_where_the_fight_stands():
    with demo(size=(120, 36)) as gm:
        for words in ("Ash on the Docks · Round 1", "DECLARE", "Cautious", "Roof falls □", "saved"):
            assert words in header(gm)
        gm.do("finish", "note Later.")
        gm.press("<escape>")
        assert "· Fight over" in header(gm)
        gm.do("rewind 1")
        assert "· Prep" in header(gm)


def test_clocks_take_a_second_line_and_the_rest_are_counted():
    with demo() as gm:
        gm.do(*(f"clock Alarm{letter} 8" for letter in "ABCDE"))
        first, second = header(gm).splitlines()
        assert "Round 1" in first
        assert second.rstrip().endswith("AlarmC □□□□□□□□   +2")


@pytest.mark.parametrize("size", SIZES)
def test_the_dead_share_a_line_and_can_still_be_selected(size):
    with demo(size=size) as gm:
        gm.do("damage imp1,imp3 99", "damage Tock 99")
        assert " ".join(row_of(gm, "OUT").split()).startswith("│ OUT Tock dead Imp 1 Imp 3 │")
        assert roster(gm).count("Imp 1") == 1
        gm.press("<down>" * 3)
        assert selected(gm) == "Tock"
        assert "›Imp 1" in gm.press("<down>")
        x, y = gm.where("OUT")
        assert "Imp 3 · Tier 0" in gm.click((x + row_of(gm, "OUT").index("Imp 3"), y))


def test_the_cursor_stays_on_its_combatant_as_rows_move():
    with demo() as gm:
        gm.press("<down>")
        before = gm.where("›  Mira")
        gm.do("rash Mira")
        assert gm.where("›  Mira") != before


def test_the_gm_declares_down_the_list_though_the_rash_jump_to_the_top():
    with demo() as gm:
        gm.press("RjjRjR")
        assert [name for name in PARTY if gm.who(name)["rash"]] == ["Brann", "Vex", "Tock"]
        gm.press("k")
        assert selected(gm) == "Mira"


def test_the_cursor_goes_on_from_where_the_dead_one_stood():
    with demo() as gm:
        gm.click("Imp 1")
        gm.press("d99⏎j")
        assert selected(gm) == "Imp 2"


def test_the_last_pane_is_not_stretched_into_an_empty_box():
    with demo(size=(120, 36)) as gm:
        gm.click("Imp 1")
        panes = [pane for pane in gm.screen.query("SidePane") if pane.region]
        empty_rows = [pane.size.height - len(pane.lines) for pane in panes]
        assert len(panes) > 2
        assert max(empty_rows) - min(empty_rows) <= 1


def test_the_mouse_selects_and_scrolls_and_what_is_hidden_is_counted():
    with demo() as gm:
        gm.click("corroding 1")
        assert selected(gm) == "Imp 2"
        gm.do("add Rat x30 hp=1")
        gm.press("<down><up>")
        assert "↓ +" in roster(gm)
        view = gm.screen.board.roster
        wheel = [events.MouseScrollDown(view, 5, 5, 0, 1, 0, 0, 0, 0) for _ in range(30)]
        gm.call(lambda: [view.post_message(each) for each in wheel])
        assert "Tock" in roster(gm)
        assert "↓" not in roster(gm)
        assert "↑ +" in roster(gm)
        gm.press("<up>")
        assert selected(gm) in row_of(gm, "›")


@pytest.mark.parametrize("size", SIZES)
def test_odd_names_show_as_typed_and_keep_the_columns_straight(size):
    names = ["[/]Orc [boss]", "Ngar'tho", "火鬼"]
    with demo(size=size) as gm:
        gm.press(":remove all⏎" + "".join(f"+{name} hp=77⏎" for name in names))
        rows = [row_of(gm, name) for name in names]
        assert len({cells(row[: row.index("77/77")]) for row in rows}) == 1


def test_an_empty_pane_takes_no_room():
    with demo(size=(120, 36)) as gm:
        assert "Wounds" in gm.text
        screen = gm.press("<down>")
        assert "Mira · wizard" in screen
        assert "Wounds" not in screen
        assert "Conditions" not in screen


def test_the_active_ones_attacks_stay_in_sight_where_there_is_room():
    with demo(size=(120, 36)) as gm:
        screen = gm.press(" <down>")
        assert "Imp 1 · Tier 0" in screen
        assert "Folly 2/d10!" in screen
        assert "Longsword" not in screen
        assert "Longsword" in gm.resize(200, 50)


def test_the_list_has_six_rows_and_the_aim_is_in_sight():
    with demo() as gm:
        gm.do("add Rat x30 hp=1", "next Brann")
        gm.press("arat30")
        assert "Rat 30" in row_of(gm, "◆")
        assert gm.screen.query_one("PickList").size.height >= 6
        assert "─ Log ─" not in gm.text
        assert "─ Log ─" in gm.press("<escape>")
        assert "Claw 3/d8!" in gm.press("+fire fi")


def test_the_log_is_fresh_when_the_list_goes():
    with demo() as gm:
        gm.press(":")
        gm.do("note Meanwhile.")
        assert "Meanwhile." in gm.press("<escape>")


def test_an_empty_encounter_names_the_key_that_adds():
    with demo(keys={"add": "Z"}) as gm:
        assert "Nobody is here yet. Press Z to add a PC or a creature." in gm.do("remove all")


def test_the_history_screens_roster_keeps_its_heading_and_shows_whom_a_step_concerns():
    with demo() as gm:
        gm.do("damage Tock 5")
        screen = gm.press("H")
        assert "After step 9" in screen
        assert "◆  Tock" in screen
