"""Forecasts in other processes, one a core, so that keys stay quick.

Run as a module, this is one such process: a job on standard input, counts on standard output.
"""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from beacon_engine.forecast.fights import check_sides, play_fights
from beacon_engine.forecast.nights import Night, check_night, play_nights
from beacon_engine.forecast.results import Forecast
from beacon_engine.games import load_game
from beacon_engine.history.history import History
from beacon_engine.history.stored_state import store_state
from beacon_engine.history.timeline import Timeline
from beacon_engine.model.data import Data, from_data, to_data
from beacon_engine.model.errors import Refusal
from beacon_engine.rules.protocols import Style

from .forks import Fork, can_fork, fork_all
from .worker import Worker, give_way

if TYPE_CHECKING:
    from beacon_engine.forecast.samples import Kind, Sample

USUAL_FIGHTS = 1_000
BATCH = 25
_LOAD = "--load"


def _workers_for(fights: int) -> int:
    return min(os.cpu_count() or 1, (fights + BATCH - 1) // BATCH)


def stand_by(game: str, fights: int) -> list[Worker]:
    """Workers that load a game now, for a forecast of so many fights that is yet to come."""
    return [Worker(__name__, _LOAD, game) for _ in range(_workers_for(fights))]


class Forecaster:
    """One forecast under way. `forecast` sharpens with each `collect`.

    With `then`, it is of a whole night: `forecast` counts nights, and `night` has each fight.
    """

    def __init__(
        self,
        history: History[object],
        fights: int = USUAL_FIGHTS,
        seed: int | None = None,
        style: Style = "sensible",
        until_sure: bool = False,
        then: Sequence[History[object]] = (),
        may_fork: bool = False,
        waiting: Sequence[Worker] = (),
    ) -> None:
        self.game, self.encounter = history.game, history.encounter
        self.encounters = [self.encounter, *(each.encounter for each in then)]
        if then:
            check_night(self.encounters)
        check_sides(history.table())
        self.fights, self.forecast = fights, Forecast()
        each_fight = [Forecast() for _ in self.encounters] if then else []
        self.night = Night(self.forecast, each_fight)
        self.seed = self.encounter.seed if seed is None else seed
        self.style, self._until_sure = style, until_sure
        self._arrived: SimpleQueue[str] = SimpleQueue()
        self._early: dict[int, Night] = {}  # batches that came before their turn, by first fight
        self._cancelled = False
        self._running = count = _workers_for(fights)
        job = {
            "states": [store_state(self.game, each) for each in self.encounters],
            "fights": fights,
            "stride": count,
            "seed": self.seed,
            "style": style,
        }
        jobs, arrived = [job | {"first": first} for first in range(count)], self._arrived.put
        self._workers: Sequence[Worker | Fork] = (
            fork_all(__name__, jobs, arrived)
            if may_fork and can_fork()
            else [
                worker.give(each, arrived)
                for worker, each in zip(
                    waiting or stand_by(self.game.name, fights), jobs, strict=True
                )
            ]
        )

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
                if line.endswith("\n"):
                    self._take(*json.loads(line))
                elif not line:
                    self._running -= 1
        if fresh and not self._running and self.forecast.fights < self.fights:
            raise Refusal("The forecast stopped early. `beacon where` names the error log.")
        return fresh

    def _take(self, first: int, counts: Data) -> None:
        """Batches count in order, so that it stops at the same fight on any number of cores."""
        self._early[first] = from_data(counts, Night)
        while batch := self._early.pop(self.forecast.fights, None):
            self.night.add(batch)
            if self._until_sure and self.forecast.is_sure:
                self.cancel()
                return

    def sample(self, kind: "Kind") -> "Sample":
        """A typical or a bad fight or night of those so far, to read."""
        from beacon_engine.forecast.samples import sample_of

        return sample_of(self.game, self.encounters, self.seed, self.style, self.forecast, kind)

    def cancel(self) -> None:
        self._cancelled = True
        for worker in self._workers:
            worker.cancel()


def _work() -> None:
    if sys.argv[-2:-1] == [_LOAD]:
        load_game(sys.argv[-1]).rules.rulebook.of({})
    give_way()
    job = json.load(sys.stdin.buffer)
    game, seed, style = load_game(job["states"][0]["game"]), job["seed"], job["style"]
    encounters = [Timeline(game, state).encounter for state in job["states"]]
    for first in range(job["first"] * BATCH, job["fights"], job["stride"] * BATCH):
        numbers = range(first, min(first + BATCH, job["fights"]))
        if len(encounters) > 1:
            counts = play_nights(game, encounters, seed, numbers, style)
        else:
            counts = Night(play_fights(game, encounters[0], seed, numbers, style))
        print(json.dumps([first, to_data(counts)]), flush=True)  # ends it, if nobody listens


if __name__ == "__main__":
    try:
        _work()
    except (BrokenPipeError, json.JSONDecodeError):  # cancelled
        pass
    except Exception as error:
        from beacon_saves.errors import report

        report(error, "forecast")
