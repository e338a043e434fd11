"""Where a forecast lies within a rating's band.

Distances are between the arcsines of the shares' roots. On that scale the standard error depends
on the number of fights alone, so one figure serves a share near 0 as well as one near a half.
"""

from math import asin, inf, sqrt

from beacon_engine.model.text import pick

from ..results import Forecast

# The shares of fights lost, with a PC down and with a PC dead. Passing any one earns the rating.
_BEGINS = {
    "easy": (None, 0.0, None),
    "fair": (0.1, 0.15, 0.1),
    "hard": (0.1, 0.6, 0.1),
    "deadly": (0.35, None, 0.35),
    "hopeless": (0.75, None, None),
}
_THE_END = (1.0, None, None)
RATINGS = tuple(_BEGINS)


def read_rating(word: str) -> str:
    return pick(word, RATINGS, "rating")


def standard_error(*fights: int) -> float:
    """Of a distance measured by so many fights, or of the gap between several such measures."""
    return sqrt(sum(0.25 / max(1, count) for count in fights))


def _past(forecast: Forecast, edge: tuple[float | None, ...]) -> float:
    counts = (forecast.fights - forecast.party_wins, forecast.pc_down, forecast.pc_dead)
    return max(
        asin(sqrt(forecast.share(count))) - asin(sqrt(share))
        for count, share in zip(counts, edge, strict=True)
        if share is not None
    )


def _room(forecast: Forecast, rating: str) -> tuple[float, float]:
    """How far it is above the band's easy edge, and below its hard one."""
    edges = [*_BEGINS.values(), _THE_END]
    place = RATINGS.index(rating)
    return _past(forecast, edges[place]), -_past(forecast, edges[place + 1])


def depth(forecast: Forecast, rating: str) -> float:
    """How far it is from having another rating. It is negative outside the band."""
    if forecast.rating == "stalemate":
        return -inf
    above, below = _room(forecast, rating)
    return min(inf if rating == RATINGS[0] else above, inf if rating == RATINGS[-1] else below)


def off_middle(forecast: Forecast, rating: str) -> float:
    """Positive if it is harder than the middle of the band, and negative if easier."""
    above, below = _room(forecast, rating)
    return (above - below) / 2
