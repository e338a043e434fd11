"""The chances and averages that tactics go by. Each is worked out once."""

from functools import lru_cache

from beacon_engine.dice.notation import edge, parse_dice
from beacon_engine.dice.odds import CRITICAL_MARGIN, at_least, mean
from beacon_engine.model.errors import Refusal


@lru_cache(maxsize=1024)
def average(dice: str) -> float:
    parsed = parse_dice(dice)
    try:
        return max(0.0, mean(parsed))
    except Refusal:  # too many dice for exact odds
        return max(0.0, parsed.lowest)


@lru_cache(maxsize=8192)
def chance(dice: str, target: int, advantage: int = 0) -> float:
    """Of a total that meets the target."""
    try:
        return at_least(parse_dice(dice + edge(advantage)), target)
    except Refusal:
        return float(average(dice) >= target)


@lru_cache(maxsize=8192)
def attack_odds(pool: str, target: int, advantage: int) -> tuple[float, float]:
    """The chance to hit, and the average number of effect dice that criticals add."""
    criticals = (chance(pool, target + n * CRITICAL_MARGIN, advantage) for n in (1, 2))
    return chance(pool, target, advantage), sum(criticals)
