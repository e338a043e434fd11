"""The search for a roster, in other processes, so that keys stay quick.

Run as a module, this is the one that searches: a job on standard input, and its progress and
answer on standard output. It shares each run of fights out among itself and a hand for each
further core. A hand ends with its input, so none outlives the search.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue

from beacon_engine.forecast.balancing.proposals import Answer
from beacon_engine.forecast.balancing.search import Search
from beacon_engine.forecast.fights import play_fights
from beacon_engine.forecast.results import Forecast
from beacon_engine.game import Game
from beacon_engine.games import load_game
from beacon_engine.history.history import History
from beacon_engine.history.stored_state import store_state
from beacon_engine.history.timeline import Timeline
from beacon_engine.model.data import from_data, to_data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Encounter
from beacon_saves.library.library import Library

from .worker import Worker, give_way

_MODULE, _HAND = "beacon_tui.balancing", "hand"
_MOST_CORES = 8  # the shortest run of fights has little more to share out


class Balancer:
    """One search under way. `progress` runs from 0 to 1, and then there is an `answer`."""

    def __init__(
        self,
        history: History[object],
        rating: str,
        draw_on: Sequence[str] = (),
        seed: int | None = None,
        cores: int | None = None,
    ) -> None:
        self.progress, self.done = 0.0, False
        self.answer: Answer | None = None
        self._arrived: SimpleQueue[str] = SimpleQueue()
        job = {
            "state": store_state(history.game, history.encounter),
            "rating": rating,
            "draw_on": list(draw_on),
            "seed": history.encounter.seed if seed is None else seed,
            "cores": cores or min(os.cpu_count() or 1, _MOST_CORES),
        }
        self._worker = Worker(_MODULE).give(job, self._arrived.put)

    def collect(self, wait: float = 0) -> None:
        """Take in what has arrived. Raises `Refusal` for a name that cannot be drawn on."""
        with suppress(Empty):
            while not self.done:
                news, wait = json.loads(self._arrived.get(timeout=wait) or "{}"), 0
                self.done = "progress" not in news
                self.progress = max(self.progress, news.get("progress", 1.0))
                if "answer" in news:
                    self.answer = from_data(news["answer"], Answer)
                elif self.done:
                    stopped = "The search stopped early. `beacon where` names the error log."
                    raise Refusal(news.get("refusal", stopped))

    def cancel(self) -> None:
        self.done = True
        self._worker.cancel()


def _say(news: object) -> None:
    print(json.dumps(news), flush=True)  # fails, and so ends, if nobody listens


def _play(game: Game[object], encounter: Encounter[object], seed: int, mine: range) -> Forecast:
    return play_fights(game, encounter, seed, mine, "sensible")


def _search() -> None:
    give_way()
    job = json.load(sys.stdin.buffer)
    with ExitStack() as stack:
        command, pipe = [sys.executable, "-P", "-m", _MODULE, _HAND], subprocess.PIPE
        hands = [
            stack.enter_context(subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True))
            for _ in range(job["cores"] - 1)
        ]
        game = load_game(job["state"]["game"])
        history = History(game, job["state"])
        history.shelf = Library(game)

        def share_out(encounter: Encounter[object], numbers: range) -> Forecast:
            mine, *theirs = (numbers[first :: job["cores"]] for first in range(job["cores"]))
            state = store_state(game, encounter)
            for hand, share in zip(hands, theirs, strict=True):
                request = [state, job["seed"], share.start, share.stop, share.step]
                print(json.dumps(request), file=hand.stdin, flush=True)
            forecast = _play(game, encounter, job["seed"], mine)
            for hand in hands:
                assert hand.stdout
                forecast.add(from_data(json.loads(hand.stdout.readline()), Forecast))
            return forecast

        try:
            search = Search(
                history,
                job["rating"],
                job["draw_on"],
                share_out,
                lambda done: _say({"progress": done}),
            )
            _say({"answer": to_data(search.run())})
        except Refusal as refusal:
            _say({"refusal": str(refusal)})


def _lend_a_hand() -> None:
    for line in sys.stdin:
        state, seed, *share = json.loads(line)
        game = load_game(state["game"])
        _say(to_data(_play(game, Timeline(game, state).encounter, seed, range(*share))))


if __name__ == "__main__":
    try:
        _lend_a_hand() if sys.argv[-1] == _HAND else _search()
    except (BrokenPipeError, json.JSONDecodeError):  # cancelled
        pass
    except Exception as error:
        from beacon_saves.errors import report

        report(error, "balance")
