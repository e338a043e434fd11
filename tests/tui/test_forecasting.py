"""Forecasts in other processes."""

import json

import pytest

from beacon_engine.forecast.fights import play_fights
from beacon_tui.forecasting import BATCH, Forecaster
from tests.support import Fight, beacon

HERO = 'add Hero pc hp=10 defense=11 attack="Hit, d20, iron, 5"'
FOE = 'add Foe hp=1 defense=0 attack="Hit, d20, iron, 10"'


@pytest.mark.parametrize("cores", [1, 3])
def test_it_stops_at_the_first_sure_batch_on_any_number_of_cores(cores, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    history = Fight("beacon-road", HERO + " armor=1", FOE).history
    run = Forecaster(history, seed=5, style="plain", until_sure=True)
    while not run.done:
        run.collect(wait=1)

    def first(fights):
        return play_fights(history.game, history.encounter, 5, range(fights))

    sure = next(n for n in range(BATCH, 1000, BATCH) if first(n).is_sure)
    assert sure > BATCH
    assert run.forecast == first(sure)


def test_the_command_plays_sensibly_unless_told_otherwise():
    beacon("new", "duel")
    beacon("do", "duel", HERO, FOE)

    def forecast(*words):
        return beacon("forecast", "duel", "--fights", 10, *words).stdout

    assert json.loads(forecast("--json"))["tactics"] == "sensible"
    assert json.loads(forecast("--json", "--tactics", "plain"))["tactics"] == "plain"
    assert "ruthless" in forecast().lower()
    assert "ruthless" not in forecast("--tactics", "plain").lower()
    beacon("do", "duel", "damage Foe 5")
    assert forecast() == "No foe is left to fight. Bring one in with `add`.\n"
    assert json.loads(forecast("--json"))["party_wins"] == 1
