"""The home screen, by its keys."""

import re

import pytest

from beacon_engine import GAMES
from beacon_saves import catalog, places
from beacon_saves.encounters.starting import start_example
from beacon_saves.live_encounter import LiveEncounter
from beacon_tui.screens import home_choices
from beacon_tui.screens.home import HomeScreen
from tests.support import beacon
from tests.tui.driver import Gm


def at_home(size=(80, 24)):
    return Gm(lambda settings: HomeScreen(), size)


@pytest.fixture
def gm():
    with at_home() as gm:
        yield gm


def names(gm):
    return [who["name"] for who in gm.state["combatants"]]


def titles():
    return sorted(each.title for each in catalog.listings())


def saved(title, *lines):
    path = places.encounters_folder() / "fight.beacon"
    assert beacon("new", path).exit_code == 0
    assert beacon("do", path, f"title {title}", *lines).exit_code == 0
    return path


def test_a_first_run_welcomes_and_enter_plays_an_example(gm):
    assert "Welcome" in gm.text
    assert "Fire Fiend" in gm.text
    assert titles() == []
    assert "Initiative" in gm.press("⏎")
    assert "Welcome" not in gm.press("q")


def test_a_party_of_four_against_six_from_nothing(gm):
    gm.press("n⏎Docks⏎+ready war⏎+ready wiz⏎+ready rog⏎+ready tec⏎+imp x5⏎+fire⏎ ")
    imps = [f"Ash Imp {n}" for n in range(1, 6)]
    assert names(gm)[3:] == ["Ready Technician", *imps, "Fire Fiend"]
    assert "round 1" in gm.press("q")
    assert "Round 1" in gm.press("⏎")


def test_the_party_goes_on_from_the_home_screen(gm):
    gm.press("⏎d5⏎qpNext week⏎")
    assert names(gm) == ["Brann", "Mira", "Vex", "Tock"]
    assert gm.who("Brann")["hp"] == 35


def test_a_new_encounter_offers_a_saved_party_and_names_its_dead():
    saved("Docks", "add Vex pc hp=9", "add Mira pc hp=9", "damage Mira 99")
    with at_home() as gm:
        assert "The party from Docks" in gm.press("n⏎")
        assert "Left behind, dead: Mira." in gm.press("2⏎")
        assert names(gm) == ["Vex"]


def test_copy_rename_search_delete_and_undelete(gm):
    gm.press("n⏎One⏎qcTwo⏎rDeux⏎")
    assert titles() == ["Deux", "One"]
    assert "One" not in gm.press("/deux")
    assert "Deleted Deux" in gm.press("<escape>x")
    assert titles() == ["One"]
    gm.press("u")
    assert titles() == ["Deux", "One"]
    assert "Nothing has been deleted" in gm.press("u")


def test_a_fight_is_closed_before_the_next_key(gm):
    gm.press("⏎q⏎qx")
    assert titles() == []
    assert "Select a saved encounter first" in gm.press("x")


def test_a_finished_fight_is_listed_as_over(gm):
    screen = gm.press("⏎E<escape>q")
    assert " over " in screen
    assert "The fight is over" in screen


def test_a_damaged_file_says_why_and_stops_nothing(home):
    (home / "encounters").mkdir(parents=True)
    (home / "encounters/junk.beacon").write_text("junk")
    with at_home((200, 24)) as gm:
        assert "cannot be shown" in gm.text
        pane = " ".join(row.rpartition("││")[2].strip(" │") for row in gm.text.split("\n"))
        assert "is not an encounter" in pane
        for key in "⏎cpr":
            gm.press(key)
            assert "not an encounter" in gm.app.message[0].text
        gm.press("x")
        assert titles() == []


def test_a_letter_that_is_no_key_and_a_paste_both_search(gm):
    gm.press("worl")
    assert (gm.screen.search.value, gm.screen.list.picked.game) == ("worl", "wwn")
    gm.press("<escape>")
    assert (len(gm.screen.list.items), gm.screen.list.picked.game) == (11, "wwn")
    gm.paste("quux\nn")
    assert gm.screen.search.value == "quux n"
    assert "Nothing matches" in gm.press("⏎")
    gm.press("<escape>aspects⏎")
    assert gm.state["game"] == "aspects"


def test_a_click_selects_and_a_second_opens(gm):
    assert "Bandit" in gm.click("Worlds Without")
    assert titles() == []
    gm.click("Worlds Without")
    assert gm.state["game"] == "wwn"


def test_the_preview_shows_the_fight_and_is_read_once(monkeypatch):
    lines = ["add Vex pc hp=9", 'add "[/]Imp" hp=9', "add Rat hp=1", "start", "next Vex"]
    path = saved("[b]Docks", *lines, "damage Rat 9", "give Vex burning 2", "damage Vex 4")
    reads = []
    monkeypatch.setattr(
        home_choices, "LiveEncounter", lambda p: reads.append(p) or LiveEncounter(p)
    )
    with at_home() as gm:
        screen = gm.press("jkjk")
    for words in ("[b]Docks", "Vex's turn", "5/9 HP  burning 2", "[/]Imp", "1 dead: Rat", "9 → 5"):
        assert words in screen
    assert reads == [path]


def test_a_preview_counts_whom_it_has_no_room_for():
    saved("Horde", "add Vex pc hp=9", "add Imp x40 hp=9")
    with at_home((64, 20)) as gm:
        imps = len(re.findall(r"│ Imp \d+ +9/9", gm.text))
        assert imps
        assert f"+{40 - imps} more" in gm.text, gm.text


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_preview(game):
    party = LiveEncounter(start_example(game)).history.table().everyone
    with at_home((120, 36)) as gm:
        assert [who.name for who in party if who.name not in gm.text] == []


def test_help_theme_and_quit(gm):
    assert "undelete" in gm.press("?")
    gm.press("trash")
    gm.wait_for("Delete the selected encounter")
    gm.press("<escape>T")
    assert gm.app.theme == "light"
    gm.press("q")
    assert not gm.running


def test_a_set_piece_is_found_among_the_examples(gm):
    assert "Set piece: Beacon Road" in gm.text
    assert "Bellwright" in gm.press("/foundry")
    gm.press("⏎")
    assert gm.state["title"] == "The Bell Foundry"
