"""A fight with things to hide, for the tests that look for them in what the players get."""

import re

from beacon_engine.history.building import add_command
from beacon_engine.history.describing import fields_of
from tests.support import random_line

SECRET = re.compile(r"Lurker|whisper|\b7[0-9]{3}\b", re.IGNORECASE)

_AIMED = [
    "note whisper",
    "next Lurker",
    "tag all seen by Lurker",
    "attack Brute by=Lurker",
    "attack Lurker",
    "tag Brute wary from=Lurker until=end:Lurker",
    "damage Brute,Lurker 3",
    "attack Brute",
]
_MAY_TELL = ("set", "reveal", "amend", "add", "remove", "undo", "retract", "rewind")


def add_a_lurker(history, do):
    """A secret Lurker and a known Brute, each with numbers that `SECRET` finds."""
    foe = next(who for who in history.table().everyone if who.side == "foes")
    fields = fields_of(history.game, foe)
    fields |= {"hp": 7777} if any(f.name == "hp" for f in history.game.fields) else {}
    do(add_command(fields | {"name": "Lurker", "secret": True}, history.scope()))
    do(add_command(fields | {"name": "Brute"}, history.scope()))


def risky_line(history, random):
    """A random command, or one that comes close to a secret."""
    line = random_line(history, random, leave_out=_MAY_TELL)
    return random.choice(_AIMED) if random.random() < 0.3 else line
