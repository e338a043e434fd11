"""The players' screen. What it keeps secret is tested with the engine's filter."""

import pytest

from beacon_engine.model.views import text_of
from beacon_engine.report.at_a_glance import moments
from beacon_engine.report.players import Players
from beacon_saves.encounters.starting import start_example
from beacon_tui.screens.watch import WatchScreen
from tests.support import Fight, beacon
from tests.tui.driver import Gm

ROSTER = ("add Vex pc hp=20", "add Imp hp=50 defense=10", "add Lurker secret hp=50 defense=10")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "fight.beacon"
    beacon("new", path)
    assert beacon("do", path, *ROSTER, "start").exit_code == 0
    return path


def test_it_follows_the_file_and_says_when_it_cannot(path):
    with Gm(lambda settings: WatchScreen(path)) as gm:
        assert "Declare phase" in gm.text
        beacon("do", path, "next Vex", "damage Vex 21")
        assert "Vex's turn" in gm.wait_for("Vex is DYING")
        beacon("do", path, "undo")
        assert "DYING" not in gm.wait_for("20/20")
        whole = path.read_bytes()
        path.write_text("junk")
        assert "20/20" in gm.wait_for("cannot be read")
        path.unlink()
        gm.wait_for("is missing")
        path.write_bytes(whole)
        beacon("do", path, "damage Vex 1")
        assert "The file" not in gm.wait_for("19/20")
        gm.press("q")
        assert not gm.running


def test_a_set_piece_marks_a_whole_group_and_gives_nothing_prepared_away():
    path = start_example("beacon-road", set_piece=True)
    lines = (
        "option dice=auto",
        "tag Vex cursed secret=yes",
        "clock Doom 6 secret=yes",
        "start",
        "damage Bellwright 40",
        "counter Bellwright Bellows 3",
        "next stoker1",
    )
    assert beacon("do", path, *lines).exit_code == 0
    with Gm(lambda settings: WatchScreen(path), (120, 60)) as gm:
        players = [gm.text, beacon("show", path, "--players").stdout]
    secrets = (
        "cursed (secret)",
        "Doom",
        "Bellows 3/3",
        "Gutter",
        "Pours",
        "pour.",
        "white-hot",
        "2d6",
    )
    for secret in secrets:
        assert secret in beacon("show", path).stdout
        assert all(secret.split()[0] not in text for text in players)
    for text in players:
        assert all(f"▶ Stoker {number}" in text for number in (1, 2, 3))
        assert "Stoker ×3 take their turn" in text
    assert "Still to go: Bellwright, Ash Imp ×3," in players[0]


def test_in_a_crowd_the_active_one_is_in_sight_and_the_rest_are_counted(path):
    beacon("do", path, "add Rat x30 hp=3", "next rat20")
    with Gm(lambda settings: WatchScreen(path), (64, 20)) as gm:
        assert "▶ Rat 20" in gm.text
        assert "↑ +20" in gm.text


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["damage Vex 21", "damage Imp 1"], "Vex is DYING"),
        (["damage Vex 21", "revive Vex scarred"], ""),
        (["damage Imp 99"], "Imp is DEAD"),
        (["attack Imp 21 8 crit_damage=6"], "CRITICAL on Imp"),
        (["attack Imp 21 8 crit_damage=6", "next Imp"], ""),
        (["clock Roof 2", "clock Roof +2"], "Roof is FULL"),
        (["attack Lurker 21 8 crit_damage=6", "damage Lurker 99"], ""),
        (["clock Lurkers 2", "clock Lurkers +2"], ""),
        (["add Rat x5 hp=1", "damage Vex 21", "damage rat* 9"], "Vex is DYING +3"),
    ],
)
def test_weighty_moments_are_public_and_last_a_turn(lines, said):
    history = Fight("beacon-road", *ROSTER, "start", "next Vex", *lines).history
    shown = text_of(moments(Players(history.table(), history.steps)))
    assert " ".join(shown.split()).endswith(said)
    assert bool(shown) == bool(said)


def test_a_finished_fight_is_said_to_be_over(path):
    beacon("do", path, "finish")
    with Gm(lambda settings: WatchScreen(path)) as gm:
        assert "· Fight over" in gm.text
        assert "The fight is over" in gm.text
