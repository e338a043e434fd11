"""Forecasts in other processes, one a core, so that keys stay quick.

Run as a module, this is one such process: a job on standard input, counts on standard output.
"""

import json
import os
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue

from beacon_engine.forecast.fights import check_sides, play_fights
from beacon_engine.forecast.results import Forecast
from beacon_engine.games import load_game
from beacon_engine.history.history import History
from beacon_engine.history.stored_state import store_state
from beacon_engine.history.timeline import Timeline
from beacon_engine.model.data import Data, from_data, to_data
from beacon_engine.model.errors import Refusal
from beacon_engine.rules.protocols import Style

from .worker import Worker, give_way

USUAL_FIGHTS = 1_000
_BATCH = 25


class Forecaster:
    """One forecast under way. `forecast` sharpens with each `collect`."""

    def __init__(
        self,
        history: History[object],
        fights: int = USUAL_FIGHTS,
        seed: int | None = None,
        style: Style = "sensible",
        until_sure: bool = False,
    ) -> None:
        check_sides(history.table())
        self.encounter, self.fights, self.forecast = history.encounter, fights, Forecast()
        self.seed = self.encounter.seed if seed is None else seed
        self.style, self._until_sure = style, until_sure
        self._arrived: SimpleQueue[str] = SimpleQueue()
        self._early: dict[int, Forecast] = {}  # batches that came before their turn, by first fight
        self._cancelled = False
        self._running = count = min(os.cpu_count() or 1, (fights + _BATCH - 1) // _BATCH)
        job = {
            "state": store_state(history.game, self.encounter),
            "fights": fights,
            "stride": count,
            "seed": self.seed,
            "style": style,
        }
        self._workers = [
            Worker(__name__, job | {"first": first}, self._arrived.put) for first in range(count)
        ]

    @property
    def done(self) -> bool:
        return self._cancelled or not self._running

    def collect(self, wait: float = 0) -> bool:
        """Take in what has arrived, and say whether anything had."""
        fresh = False
        with suppress(Empty):
            while not self.done:
                line = self._arrived.get(timeout=0 if fresh else wait)
                fresh = True
                if line:
                    self._take(*json.loads(line))
                else:
                    self._running -= 1
        if fresh and not self._running and self.forecast.fights < self.fights:
            raise Refusal("The forecast stopped early. `beacon where` names the error log.")
        return fresh

    def _take(self, first: int, counts: Data) -> None:
        """Batches count in order, so that it stops at the same fight on any number of cores."""
        self._early[first] = from_data(counts, Forecast)
        while batch := self._early.pop(self.forecast.fights, None):
            self.forecast.add(batch)
            if self._until_sure and self.forecast.is_sure:
                self.cancel()
                return

    def cancel(self) -> None:
        self._cancelled = True
        for worker in self._workers:
            worker.cancel()


def _work() -> None:
    give_way()
    job = json.load(sys.stdin.buffer)
    game = load_game(job["state"]["game"])
    encounter = Timeline(game, job["state"]).encounter
    for first in range(job["first"] * _BATCH, job["fights"], job["stride"] * _BATCH):
        numbers = range(first, min(first + _BATCH, job["fights"]))
        forecast = play_fights(game, encounter, job["seed"], numbers, job["style"])
        print(json.dumps([first, to_data(forecast)]), flush=True)  # ends it, if nobody listens


if __name__ == "__main__":
    try:
        _work()
    except (BrokenPipeError, json.JSONDecodeError):  # cancelled
        pass
    except Exception as error:
        from beacon_saves.errors import report

        report(error, "forecast")
