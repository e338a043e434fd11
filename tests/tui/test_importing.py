"""`beacon import`, and the same on the screen."""

import json

import pytest

from beacon_engine.games import load_game
from beacon_saves.library.library import Library
from beacon_tui.screens.importing import ImportScreen
from beacon_tui.screens.library import LibraryScreen
from tests.support import SIZES, beacon, demo_shell, new_shell, press

TABLE = "Name,HP,Species\nReed Stalker,14,heron\nMud Crab,lots,crab\n"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "fen beasts.csv"
    path.write_text(TABLE)
    return path


def shelved():
    creatures = Library(load_game("beacon-road")).creatures
    return {name: creature["hp"] for name, creature in creatures.items()}


def opened(text=""):
    shell = new_shell()
    shell.push(LibraryScreen(shell, "beacon-road"))
    shell.push(ImportScreen(shell, shell.top.library, text))
    return shell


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
def test_one_bad_file_refuses_them_all(table, tmp_path, text):
    other = tmp_path / "other.csv"
    if text:
        other.write_text(text)
    result = beacon("import", table, other)
    assert (result.exit_code, result.stdout, shelved()) == (2, "", {})
    assert str(other) in result.stderr


@pytest.mark.parametrize("size", SIZES)
def test_a_table_pasted_into_a_fight_is_previewed_imported_and_added(size):
    shell = demo_shell()
    shell.paste(TABLE)
    screen = press(shell, "", size)
    assert all(words in screen for words in ("1 new", "1 skipped", "Species", "`lots`"))
    assert "14/14" in press(shell, "<down>", size)
    assert not shelved()
    assert "Added to the library: Reed Stalker" in press(shell, "⏎", size)
    assert "Reed Stalker joins" in press(shell, "+reed st⏎", size)
    shell.quit()


def test_a_typed_path_completes(table, monkeypatch):
    monkeypatch.chdir(table.parent)
    shell = opened()
    assert "There is no file fen" in press(shell, "fen⏎")
    assert "fen beasts.csv (CSV): 1 creature" in press(shell, "<tab>⏎")
    assert "Reed Stalker" in press(shell, "⏎")
    assert shelved() == {"Reed Stalker": 14}


@pytest.mark.parametrize(
    "dropped",
    [str, lambda p: f"'{p}' ", lambda p: str(p).replace(" ", "\\ "), lambda p: p.as_uri()],
)
def test_a_dropped_file_is_read(table, dropped):
    assert "1 new" in press(opened(dropped(table)), "")


@pytest.mark.parametrize(("answer", "hp"), [("⏎", 14), ("y", 20), ("<escape><escape>", 14)])
def test_the_screen_asks_before_replacing(answer, hp):
    press(opened(TABLE), "⏎")
    shell = opened(TABLE.replace("14", "20"))
    assert "The library has another Reed Stalker" in press(shell, "⏎")
    press(shell, answer)
    assert isinstance(shell.top, LibraryScreen)
    assert shelved() == {"Reed Stalker": hp}


def test_a_refusal_stays_on_the_screen_and_a_long_paste_is_taken_whole():
    shell = opened("Name,HP,irn\nOx,1,1")
    assert "Did you mean `iron`?" in press(shell, "⏎<down>")
    shell.paste("Name,HP\n" + "".join(f"Rat number {n},1\n" for n in range(300)))
    assert "300 new" in press(shell, "")
