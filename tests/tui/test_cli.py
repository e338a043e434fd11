import json
import subprocess
import sys

import pytest

from beacon_engine import GAMES
from beacon_engine.games.beacon_road.rules import consequences
from beacon_saves import places
from beacon_saves.encounters.starting import start_example
from beacon_tui.__main__ import COMMAND_NAMES
from beacon_tui.cli import main
from tests.support import BEACON, beacon, shown, small_memory


@pytest.fixture
def fight():
    beacon("new", "fight", "--seed", 1)
    beacon("do", "fight", "add Vex pc hp=30", "add [/]Orc *boss* hp=20 defense=10", "start")
    return "fight"


def test_new_never_overwrites(fight):
    result = beacon("new", fight)
    assert (result.exit_code, len(shown(fight)["combatants"])) == (2, 2)
    assert "already there" in result.stderr


def test_a_missing_encounter_gets_the_likely_name(fight):
    for command in ("show", "log", "watch", "forecast", "do", "open"):
        result = beacon(command, "fihgt")
        assert (result.exit_code, result.stderr) == (
            2,
            "There is no encounter fihgt. Did you mean `fight`?\n",
        )


def test_do_reads_standard_input_and_stops_at_the_first_refusal(fight):
    result = beacon(
        "do", fight, stdin="\ufeffdamage vex 3\r\n\n# a comment\ndamage nobody 1\ndamage vex 3\n"
    )
    assert (result.exit_code, result.stdout) == (2, "  4 Vex takes 3 damage: 30 → 27.\n")
    assert result.stderr.startswith("damage nobody 1: There is no combatant")
    assert shown(fight)["combatants"][0]["stats"]["hp"] == 27


def test_the_json_has_the_promised_keys(fight):
    beacon("do", fight, "next", "give vex exposed iron from=orc rounds=2", "attack vex 9n1")
    state = shown(fight)
    assert list(state) == [
        *("version", "game", "title", "step", "started", "round", "phase", "active"),
        *("acting", "triggers", "offers", "brief"),
        *("question", "outcome", "total", "warnings", "clocks", "combatants"),
    ]
    assert (state["outcome"], state["total"], state["active"]) == ("hit", 9, "[/]Orc *boss*")
    assert state["combatants"][0]["effects"] == [
        {
            "name": "exposed",
            "kind": "wound",
            "level": 1,
            "detail": "iron",
            "source": "[/]Orc *boss*",
            "ends": "[/]Orc *boss*'s turn in round 3",
        }
    ]


def test_show_prints_names_as_typed(fight):
    assert "[/]Orc *boss*" in beacon("show", fight).stdout


def test_the_recap_goes_by_round_and_keeps_names_as_text(fight):
    beacon(
        "do", fight, "next", "next", "attack orc 20 4 crit_damage=2", "next", "note # <b>a|b</b>"
    )
    recap = beacon("log", fight).stdout
    assert [line for line in recap.splitlines() if line.startswith("#")] == [
        *("# fight", "## Before the fight", "## Round 1", "## Round 2", "## Summary")
    ]
    assert "| Vex | 6 | 0 | 1 | up, 30/30 HP, 0 stress |" in recap
    assert r"| \[/\]Orc \*boss\* | 0 | 6 | 0 | up |" in recap
    assert r"- \# \<b\>a\|b\</b\>" in recap


def test_roll_and_odds():
    assert beacon("roll", "2d1", "+3").stdout == "2d1[1 1] + 3 = 5\n"
    odds = json.loads(beacon("odds", "D20", "--vs", 6, "--json").stdout)
    assert odds == pytest.approx({"mean": 10.5, "success": 0.75, "critical": 0.25, "botch": 0.05})
    assert json.loads(beacon("odds", "d6", "--json").stdout)["success"] is None
    assert "▸" in beacon("roll", "2d").stderr


@pytest.mark.parametrize("game", GAMES)
def test_a_forecast_repeats_with_its_seed_and_changes_nothing(game):
    path = start_example(game)
    data = path.read_bytes()
    first, again = (
        beacon("forecast", path, "--fights", 40, "--seed", 3, "--json").stdout for _ in "12"
    )
    assert (first, path.read_bytes()) == (again, data)
    assert list(json.loads(first))[:5] == ["fights", "party_wins", "pc_down", "pc_dead", "rounds"]
    assert json.loads(first)["fights"] == 40


def test_a_forecast_needs_two_sides():
    beacon("new", "empty")
    assert "two sides" in beacon("forecast", "empty").stderr


def test_where_follows_beacon_home(home):
    assert all(str(home) in line for line in beacon("where").stdout.splitlines())


@pytest.mark.parametrize("command", main.commands)
def test_every_command_has_help_and_a_version(command):
    assert len(beacon(command, "--help").stdout.splitlines()) > 4
    assert beacon(command, "--version").stdout.startswith("beacon, version")


def test_the_shell_completes_saved_encounters(fight, monkeypatch):
    assert "_BEACON_COMPLETE" in beacon("completion", "zsh").stdout
    for name, value in {
        "_BEACON_COMPLETE": "bash_complete",
        "COMP_WORDS": "beacon show fi",
        "COMP_CWORD": "2",
    }.items():
        monkeypatch.setenv(name, value)
    assert subprocess.check_output(BEACON, text=True).split() == ["plain,fight"]


def test_the_plain_commands_never_import_textual(fight):
    script = (
        "import sys; from beacon_tui.cli import main\n"
        "for words in 'new b', 'do fight next', 'show fight', 'show "
        "fight --json', 'where', 'log fight':\n"
        "    main(words.split(), standalone_mode=False)\n"
        "print('textual' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split()[-1] == b"False"


def test_an_unexpected_error_changes_nothing_and_is_logged(fight, monkeypatch):
    monkeypatch.setattr(consequences, "split", lambda *arguments: 1 / 0)
    result = beacon("do", fight, "damage vex 3")
    assert (result.exit_code, "Traceback" in result.stderr, shown(fight)["step"]) == (1, False, 3)
    assert "ZeroDivisionError" in places.error_log().read_text()


@pytest.mark.parametrize(
    "line",
    [
        "add Imp x999999999999 hp=1",
        "damage vex1-99999999999 1",
        "roll 999999999d6",
        "roll d1!",
        "roll " + "(" * 900,
        "x" * 10**7,
    ],
    ids=range(6),
)
def test_a_limit_refuses_under_a_memory_cap(fight, line):
    result = small_memory("do", fight, stdin=line)
    assert result.returncode == 2
    assert "limit" in result.stderr or "for ever" in result.stderr


def test_do_reads_a_utf_16_script(fight):
    result = beacon("do", fight, stdin="add Imp hp=3\r\nadd 火鬼 hp=4\r\n".encode("utf-16"))
    assert result.exit_code == 0
    assert [who["name"] for who in shown(fight)["combatants"]][2:] == ["Imp", "火鬼"]


def test_no_command_is_taken_for_a_file():
    assert sorted(COMMAND_NAMES) == sorted(main.commands)
