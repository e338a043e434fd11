"""How long a forecast, a rating and a roster take, and how keys fare meanwhile."""

import re
from functools import partial
from itertools import cycle, islice
from statistics import median

from beacon_engine import GAMES
from beacon_saves.encounters.starting import start_example

from .fights import encounter, four_against_six
from .measuring import app_on, beside_hello, run

_SURE = re.compile(r"Forecast: [\w ]+ ·")
_UNRATED = re.compile(r"\A(?!.*Forecast:)", re.DOTALL)
_DOWN_AND_UP = ("\x1b[B", "\x1b[A")
_ONE_FRAME = 0.008  # a longer pause would count the next redraw of the charts as the key's


def forecasting(key):
    def forecast(path, tactics="sensible"):
        return partial(run, "forecast", path, "--tactics", tactics)

    ten, others = four_against_six(), list(GAMES)[1:]
    demos = {game: forecast(start_example(game)) for game in others}
    took = beside_hello(3, plain=forecast(ten, "plain"), sensible=forecast(ten), **demos)
    hello, name = took["hello"], "1,000 plain fights of four against six, against a start"
    yield name, took["plain"], hello, "ms", 7
    yield "1,000 sensible fights of the same", took["sensible"], hello, "ms", 20
    for game in others:
        yield f"1,000 sensible fights of the `{game}` demo", took[game], hello, "ms", 20


def rating(key):
    """From the key that brings the foes back until the header's rating has lost its `?`."""
    with app_on(four_against_six()) as app:

        def rate():
            app.send("uu")
            app.wait_for(_UNRATED)
            app.burst(0.2, 0.2)
            app.send("UU")
            took = app.wait_for(_SURE)
            app.settle(1)  # the next workers load now, and would slow the yardstick
            return took

        app.wait_for(_SURE)
        app.settle(1)
        took = beside_hello(9, rating=rate)
    yield "A live rating in prep, against a start", took["rating"], took["hello"], "ms", 4


def balancing(key):
    took = beside_hello(3, balance=partial(run, "balance", four_against_six(), "--rating", "hard"))
    name = "`beacon balance` to a hard fight, against a start"
    yield name, took["balance"], took["hello"], "ms", 60


def _cursor_keys(key, app, count):
    """Timing a key does not emulate the screen, so that is brought up to date afterwards."""
    seen = len(app.output)
    took = [key(app, keys, _ONE_FRAME) for keys in islice(cycle(_DOWN_AND_UP), count)]
    app.stream.feed(bytes(app.output[seen:]))
    return took


def _in_prep(key):
    """The last step ends a fight that had no way to end, so `u` sets off a long rating."""
    foes = ("add Ash Imp x20 hp=9999", "set party max_hp=9999 hp=9999", "set foes hp=0")
    busy, idle = [], []
    with app_on(encounter("endless", *foes)) as app:
        for _ in range(8):
            app.settle(1)
            idle += _cursor_keys(key, app, 14)
            app.send("u")
            busy += _cursor_keys(key, app, 14)
            assert not _SURE.search(app.text), "the rating was done before the keys were"
            app.send("U")
    return busy, idle


def _on_its_screen(key):
    """At a size that leaves something to scroll."""
    busy, idle = [], []
    with app_on(four_against_six(), size=(80, 24)) as app:
        for _ in range(3):
            app.send("F")
            app.wait_for("Most at risk")
            busy += _cursor_keys(key, app, 14)
            assert "esc cancel" in app.text, "the forecast was done before the keys were"
            app.wait_for("esc back", timeout=300)
            idle += _cursor_keys(key, app, 14)
            app.send("\x1b")
            app.wait_for("? help")
    return busy, idle


def keys_meanwhile(key):
    for name, measure in (
        ("A cursor key in prep while a rating runs, against none", _in_prep),
        ("Scrolling a forecast while it runs, against once it is done", _on_its_screen),
    ):
        busy, idle = measure(key)
        yield name, median(busy) * 1000, median(idle) * 1000, "ms", 1.2
