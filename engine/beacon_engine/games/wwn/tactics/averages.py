"""What dice can be expected to do."""

from functools import lru_cache

from beacon_engine.dice.notation import parse_dice
from beacon_engine.dice.odds import chances, mean
from beacon_engine.model.errors import Refusal


def hit_chance(bonus: int, ac: int) -> float:
    return min(1.0, max(0.0, (21 + bonus - ac) / 20))


@lru_cache(maxsize=512)
def average(dice: str) -> float:
    try:
        return max(0.0, mean(parse_dice(dice)))
    except Refusal:  # too many for exact odds
        return max(0.0, parse_dice(dice).lowest)


@lru_cache(maxsize=8192)
def outcome(dice: str, hp: int, share: float = 1, least: int = 0) -> tuple[float, float]:
    """The hit points that some damage is expected to take, and the chance that it takes all."""
    parsed = parse_dice(dice)
    try:
        totals = chances(parsed) if parsed.highest <= 200 else {int(average(dice)): 1.0}
    except Refusal:
        totals = {int(average(dice)): 1.0}
    dealt = [(int(max(total, least) * share), chance) for total, chance in totals.items()]
    return (
        sum(min(amount, hp) * chance for amount, chance in dealt),
        sum(chance for amount, chance in dealt if amount >= max(1, hp)),
    )
