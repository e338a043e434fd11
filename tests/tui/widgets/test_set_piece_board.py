"""Groups, the waiting, notes, the brief and what is coming up, on the combat screen."""

import pytest

from beacon_engine import GAMES
from beacon_saves.encounters.starting import start_example
from tests.support import SIZES
from tests.tui.driver import demo, playing
from tests.tui.widgets.test_board import roster, row_of, selected

MESS = (
    "option dice=auto",
    "start",
    "next Bellwright",
    "damage stoker2 3",
    "damage ashimp1 99",
    "give stoker2 corroding 2",
    "give Bellwright burning 2",
    "damage Vex 35",
    "clock Doom 6 secret=yes",
    "damage Bellwright 40",
)


def foundry(size=(80, 24), game="beacon-road"):
    return playing(start_example(game, set_piece=True), size)


def hp(gm, *names):
    return [gm.who(name)["hp"] for name in names]


STOKERS = ("Stoker 1", "Stoker 2", "Stoker 3")


@pytest.mark.parametrize("size", SIZES)
def test_four_pcs_a_boss_and_two_groups_are_in_sight_in_a_messy_fight(size):
    with foundry(size) as gm:
        screen = gm.do(*MESS)
        for row in ("Brann", "Vex", "Tock", "Mira", "Bellwright", "Stoker ×3", "Ash Imp ×2"):
            assert "●●" in row_of(gm, row) or row == "Vex"
        for words in ("1:9 2:6 3:9", "2: corroding 2", "dying", "OUT  Ash Imp 1"):
            assert words in roster(gm)
        assert "Gutter Hound ×2 ▸ in round 3" in row_of(gm, "WAITING")
        assert "↓" not in roster(gm)
        assert "Doom (secret)" in screen
        assert "Pours slag" in screen


def test_keys_on_a_closed_row_reach_one_member_or_all():
    with foundry() as gm:
        gm.do("option dice=auto", "start", "next Bellwright")
        assert "tab member  → expand" in gm.press("<down>")
        gm.press("d2⏎<tab><tab>d3⏎")
        assert hp(gm, *STOKERS) == [7, 9, 6]
        gm.press("vd1⏎<escape>")
        assert hp(gm, *STOKERS) == [6, 8, 5]
        gm.press("d50⏎")
        assert selected(gm) == "Stoker 1"
        assert "›" in row_of(gm, "Stoker ×2")
        gm.press("<down>")
        assert selected(gm) == "Ash Imp 1"


def test_a_row_opens_and_closes_and_the_cursor_stays_on_its_member():
    with foundry() as gm:
        gm.press("<home><down><right><down>")
        assert "›" in row_of(gm, "Stoker 2")
        gm.press("<left>")
        assert selected(gm) == "Stoker 2"
        assert "›" in row_of(gm, "Stoker ×3")
        gm.click("▸")
        assert "╭Stoker 1" in roster(gm)
        gm.click("╰Stoker 3")
        gm.click("3:10")
        assert "Stoker ×3" in roster(gm)
        assert selected(gm) == "Ash Imp 3"
        assert "not a group" in gm.press("<home><right>")


def test_a_group_is_marked_as_acting_and_any_member_attacks_the_party():
    with foundry() as gm:
        gm.do("option dice=auto", "start", "next stoker1")
        assert "▶" in row_of(gm, "Stoker ×3")
        gm.press("<right>")
        assert all("▶" in row_of(gm, name) for name in STOKERS)
        gm.press("<left><tab>a⏎")
        step = gm.session.history.steps[-1]
        people = gm.session.history.encounter.combatants
        assert step.command.verb == "attack"
        assert all(people[key].pc for key in step.command.args["who"])


