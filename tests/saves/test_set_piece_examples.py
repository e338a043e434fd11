"""The set pieces that ship with each game, and one that was played and stored."""

import pytest

from beacon_engine import GAMES
from beacon_engine.forecast.fights import play_fights
from beacon_saves.encounters.starting import start_example
from tests.support import Fight, beacon, shown


@pytest.mark.parametrize("game", GAMES)
def test_each_is_kept_beside_the_plain_example(game):
    path = start_example(game, set_piece=True)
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
