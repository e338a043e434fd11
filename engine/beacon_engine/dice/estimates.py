"""What dice are likely to do, for tactics. Each answer is kept, and none is ever refused."""

from functools import lru_cache
from typing import TypeAlias

from beacon_engine.model.errors import Refusal

from .notation import parse_dice
from .odds import chances

Spread: TypeAlias = tuple[tuple[int, float], ...]
_MOST_TOTALS = 400
_UNLIKELY = 1e-6


@lru_cache(maxsize=512)
def spread(text: str) -> Spread:
    """Each likely total with its chance, lowest first. Huge dice get one middling total."""
    dice = parse_dice(text)
    try:
        likely = sorted(pair for pair in chances(dice).items() if pair[1] > _UNLIKELY)
    except Refusal:
        likely = []
    if not likely:
        lowest, highest = (max(-1e9, min(end, 1e9)) for end in (dice.lowest, dice.highest))
        return ((int(lowest + highest) // 2, 1.0),)
    if len(likely) > _MOST_TOTALS:
        return ((round(sum(total * chance for total, chance in likely)), 1.0),)
    return tuple(likely)


@lru_cache(maxsize=512)
def average(text: str) -> float:
    """Of an amount, which is never below 0."""
    return sum(total * chance for total, chance in spread(text) if total > 0)


@lru_cache(maxsize=2048)
def reaches(text: str, needed: int) -> float:
    return min(1.0, sum(chance for total, chance in spread(text) if total >= needed))


@lru_cache(maxsize=8192)
def towards(text: str, change: int, needed: int) -> tuple[float, float]:
    """For an amount plus `change`: how much of `needed` it covers, and the chance of all of it."""
    covered = sum(min(max(total + change, 0), needed) * chance for total, chance in spread(text))
    return covered, reaches(text, needed - change)
