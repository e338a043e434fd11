"""A campaign's prepared fights, opened and rated in another process, so that keys stay quick.

Run as a module, this is that process: a job on standard input, counts on standard output.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from attrs import Factory, define

from beacon_engine.forecast.fights import play_fights
from beacon_engine.forecast.results import Forecast
from beacon_engine.history.history import History
from beacon_engine.model.data import Data, from_data, to_data
from beacon_engine.model.errors import Refusal
from beacon_saves.campaigns.entries import Fight
from beacon_saves.errors import report
from beacon_saves.opening import open_live

from .forecasting import BATCH, USUAL_FIGHTS
from .worker import Worker, give_way


@define
class Rating:
    forecast: Forecast = Factory(Forecast)
    why_not: str = ""

    @property
    def is_settled(self) -> bool:
        return bool(self.why_not) or self.forecast.is_sure or self.forecast.fights >= USUAL_FIGHTS


class FightRatings:
    """Each is kept until its fight's file changes. Make a new one when the party does."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, float], Rating] = {}
        self._worker: Worker | None = None
        self._arrived: SimpleQueue[str] = SimpleQueue()
        self._working_on: list[Rating] = []

    def of(self, fight: Fight) -> Rating:
        return self._known.setdefault((fight.id, fight.used), Rating())

    def poll(self, wanted: Sequence[Fight]) -> bool:
        """Take in what has arrived, and work on these alone. Returns whether more is to come."""
        self._collect()
        left = [fight for fight in wanted if not self.of(fight).is_settled]
        in_hand = {id(rating) for rating in self._working_on if not rating.is_settled}
        if in_hand != {id(self.of(fight)) for fight in left} or not left:
            self.stop()
            self._working_on = [self.of(fight) for fight in left]
            job = [(str(fight.path), to_data(self.of(fight).forecast)) for fight in left]
            self._arrived = SimpleQueue()
            self._worker = Worker(__name__).give(job, self._arrived.put) if job else None
        return bool(left)

    def _collect(self) -> None:
        while self._worker and not self._arrived.empty():
            if (line := self._arrived.get()).endswith("\n"):
                place, counts, why_not = json.loads(line)
                rating = self._working_on[place]
                rating.forecast.add(from_data(counts, Forecast))
                rating.why_not = why_not
                continue
            for rating in self._working_on:
                if not rating.is_settled:
                    rating.why_not = "The forecast stopped early."

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()
        self._worker, self._working_on = None, []


def _opened(path: str) -> History[object]:
    history = open_live(Path(path)).history
    table = history.table()
    sides = {who.side for who in table.everyone if table.rules.fights_on(who)}
    if "party" not in sides:
        raise Refusal("Nobody of the party can fight in it.")
    if not any(who.side == "foes" for who in table.combatants.values()):
        raise Refusal("It has no foes yet.")
    return history


def _batches(path: str, so_far: Forecast) -> Iterator[tuple[Data, str]]:
    """The same fights as its own forecast plays, until the rating is sure."""
    try:
        history = _opened(path)
        game, encounter = history.game, history.encounter
        for start in range(so_far.fights, USUAL_FIGHTS, BATCH):
            numbers = range(start, start + BATCH)
            batch = play_fights(game, encounter, encounter.seed, numbers, "sensible")
            yield to_data(batch), ""
            so_far.add(batch)
            if so_far.is_sure:
                return
    except Refusal as refusal:
        yield to_data(Forecast()), str(refusal)
    except Exception as error:
        yield to_data(Forecast()), report(error, "rating a fight")


def _work() -> None:
    """Each fight has a batch in turn, so that all have a rough rating soon."""
    give_way()
    job = json.load(sys.stdin.buffer)
    fights = [_batches(path, from_data(so_far, Forecast)) for path, so_far in job]
    for _ in range(0, USUAL_FIGHTS, BATCH):
        for place, batches in enumerate(fights):
            if batch := next(batches, None):
                print(json.dumps([place, *batch]), flush=True)  # ends it, if nobody listens


if __name__ == "__main__":
    with suppress(BrokenPipeError, json.JSONDecodeError):  # cancelled
        _work()
