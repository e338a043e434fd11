"""Notes, loose rolls, clocks, the title and house rules."""

from typing import TYPE_CHECKING, Any

from attrs import evolve

from ..errors import Refusal
from ..language.declare import Kind, Verb
from ..language.kinds import CHANGE, TEXT, named, needed, one_of
from ..language.words import quote
from ..state import Clock
from ..table import Table
from ..text import exact, listing, pick
from ..view import Offer

if TYPE_CHECKING:
    from ..game import Game

MOST_SEGMENTS = 100
_CLOCK = Kind(
    TEXT.read,
    lambda scope: [
        Offer(quote(c.name), f"{c.filled} of {c.segments}", unfinished=True)
        for c in scope.table.clocks
    ],
)


def note(table: Table[Any], text: str) -> None:
    table.say(text, tone="note")


def retitle(table: Table[Any], text: str) -> None:
    table.title = text
    table.say(f"The encounter is now called {text}.")


def roll(table: Table[Any], dice: str) -> None:
    rolled = table.roll("roll", dice)
    table.settle(None, rolled.total)
    table.say(f"Rolled {dice}: {rolled}.")


def clock(table: Table[Any], name: str, segments: str) -> None:
    clocks = {each.name: each for each in table.clocks}
    number = int(segments)
    if segments[0] in "+-":
        if not clocks:
            raise Refusal(f"There is no clock yet. Make one with `clock {quote(name)} 6`.")
        old = clocks[pick(name, clocks, "clock")]
        new = evolve(old, filled=min(max(old.filled + number, 0), old.segments))
    elif number > MOST_SEGMENTS:
        raise Refusal(f"The limit for a clock is {MOST_SEGMENTS} segments.")
    else:
        old = clocks.get(exact(name, clocks) or "", Clock(name, number))
        new = Clock(old.name, number, min(old.filled, number))
    if new.segments:
        clocks[new.name] = new
        full = " It is full!" if new.filled == new.segments else ""
        table.announce(f"Clock {new.name}: {new.filled} of {new.segments}.{full}")
    elif clocks.pop(new.name, None):
        table.announce(f"Clock {new.name} is put away.")
    else:
        raise Refusal("A clock needs at least 1 segment.")
    table.clocks = tuple(clocks.values())


def option(table: Table[Any], **rules: str) -> None:
    if not rules:
        raise Refusal(f"option needs {listing(f'{name}=' for name in table.game.house_rules)}")
    table.options |= rules
    table.say("House rule: " + ", ".join(f"{n} = {v}" for n, v in rules.items()) + ".")


def verbs(game: "Game[Any]") -> list[Verb]:
    rules = game.house_rules.values()
    text = (needed("text", TEXT),)
    return [
        Verb("note", note, "Write a line in the log, for the GM alone", text, verbatim=True),
        Verb(
            "roll",
            roll,
            "Roll any dice in the log",
            (needed("dice", TEXT, "such as 2d6+3 or 3/d8! adv2", many="text"),),
            rolls=("roll",),
        ),
        Verb(
            "clock",
            clock,
            "Make a progress clock, tick it with +N or -N, or put it away with 0",
            (needed("name", _CLOCK, many="text"), needed("segments", CHANGE, "a size, +N or -N")),
        ),
        Verb(
            "option",
            option,
            "Set a house rule for this encounter",
            tuple(named(r.name, one_of(f"{r.name} rule", r.values), r.help) for r in rules),
            synopsis="NAME=VALUE...",
        ),
        Verb("title", retitle, "Give the encounter another title", text, verbatim=True),
    ]
