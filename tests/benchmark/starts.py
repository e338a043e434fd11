"""How soon the first screen is there."""

from .fights import campaign_of, long_fight, small_fight
from .measuring import BEACON, HELLO, STARTS, in_turns, run, start


def starting(key):
    small, long = small_fight(), long_fight(10_000)
    starts = in_turns(
        STARTS,
        hello=lambda: start(HELLO, "Hello"),
        small=lambda: start([*BEACON, small], "? help"),
        long=lambda: start([*BEACON, long], "? help"),
        show=lambda: run("show", small),
    )
    hello, new = starts["hello"], starts["small"]
    yield "Start to first full screen, 12 combatants", new, hello, "ms", 1.4
    yield "Opening 10,000 steps, against a new encounter", starts["long"], new, "ms", 1.2
    yield "`beacon show`, against hello-world's start", starts["show"], hello, "ms", 0.8


def campaign(key):
    small, saga = small_fight(), campaign_of(200)
    starts = in_turns(
        STARTS,
        small=lambda: start([*BEACON, small], "? help"),
        saga=lambda: start([*BEACON, saga], "? help"),
    )
    name = "Opening a campaign of 200 fights, against a new encounter"
    yield name, starts["saga"], starts["small"], "ms", 1.3
