"""The forecast's screen."""

from functools import partial

from textual.widgets import ProgressBar

from beacon_tui.forecasting import Forecaster
from beacon_tui.screens.forecast import sharpening
from tests.tui.driver import demo


def test_the_bar_and_its_timers_go_when_it_is_done(monkeypatch):
    monkeypatch.setattr(sharpening, "Forecaster", partial(Forecaster, fights=25))
    with demo() as gm:
        gm.press("F")
        assert "from 25 fights" in gm.wait_for("esc back")
        assert not gm.screen.query(ProgressBar)
        assert not [timer for timer in gm.screen._timers if timer.name == "poll" and timer._task]
        assert "Initiative" in gm.press("<escape>")


def test_escape_cancels_the_processes(monkeypatch):
    monkeypatch.setattr(sharpening, "Forecaster", partial(Forecaster, fights=10**6))
    with demo() as gm:
        gm.press("F")
        gm.wait_for("Most at risk")
        assert gm.screen.query(ProgressBar)
        gm.wait_for("esc cancel")
        workers = [worker for run in gm.screen.runs.values() for worker in run._workers]
        assert "Initiative" in gm.press("<escape>")
        assert workers
        assert all(worker.process.wait(30) != 0 for worker in workers)
