"""The forecast's screen."""

from functools import partial

from textual.widgets import ProgressBar

from beacon_tui.forecasting import Forecaster
from beacon_tui.screens import forecast
from tests.tui.driver import demo


def test_the_bar_and_its_timers_go_when_it_is_done(monkeypatch):
    monkeypatch.setattr(forecast, "Forecaster", partial(Forecaster, fights=25))
    with demo() as gm:
        gm.press("F")
        assert "from 25 fights" in gm.wait_for("esc back")
        assert not gm.screen.query(ProgressBar)
        assert not [timer for timer in gm.screen._timers if timer.name == "poll" and timer._task]
        assert "Initiative" in gm.press("<escape>")


def test_escape_cancels_the_processes(monkeypatch):
    monkeypatch.setattr(forecast, "Forecaster", partial(Forecaster, fights=10**6))
    with demo() as gm:
        gm.press("F")
        assert "Fighting" in gm.wait_for("Party wins")
        gm.wait_for("esc cancel")
        run = gm.screen.run
        assert "Initiative" in gm.press("<escape>")
        assert run._workers
        assert all(worker.process.wait(30) != 0 for worker in run._workers)
