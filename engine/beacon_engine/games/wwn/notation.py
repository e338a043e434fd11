"""Damage and Shock as stat blocks print them: `1d10+2`, `Wpn+1`, `3/AC 15`, `4/-`."""

import re
from functools import lru_cache
from typing import NamedTuple

from beacon_engine.dice.notation import parse_dice, plus
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import quoted, squash

ANY_AC = 999
_NOTHING = ("none", "no", "n/a", "-", "0", "")
_WEAPON = r"(?:wpn|(?:by)?weapon)\.?([+-][0-9]{1,4})?"
_SHOCK = re.compile(rf"(?:([0-9]{{1,4}})|{_WEAPON})(?:/(?:ac)?([0-9]{{1,2}}|-+|any|all)(?:ac)?)?")


class Shock(NamedTuple):
    points: int
    limit: int  # the highest AC that it reaches

    def __str__(self) -> str:
        return f"{self.points}/{'-' if self.limit == ANY_AC else self.limit}"


class WrittenShock(NamedTuple):
    by_weapon: bool
    points: int  # on top of the weapon's, if it goes by one
    limit: int | None


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@lru_cache(maxsize=256)
def weapon_bonus(dmg: str) -> int | None:
    """The 1 of `Wpn+1`; None where the damage is no weapon's."""
    found = re.fullmatch(_WEAPON, squash(dmg))
    return int(found[1] or 0) if found else None


def read_damage(word: str) -> str:
    if squash(word) in _NOTHING and squash(word) != "0":
        return "none"
    if (bonus := weapon_bonus(word)) is not None:
        return plus("Wpn", bonus)
    if not re.match(r"[0-9(]|d[0-9%]", squash(word)):
        raise Refusal(f"{quoted(word)} is not damage. Write dice such as 1d8+1, or Wpn+1.")
    return read_dice(word)


def read_dice(word: str) -> str:
    """Dice to which a bonus can be added."""
    parse_dice(word)
    parse_dice(f"{word}+99999")
    return squash(word)


@lru_cache(maxsize=256)
def parse_shock(word: str) -> WrittenShock | None:
    text = squash(word)
    if text in _NOTHING:
        return None
    found = _SHOCK.fullmatch(text)
    if not found or (found[1] and not found[3]):
        raise Refusal(
            f"{quoted(word)} is not Shock. Write 2/13 for 2 points up to AC 13, "
            "3/- for any AC, Wpn+1 or none."
        )
    limit = None if not found[3] else int(found[3]) if found[3].isdigit() else ANY_AC
    return WrittenShock(not found[1], int(found[1] or found[2] or 0), limit)


def read_shock(word: str) -> str:
    written = parse_shock(word)
    if written is None:
        return "none"
    points = plus("Wpn", written.points) if written.by_weapon else str(written.points)
    if written.limit is None:
        return points
    return f"{points}/{'-' if written.limit == ANY_AC else written.limit}"