def test_the_waiting_can_be_selected_changed_and_called():
    with foundry() as gm:
        gm.do("option dice=auto", "start")
        assert "IRON 14" in gm.press("<end><tab>")
        assert selected(gm) == "Gutter Hound 2"
        assert "arrives in round 3" in gm.press("i")
        gm.press("<escape>:remove⏎")
        assert "Gutter Hound 1 in round 3" in row_of(gm, "WAITING")
        gm.press("u<end>L")
        assert "WAITING" not in roster(gm)
        assert "●●" in row_of(gm, "×2")


@pytest.mark.parametrize("size", SIZES)
def test_the_brief_shows_in_prep_and_as_a_fight_is_opened_again(size):
    path = start_example("beacon-road", set_piece=True)
    with playing(path, size) as gm:
        assert "Brief: The Bellwright" in gm.do("damage Brann 1")
        assert "Brief:" not in gm.press(" ")
    with playing(path, size) as gm:
        assert "Brief: The Bellwright" in gm.text
        assert "Brief:" not in gm.press("d1⏎")
        assert "Stop the pour." in gm.press("P")


@pytest.mark.parametrize("size", SIZES)
def test_notes_show_for_the_selected_and_for_who_acts(size):
    with foundry(size) as gm:
        assert "Pours slag" not in gm.do("option dice=auto", "start")
        assert "Pours slag" in gm.press("<home>")
        gm.do("next Bellwright")
        assert "Pours slag" in gm.press("<down>")


def test_what_is_coming_is_counted_where_it_does_not_fit_and_whole_on_its_page():
    with foundry((120, 36)) as gm:
        gm.do("start", *(f'when round={n} "note bell {n}"' for n in range(30, 10, -1)))
        pane = next(p for p in gm.screen.query("SidePane") if "Coming up" in str(p.border_title))
        assert len(pane.lines) + int(pane.border_subtitle) == 24
        assert "Round 3: Gutter Hound ×2" in gm.text
        assert "+23  P all" in gm.resize(80, 24)
        assert "23 Round 11 starts: note bell 11" in gm.press("P")
        assert "bell 11" not in gm.press("<escape>:forget 23⏎P")


@pytest.mark.parametrize("game", GAMES)
def test_every_games_set_piece_can_be_walked_through_on_the_smallest_screen(game):
    with foundry((64, 20), game) as gm:
        gm.do("option dice=auto", "start")
        seen = set()
        for _ in gm.screen.board.roster.order():
            gm.press("<down>")
            assert "›" in roster(gm)
            seen.add(selected(gm))
        assert len(seen) == len(gm.screen.board.roster.order())


def test_a_wave_just_added_is_named_once_on_its_row_and_heads_its_line_of_the_log():
    with demo("wwn", (120, 36)) as gm:
        gm.press("+Thug x3 hd=1 group=yes arrives=2⏎")
        assert "Thug ×3 ▸ in round 2" in row_of(gm, "WAITING")
        assert "Thug 1" not in row_of(gm, "WAITING")
        assert "Thug ×3 arrive in round 2" in gm.text
        assert "Ogre joins in secret" in gm.do("add Ogre hd=4 secret", "note later")


def test_a_long_name_leaves_room_in_the_list_for_what_its_trigger_waits_for():
    with demo("wwn") as gm:
        gm.do('add "Mother Ysolde-of-the-Nine-Tides" hp=60', 'when half=Mother "note Flee"')
        assert "… is at half HP  offers: note Flee" in gm.press("J")


def test_the_log_says_in_words_which_trigger_fired():
    with demo("wwn", (120, 36)) as gm:
        gm.do("clock Tide 1", 'when full=Tide "note Flood"', "clock Tide +1")
        said = [event.text for event in gm.session.history.steps[-1].events]
        assert "Tide is full. On offer: note Flood." in said


def test_a_trigger_just_set_is_told_once_and_in_words():
    with demo("wwn") as gm:
        screen = gm.do('when round=each "note The water rises by a foot or more"')
        assert screen.count("Trigger 1 (Each round) offers:") == 1
