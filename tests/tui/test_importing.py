"""`beacon import`, and the same on the screen."""

import json
import sys
import threading
from contextlib import contextmanager

import pytest

from beacon_engine.games import load_game
from beacon_saves.importers import ImportResult
from beacon_saves.library.library import Library
from beacon_tui.screens.importing import ImportScreen
from beacon_tui.screens.library import LibraryScreen
from tests.support import beacon
from tests.tui.driver import Gm, demo

TABLE = "Name,HP,Species\nReed Stalker,14,heron\nMud Crab,lots,crab\n"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "fen beasts.csv"
    path.write_text(TABLE)
    return path


def shelved():
    creatures = Library(load_game("beacon-road")).creatures
    return {name: creature["hp"] for name, creature in creatures.items()}


@contextmanager
def opened(text=""):
    with Gm(lambda settings: LibraryScreen("beacon-road")) as gm:
        gm.call(lambda: [gm.app.push_screen(ImportScreen(gm.screen.library, text))])
        yield gm


def test_the_command_says_what_was_read_skipped_and_ignored(table):
    result = beacon("import", table, "--game", "Beacon Road")
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        f"Read {table} (CSV): 1 creature.",
        f"Skipped {table}, line 3: `Mud Crab`: hp: `lots` is not a whole number.",
        "Columns ignored: Species.",
        "Added to the library: Reed Stalker.",
    ]
    assert shelved() == {"Reed Stalker": 14}


def test_a_dry_run_stores_nothing(table, home):
    report = json.loads(beacon("import", table, "--dry-run", "--json").stdout)
    assert report["creatures"] == [{"name": "Reed Stalker", "hp": 14}]
    assert [each["where"] for each in report["skipped"]] == [f"{table}, line 3"]
    assert not home.exists()


def test_only_replace_overwrites(table):
    beacon("import", table)
    assert "Already there: Reed Stalker" in beacon("import", table).stdout
    table.write_text(TABLE.replace("14", "20"))
    assert "--replace" in beacon("import", table).stdout
    report = json.loads(beacon("import", table, "--json").stdout)
    assert (len(report["creatures"]), report["clashing"]) == (1, ["Reed Stalker"])
    assert shelved() == {"Reed Stalker": 14}
    assert "Replaced: Reed Stalker" in beacon("import", table, "--replace").stdout
    assert shelved() == {"Reed Stalker": 20}


@pytest.mark.parametrize("text", ["Name,HP,irn\nOx,1,1", "Just some notes.", None])
def test_one_bad_file_is_skipped_and_alone_is_refused(table, tmp_path, text):
    other = tmp_path / "other.csv"
    if text:
        other.write_text(text)
    result = beacon("import", other)
    assert (result.exit_code, result.stdout, shelved()) == (2, "", {})
    assert str(other) in result.stderr
    result = beacon("import", other, table)
    assert (result.exit_code, shelved()) == (0, {"Reed Stalker": 14})
    assert result.stdout.count(f"Skipped {other}") == 1


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_a_table_pasted_into_a_fight_is_previewed_imported_and_added(size):
    with demo(size=size) as gm:
        screen = gm.paste(TABLE)
        assert all(words in screen for words in ("1 new", "1 skipped", "ignored: Spec", "`lots`"))
        assert "14/14" in gm.press("<down>")
        assert not shelved()
        assert "Added to the library: Reed Stalker" in gm.press("⏎")
        assert "Reed Stalker joins" in gm.press("+reed st⏎")


def test_a_typed_path_completes(table, monkeypatch):
    monkeypatch.chdir(table.parent)
    with opened() as gm:
        assert "There is no file fen" in gm.press("fen⏎")
        assert "fen beasts.csv (CSV): 1 creature" in gm.press("<tab>⏎")
        assert "Reed Stalker" in gm.press("⏎")
    assert shelved() == {"Reed Stalker": 14}


@pytest.mark.parametrize(
    "dropped",
    [str, lambda p: f"'{p}' ", lambda p: str(p).replace(" ", "\\ "), lambda p: p.as_uri()],
)
def test_a_dropped_file_is_read(table, dropped):
    with opened(dropped(table)) as gm:
        assert "1 new" in gm.press("")


@pytest.mark.parametrize(("answer", "hp"), [("⏎", 14), ("y", 20), ("<escape><escape>", 14)])
def test_the_screen_asks_before_replacing(table, answer, hp):
    beacon("import", table)
    with opened(TABLE.replace("14", "20")) as gm:
        assert "The library has another Reed Stalker" in gm.press("⏎")
        gm.press(answer)
        assert isinstance(gm.screen, LibraryScreen)
    assert shelved() == {"Reed Stalker": hp}


