"""Stat lines with no labels, which give the book's columns in order: bare or run together."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from beacon_engine.model.data import Data

_ORDER = "HD, AC, Atk, Dmg, Shock, Move, ML, Inst, Skill and Save"
_BONUS = r"(?: ?[+-] ?\d+(?!\d|d\d))?"
_DAMAGE = rf"(?:(?:by )?(?:wpn|weapon)\b|\d*d\d+(?:\+\d*d\d+)*){_BONUS}"
_SHOCK = rf"(?:{_DAMAGE}|\d+) ?/ ?(?:AC ?)?(?:\d+|-+|any)|{_DAMAGE}|none|-"
_SPEED = r"\d+ ?(?:'|ft\b\.?|feet|m\b)?"

_GAP = "[ ,;|]+"
_BARE = re.compile(
    rf"(?:^|{_GAP})(?P<hd>\d+(?:d\d+)?(?: hp)?|1/2){_GAP}(?P<ac>\d+a?){_GAP}"
    rf"(?P<atk>[+-]\d+(?: ?x ?\d+)?){_GAP}(?P<dmg>{_DAMAGE}|\d+|none|-){_GAP}(?P<shock>{_SHOCK})"
    rf"{_GAP}(?P<speed>(?:[a-z]+ )?{_SPEED}(?: ?[a-z]+)?|none|-){_GAP}(?P<ml>\d+|-)"
    rf"(?:{_GAP}(?P<inst>\d+|-|n/a))?{_GAP}(?P<skill>[+-]\d+){_GAP}(?P<save>\d+\+?)[ .|]*$",
    re.IGNORECASE | re.ASCII,
)
_LONGEST_BARE = 120

# With no separators, only the range of each column tells where it ends.
_RUN_TOGETHER = [
    (field, re.compile(value, re.IGNORECASE | re.ASCII))
    for field, value in (
        ("hd", r"[1-9]|[12]\d|30"),
        ("ac", r"[12]\da?"),
        ("atk", r"[+-](?:[12]?\d|30)(?:x[2-9])?"),
        ("dmg", r"(?:wpn|[1-9]d(?:[23468]|1[02]|20))(?:[+-](?:[1-9]|1\d))?"),
        ("shock", r"none|wpn(?:\+[1-9])?(?:/-)?|(?:[1-9]|1\d)/(?:-|(?:ac)?[12]\d)"),
        ("speed", r"[1-9]\d{0,2}'(?:fly|swim)?"),
        ("ml", r"[2-9]|1[012]"),
        ("inst", r"\d|10"),
        ("skill", r"[+-]\d"),
        ("save", r"(?:[2-9]|1\d|20)\+"),
    )
]
_ROLLS = re.compile(r"\dd\d|wpn", re.IGNORECASE)
_DIGIT = re.compile("[0-9]")


class Columns(NamedTuple):
    lead: str
    values: Data
    problem: str = ""


def _readings(rest: str, column: int = 0) -> Iterator[Data]:
    """Every way to cut run-together text into the columns from this one on."""
    if column == len(_RUN_TOGETHER):
        if not rest:
            yield {}
        return
    field, value = _RUN_TOGETHER[column]
    for end in range(1, min(len(rest), 9) + 1):
        if value.fullmatch(rest, 0, end):
            yield from ({field: rest[:end]} | more for more in _readings(rest[end:], column + 1))


def read_columns(line: str) -> Columns | None:
    """The name, values and problem of a line that gives the book's columns in order."""
    start = max(0, len(line) - _LONGEST_BARE)
    tail = line[start:]
    if tail.count("+") < 2 and not _ROLLS.search(tail):
        return None
    if found := _BARE.search(line, start):
        values = {k: v for k, v in found.groupdict().items() if v and v.lower() not in ("-", "n/a")}
        for field in ("dmg", "speed"):
            if values.get(field, "").lower() == "none":
                del values[field]
        return Columns(line[: found.start()], values)
    first = _DIGIT.search(line)
    if first is None:
        return None
    name, rest = line[: first.start()], line[first.start() :].replace(" ", "")
    if len(rest) > _LONGEST_BARE or 5 * sum(map(str.isalpha, rest)) > 2 * len(rest):
        return None
    if sum(map(str.isdigit, rest)) < 8:
        return None
    readings = list(islice(_readings(rest), 2))
    if len(readings) == 1:
        return Columns(name, readings[0])
    if readings:
        both = " or as ".join(f"`{' '.join(each.values())}`" for each in readings)
        return Columns(name, {}, f"It can be read as {both}. Put spaces between its numbers.")
    return Columns(name, {}, f"It looks like a stat line, but does not give {_ORDER} in turn.")
