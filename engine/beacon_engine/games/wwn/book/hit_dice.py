"""Hit dice as stat blocks print them: `3`, `3+1**`, `3d10+6`, `1/2`, `1 hp`."""

import re
from typing import NamedTuple

WHOLE = r"(?![^\W_]|\.[0-9])"
"""A pattern that holds where a number is not the start of a word, of dice or of a decimal."""

_POINTS = re.compile(
    r"(?:([0-9]{0,3})d([1-9][0-9]{0,2})|([0-9]{1,6})(?:-([0-9]{1,3}))?) ?(?:hps?|hit points?)\b",
    re.I,
)
_PART = re.compile(r"½|¼|1 ?/ ?([248])(?![0-9]| ?/ ?[0-9])|0?\.(?:5|25)\b|1?d8 ?/ ?2\b", re.I)
_DICE = re.compile(
    rf"(?:([0-9]{{1,4}})(?: ?d ?([1-9][0-9]{{0,2}}))?|d([1-9][0-9]{{0,2}}))(?: ?hd)?{WHOLE}"
    rf"(?:\** ?([+-]) ?([0-9]{{1,4}})(?: ?(?:hd|hp))?{WHOLE})?",
    re.I,
)


class HitDice(NamedTuple):
    dice: int
    hp: int | None
    """The average, rounded down. None for plain d8s, which are rolled."""
    rest: str
    """What follows them in the text."""


def hit_dice(text: str) -> HitDice | None:
    """The hit dice that a text starts with. `1-1` has a penalty, and `1-3` is a range."""
    if found := _POINTS.match(text):
        if found[2]:
            points = int(found[1] or 1) * (int(found[2]) + 1) // 2
        else:
            points = (int(found[3]) + int(found[4] or found[3])) // 2
        return HitDice(1, max(1, points), text[found.end() :])
    if found := _PART.match(text):
        is_half = found[1] in (None, "2") and found[0] not in ("¼", ".25", "0.25")
        return HitDice(1, 2 if is_half else 1, text[found.end() :])
    if not (found := _DICE.match(text)):
        return None
    count, sides = int(found[1] or 1), found[2] or found[3]
    more = int(found[4] + found[5]) if found[4] else 0
    if not sides and -more > count:
        return HitDice(count, None, text[found.end(1) :])
    if sides in (None, "8") and not more:
        return HitDice(count, None, text[found.end() :])
    return HitDice(count, max(1, count * (int(sides or 8) + 1) // 2 + more), text[found.end() :])
