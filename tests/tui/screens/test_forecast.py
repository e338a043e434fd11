"""The forecast's screen."""

import pytest
from textual.widgets import ProgressBar

from beacon_engine import GAMES
from beacon_engine.dice.odds import percent
from beacon_engine.forecast.fights import play_fights
from beacon_tui.forecasting import Forecaster
from beacon_tui.screens.campaign import CampaignScreen
from beacon_tui.screens.forecast import sharpening
from tests.campaign_support import do, fight, path_of
from tests.support import beacon
from tests.tui.driver import Gm, demo, playing


@pytest.fixture
def few(monkeypatch):
    monkeypatch.setattr(sharpening.SharpeningScreen, "FIGHTS", 25)


def forecast_of(gm, key="F"):
    gm.press(key)
    return gm.wait_for("esc back")


def row(text, start):
    return next(each for each in text.split("\n") if each.startswith(f"│ {start}"))


def encounter(*lines):
    beacon("new", "duel")
    if lines:
        do("duel", *lines)
    return path_of("duel")


def campaign():
    return Gm(lambda settings: CampaignScreen(path_of("camp"), settings))


def test_the_bar_and_its_timers_go_when_it_is_done(few):
    with demo() as gm:
        gm.press("F")
        assert "from 25 fights" in gm.wait_for("esc back")
        assert not gm.screen.query(ProgressBar)
        assert not [timer for timer in gm.screen._timers if timer.name == "poll" and timer._task]
        assert "Initiative" in gm.press("<escape>")


def test_escape_cancels_the_processes(monkeypatch):
    monkeypatch.setattr(sharpening.SharpeningScreen, "FIGHTS", 10**6)
    with demo() as gm:
        gm.press("F")
        gm.wait_for("Most at risk")
        assert gm.screen.query(ProgressBar)
        gm.wait_for("esc cancel")
        workers = [worker for run in gm.screen.runs.values() for worker in run._workers]
        assert "Initiative" in gm.press("<escape>")
        assert workers
        assert all(worker.process.wait(30) != 0 for worker in workers)


@pytest.mark.parametrize("game", GAMES)
def test_the_essentials_are_in_sight_on_a_small_screen_in_ascii(few, game):
    with demo(game, ascii=True) as gm:
        text = forecast_of(gm)
        for words in ("Rating", "ruthless", "Most at risk", "What deals the damage"):
            assert words in text
        for words in ("Cost to the party", "Length", "How sensible tactics play", "b bad fight"):
            assert words in text


def test_each_style_has_its_own_figures_and_t_goes_round_them(few):
    with demo() as gm:
        history = gm.session.history
        forecast_of(gm)
        assert "How ruthless tactics play" in gm.press("t")
        assert list(gm.screen.runs) == ["sensible", "ruthless"]
        text = forecast_of(gm, "t")
        assert "with plain tactics" in row(text, "Rating")
        played = [
            play_fights(history.game, history.encounter, history.encounter.seed, range(25), style)
            for style in ("plain", "sensible", "ruthless")
        ]
        figures = [word for word in row(text, "A PC goes down").split() if word.endswith("%")]
        assert figures == [percent(each.share(each.pc_down)) for each in played]
        assert f"{played[0].rounds:.1f} rounds" in text
        assert "› sensible" in gm.press("t")


def test_a_typical_and_a_bad_fight_are_a_key_away_and_change_nothing(few):
    with demo() as gm:
        before = gm.state
        forecast_of(gm)
        forecast = gm.screen.run.forecast
        assert "A typical fight · sensible tactics" in gm.press("l")
        assert gm.screen.sample.number == forecast.typical
        assert gm.screen.sample.outcome in gm.text
        assert "A bad fight" in gm.press(" b")
        assert gm.screen.sample.number == forecast.bad
        assert gm.screen.sample.outcome in gm.text
        assert "A bad fight · ruthless tactics" in gm.press("<escape>tb")
        gm.press("<escape><escape>")
        assert gm.state == before


def test_a_log_asked_for_too_soon_says_so(few, monkeypatch):
    monkeypatch.setattr(Forecaster, "collect", lambda self: False)
    with demo() as gm:
        assert "No fight has been played yet" in gm.press("Fl")


@pytest.mark.parametrize(
    ("lines", "answer"),
    [(["add Gutter Hound"], "Bring in a PC"), (["add Ready Warrior"], "Bring in a foe")],
)
def test_a_missing_side_gets_a_plain_answer(lines, answer):
    with playing(encounter(*lines)) as gm:
        assert answer in gm.press("F")


def test_a_fight_that_cannot_end_gets_a_plain_answer(monkeypatch):
    monkeypatch.setattr(sharpening.SharpeningScreen, "FIGHTS", 2)
    with playing(encounter("add Ann pc hp=9999", "add Wall hp=9999")) as gm:
        text = forecast_of(gm)
        assert "This fight has no way to end" in text
        assert "Party wins" not in text


def test_the_rating_in_prep_stops_once_it_is_sure():
    with playing(encounter("add Ready Warrior x3", "add Rat hp=1"), forecast=True) as gm:
        gm.wait_for("Forecast: easy ·")
        forecast = gm.screen._rating._forecaster.forecast
        assert forecast.is_sure
        assert forecast.fights < 200


def test_a_whole_night_shows_where_the_party_runs_dry(few):
    beacon("campaign", "camp")
    do("camp", "add Ready Warrior")
    with campaign() as gm:
        assert "no fight" in gm.press("P").lower()
    for name, foes in (("rats", "Rat hp=1"), ("lair", "Magma Fiend x4"), ("way-home", "Rat hp=1")):
        beacon("new", name, "--campaign", "camp")
        do(name, f"add {foes}")
    beacon("new", "blank", "--campaign", "camp")
    with campaign() as gm:
        assert "P night" in gm.text
        text = forecast_of(gm, "P")
        assert "3 fights in a row" in text
        assert "blank" in row(text, "!")
        assert row(text, "rats").split()[2:4] == ["easy", "100%"]
        assert row(text, "lair").split()[2:4] == ["hopeless", "0%"]
        assert "never reached" in row(text, "way-home")
        assert "lair takes HP" in text
        assert "l typical night" in text
        text = gm.press("l")
        assert "A typical night · sensible tactics" in text
        assert "The night ends in fight 2 of 3, lair." in text
        assert "The party wins" in row(text, "1 rats")
        assert "The party loses" in row(text, "2 lair")
        assert "Only 1 night in 20" in gm.press("b")
        assert gm.screen.sample.number == gm.screen.run.forecast.bad


def test_a_night_of_one_fight_is_that_fight(few):
    beacon("campaign", "camp")
    do("camp", "add Ready Warrior")
    fight("docks")
    with campaign() as gm:
        text = forecast_of(gm, "P")
        assert gm.screen.run.forecast.rating in row(text, "docks")


def test_workers_wait_for_the_next_change_until_the_fight_starts():
    with playing(encounter("add Ready Warrior x3", "add Rat hp=1"), forecast=True) as gm:
        gm.wait_for("Forecast: easy ·")
        first = list(gm.screen._rating._waiting)
        gm.do("add Mouse hp=1")
        gm.wait_for("Forecast: easy ·")
        assert first
        assert gm.screen._rating._forecaster._workers == first
        second = list(gm.screen._rating._waiting)
        gm.do("start")
        assert not gm.screen._rating._waiting
        assert all(worker.process.wait(30) is not None for worker in second if worker.process)
