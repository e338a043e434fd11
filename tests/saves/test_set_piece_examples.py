"""The set pieces that ship with each game, and one that was played and stored."""

import json
from pathlib import Path

import pytest

from beacon_engine import GAMES
from beacon_engine.forecast.fights import play_fights
from beacon_saves.encounters.starting import has_set_piece, start_example
from tests.support import Fight, beacon, shown

FROZEN = Path(__file__).parents[1] / "frozen" / "set-piece-1.beacon"


@pytest.mark.parametrize("game", GAMES)
def test_each_is_kept_beside_the_plain_example(game):
    path = start_example(game, set_piece=True)
    assert (has_set_piece(game), has_set_piece("chess")) == (True, False)
    assert path != start_example(game)
    state = shown(path)
    assert state["brief"]
    assert state["clocks"]
    assert sum(who["pc"] for who in state["combatants"]) == 4
    assert any(who["state"] == "waiting" for who in state["combatants"])
    assert beacon("sheet", path).exit_code == 0


@pytest.mark.parametrize("game", GAMES)
def test_every_trigger_fires_and_runs_with_no_warning(game):
    fight = Fight.example(game, set_piece=True).do("option dice=auto", "start")
    everyone = fight.state["combatants"]
    boss = next(who["name"] for who in everyone if not who["pc"] and who["notes"])
    clock = fight.state["clocks"][0]
    fight.do(f"clock {clock['name']} +{clock['segments'] - clock['filled']}")
    while fight[boss]["state"] == "up":
        while fight.state["offers"]:
            assert fight.do("accept").warnings == ""
        fight.do(f'damage "{boss}" 7 save=1' if game == "aspects" else f'damage "{boss}" 7')
    while fight.state["offers"]:
        assert fight.do("accept").warnings == ""
    assert [each["event"] for each in fight.state["triggers"]] == ["round=each"]


@pytest.mark.parametrize("game", GAMES)
def test_the_forecast_plays_each_and_the_party_can_win(game):
    history = Fight.example(game, set_piece=True).history
    forecast = play_fights(history.game, history.encounter, 1, range(8))
    assert (forecast.unfinished, forecast.party_wins >= 3) == (0, True)


def named(state, name):
    return next(who for who in state["combatants"] if who["name"] == name)


@pytest.fixture
def frozen(tmp_path):
    (tmp_path / FROZEN.name).write_bytes(FROZEN.read_bytes())
    return tmp_path / FROZEN.name


def test_a_stored_set_piece_keeps_its_secrets_and_plays_on(frozen):
    seen = json.dumps(shown(frozen, "--players"))
    assert not [word for word in ("Alarm", "hexed", "Spy", "Hound", "slag") if word in seen]
    assert beacon("do", frozen, "accept", "arrive gutter*", "next ash1").exit_code == 0
    state = shown(frozen)
    assert "hastened" in [effect["name"] for effect in named(state, "Bellwright")["effects"]]
    assert named(state, "Gutter Hound 2")["state"] == "up"
    assert state["acting"] == ["Ash Imp 1", "Ash Imp 2", "Ash Imp 3"]


def test_a_stored_set_piece_is_amended_with_its_triggers_and_undone(frozen):
    before = shown(frozen)
    assert beacon("do", frozen, "amend 10 roll=15,2,3").exit_code == 0
    state = shown(frozen)
    assert named(state, "Mira")["stats"]["hp"] == 22
    assert [clock["filled"] for clock in state["clocks"]] == [1, 0]
    assert len(state["offers"]) == 1
    assert beacon("do", frozen, "amend 13 damage=2").exit_code == 0
    assert shown(frozen)["offers"] == []
    beacon("do", frozen, "undo 2")
    assert shown(frozen) == before
