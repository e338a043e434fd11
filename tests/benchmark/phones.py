"""What eight seated phones cost the GM's key, and how soon they follow it."""

import subprocess
import sys
from contextlib import contextmanager
from itertools import pairwise
from math import inf
from pathlib import Path
from statistics import median

from beacon_saves.opening import open_live
from beacon_saves.shares import Seat, member_of, share_of
from beacon_tui.phones.seating import digest_of

from .fights import PARTY, fight_of
from .measuring import KEYS, app_on, in_turns

_PLAYERS = [sys.executable, Path(__file__).with_name("players.py")]


def _seat_the_party(path):
    """Returns the seats' keys."""
    with open_live(path, write=True) as live:
        pcs = [who for who in live.history.table().everyone if who.pc]
        share, keys = share_of(live), [f"seat-{number}" for number in range(len(pcs))]
        share.seats = [
            Seat(digest_of(key), member_of(live, who.id), who.name)
            for key, who in zip(keys, pcs, strict=True)
        ]
        share.save()
    return keys


@contextmanager
def _phones_at(path, seats):
    """Gives a list that, once they have gone, holds the time at which each state reached one."""
    share, arrivals = share_of(open_live(path)), []
    command = [*_PLAYERS, str(share.port), share.key, *seats]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as phones:
        try:
            assert [phones.stdout.readline() for _ in seats] == ["seated\n"] * len(seats)
            yield arrivals
        finally:
            phones.kill()
        arrivals += map(float, phones.stdout)


def phones(key):
    """The fights are alike. The lag is that of the last of the eight phones."""
    alone, shared = (fight_of(name, 12, *PARTY) for name in ("alone", "shared"))
    seats, sent = _seat_the_party(shared), []
    with app_on(alone) as without, app_on(shared, BEACON_PHONES_HOST="127.0.0.1") as app:

        def with_phones():
            took = key(app, " ")
            sent.append(app.sent)
            return took

        app.send("@")
        app.wait_for("http://127.0.0.1")
        app.send("\x1b")
        with _phones_at(shared, seats) as arrivals:
            app.wait_for("8 phones")
            keys = in_turns(KEYS, shared=with_phones, alone=lambda: key(without, " "))
    updates = [[t - at for t in arrivals if at <= t < then] for at, then in pairwise([*sent, inf])]
    assert median(map(len, updates)) == len(seats), "the phones did not follow the keys"
    lag = 1000 * median(max(each, default=inf) for each in updates)
    yield "`space` with 8 phones, against none", keys["shared"], keys["alone"], "ms", 1.1
    yield "The phones following that key, against 100 ms", lag, 100, "ms", 1
