"""Notes, loose rolls, clocks, the title and house rules."""

import re
from collections.abc import Iterable

from attrs import evolve

from beacon_engine.dice.notation import with_plain_signs
from beacon_engine.language.declare import Kind, Scope, Verb
from beacon_engine.language.fields import LONG_TEXT
from beacon_engine.language.kinds import CHANGE, SECRET, TEXT, named, needed, number, one_of
from beacon_engine.language.words import quote, split
from beacon_engine.model.errors import Meaningless, NotHere, Refusal
from beacon_engine.model.facts import ClockFilled
from beacon_engine.model.state import Clock, S
from beacon_engine.model.text import exact, listing, pick
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.protocols import HouseRule
from beacon_engine.rules.table import Table

MOST_SEGMENTS = 100
_CLOCK = Kind(
    TEXT.read,
    lambda scope: [
        Suggestion(quote(c.name), f"{c.filled} of {c.segments}", unfinished=True)
        for c in scope.table.clocks
    ],
)


def note(table: Table[S], text: str) -> None:
    table.say(text, tone="note")


def retitle(table: Table[S], text: str) -> None:
    table.title = text
    table.say(f"The encounter is now called {text}.")


def brief(table: Table[S], text: str) -> None:
    table.brief = text
    table.say("The brief is changed." if text else "The brief is rubbed out.")


def roll(table: Table[S], dice: str) -> None:
    rolled = table.roll("roll", with_plain_signs(dice))
    table.record_check(None, rolled.total)
    table.say(f"Rolled {dice}: {rolled}.")


def _clock_words(words: list[str], scope: Scope) -> list[str]:
    """`4/6` and `4 of 6` are six segments with four filled. A last `secret` is `secret=yes`."""
    line = re.sub(r"(?i)(?<=[0-9]) secret$", " secret=yes", " ".join(words))
    return split(
        re.sub(r'(?<= )([0-9]+)(?: ?/ ?| of )([0-9]+)(?=$| [^"]*$)', r"\2 filled=\1", line)
    )


def clock(
    table: Table[S], name: str, segments: str, secret: bool | None = None, filled: int | None = None
) -> None:
    clocks = {each.name: each for each in table.clocks}
    number = int(segments)
    if segments[0] in "+-":
        if not clocks:
            raise NotHere(f"There is no clock yet. Make one with `clock {quote(name)} 6`.")
        try:
            old = clocks[pick(name, clocks, "clock")]
        except Meaningless as missing:
            raise NotHere(missing) from missing
        new = evolve(old, filled=min(max(old.filled + number, 0), old.segments))
    elif number > MOST_SEGMENTS:
        raise Refusal(f"The limit for a clock is {MOST_SEGMENTS} segments.")
    else:
        old = clocks.get(exact(name, clocks) or "", Clock(name, number))
        new = evolve(old, segments=number, filled=min(old.filled, number))
        if 0 < number < old.segments and filled is None:
            table.warn(f"{old.name} had {old.segments} segments. To tick it, write +{number}.")
    if filled is not None:
        if filled > new.segments:
            raise Meaningless(f"A clock of {new.segments} cannot have {filled} segments filled.")
        new = evolve(new, filled=filled)
    if secret is not None:
        new = evolve(new, secret=secret)
    if new.segments:
        clocks[new.name] = new
        full = " It is full!" if new.filled == new.segments else ""
        table.say(f"Clock {new.name}: {new.filled} of {new.segments}.{full}", public=not new.secret)
        if full and old.filled < old.segments:
            table.report(ClockFilled(new.name, gm_only=new.secret))
    elif clocks.pop(new.name, None):
        table.say(f"Clock {new.name} is put away.", public=not new.secret)
    else:
        raise Refusal("A clock needs at least 1 segment.")
    table.clocks = tuple(clocks.values())


def option(table: Table[S], **rules: str) -> None:
    if not rules:
        raise Refusal(f"option needs {listing(f'{name}=' for name in table.rules.house_rules)}")
    table.options = {**table.options, **rules}
    table.say("House rule: " + ", ".join(f"{n} = {v}" for n, v in rules.items()) + ".")


def verbs(rules: Iterable[HouseRule]) -> list[Verb]:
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
            (
                needed("name", _CLOCK, many="text"),
                needed("segments", CHANGE, "a size, +N or -N"),
                SECRET,
                named("filled", number(0, MOST_SEGMENTS), "so many to begin with; or write 4/6"),
            ),
            tidy=_clock_words,
        ),
        Verb(
            "option",
            option,
            "Set a house rule for this encounter",
            tuple(named(r.name, one_of(f"{r.name} rule", r.values), r.help) for r in rules),
            synopsis="NAME=VALUE...",
        ),
        Verb(
            "brief",
            brief,
            "Set the GM's notes on the encounter, which show as it opens; `none` rubs them out",
            (needed("text", LONG_TEXT),),
            verbatim=True,
        ),
        Verb("title", retitle, "Give the encounter another title", text, verbatim=True),
    ]