def test_a_refusal_stays_on_the_screen_and_a_long_paste_is_taken_whole():
    with opened("Name,HP,irn\nOx,1,1") as gm:
        assert "Did you mean `iron`?" in gm.press("⏎<down>")
        assert "300 new" in gm.paste("Name,HP\n" + "".join(f"Rat no {n},1\n" for n in range(300)))


def test_a_skipped_row_is_mended_in_place():
    with opened(TABLE) as gm:
        mend = "<down><down><end>" + "<backspace>" * len("lots,crab") + "6,crab"
        assert "2 new" in gm.press(f"<tab>{mend}<tab>")
        gm.press("⏎")
    assert shelved() == {"Reed Stalker": 14, "Mud Crab": 6}


def test_a_table_is_typed_from_nothing_and_takes_pasted_rows():
    with opened() as gm:
        gm.press("Name,HP⏎Ox,9⏎")
        gm.paste("Yak,8\nGnu,7")
        gm.press("<tab>⏎")
    assert shelved() == {"Ox": 9, "Yak": 8, "Gnu": 7}


def test_editing_the_text_drops_its_preview():
    with opened(TABLE) as gm:
        assert "1 new" not in gm.press("<tab>x⏎<escape>")
    assert shelved() == {}


def test_pasted_control_characters_never_reach_the_screen():
    with opened("Name,HP\n[/]Ox\x1b\x07,9") as gm:
        assert "[/]Ox,9" in gm.press("")


@pytest.fixture
def herd(tmp_path, monkeypatch):
    """A folder with too many files to be read at once."""
    folder = tmp_path / "campaign" / "Herd"
    folder.mkdir(parents=True)
    for number in range(40):
        (folder / f"{number}.csv").write_text(f"Name,HP\nOx {number}th,5\n")
    monkeypatch.chdir(folder.parent)
    return folder


@pytest.mark.parametrize("keys", ["<down>⏎", "he<tab>⏎", "<down><tab>⏎", "<down><down>⏎"])
def test_a_folder_is_picked_from_the_list_and_imported(herd, keys):
    with opened() as gm:
        gm.press(keys)
        assert "40 files: 40 creatures" in gm.wait_for("40 new")
        gm.press("⏎")
    assert len(shelved()) == 40


def test_a_long_reading_shows_its_progress_and_escape_stops_it(herd, monkeypatch):
    take, go_on, taken = ImportResult.take, threading.Event(), []

    def held_up(result, *arguments):
        taken.append(arguments)
        assert len(taken) <= 10 or go_on.wait(30)
        take(result, *arguments)

    monkeypatch.setattr(ImportResult, "take", held_up)
    with opened(str(herd)) as gm:
        gm.wait_for("Read 10 of 40 files")
        reader = gm.screen.reader
        assert "Stopped. Nothing was stored." in gm.press("⏎x<escape>")
        go_on.set()
        reader.join()
        assert ("Stopped." in gm.press(""), len(taken), shelved()) == (True, 11, {})


def test_the_command_draws_a_progress_bar_only_on_a_terminal(herd):
    assert beacon("import", herd, "--dry-run").stderr == ""
    if sys.platform == "linux":
        from tests.tools.terminal import Terminal

        with Terminal([sys.executable, "-m", "beacon_tui", "import", herd]) as terminal:
            terminal.wait_for("Reading 40 files")


DOUBTFUL = "Name,HP,Size\nOx,9,\nYak,8,vast\nMud Crab,lots,\n"


def test_the_doubtful_come_first_each_with_what_was_assumed():
    with opened(DOUBTFUL) as gm:
        assert [find.name for find in gm.screen.review.finds] == ["Mud Crab", "Yak", "Ox"]
        assert "! size:" in gm.press("<down>")
        assert "! size:" not in gm.press("<down>")


def test_creatures_are_mended_in_the_form_and_dropped_before_they_are_kept():
    with opened(DOUBTFUL) as gm:
        assert "3 new" in gm.press("e6⏎")  # it opens on the field at fault
        assert "1 dropped" in gm.press("<down>x")
        gm.press("<down>xxeAurochs⏎")
        assert shelved() == {}
        gm.press("⏎")
    assert shelved() == {"Mud Crab": 6, "Aurochs": 9}


def test_a_lone_skipped_creature_can_be_mended():
    with opened("Name,HP\nMud Crab,lots") as gm:
        assert "Nothing here can be imported yet" in gm.press("⏎")
        gm.press("e6⏎⏎")
    assert shelved() == {"Mud Crab": 6}


@pytest.mark.parametrize("leaving", ["<escape>", "<tab>"])
def test_changes_are_not_discarded_unasked(leaving):
    with opened(DOUBTFUL) as gm:
        assert "not stored yet" in gm.press(f"e6⏎q{leaving}")
        gm.press("⏎⏎")
    assert shelved() == {"Mud Crab": 6, "Yak": 8, "Ox": 9}
