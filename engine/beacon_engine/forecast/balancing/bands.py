"""Where a forecast lies within a rating's band.

Distances are between the arcsines of the shares' roots. On that scale the standard error depends
on the number of fights alone, so one figure serves a share near 0 as well as one near a half.
"""

from math import asin, inf, sqrt

from beacon_engine.model.text import pick

from ..results import THRESHOLDS, Forecast

RATINGS = ("easy", *THRESHOLDS)


def _easy_edge(place: int) -> tuple[float | None, ...]:
    """The least shares lost, with a PC down and with a PC dead that earn this rating or a worse."""
    worse = [THRESHOLDS[rating] for rating in RATINGS[place:]]
    shares = zip(*((1 - t.wins_under, t.down_over, t.dead_over) for t in worse), strict=True)
    return tuple(least if least < 1 else None for least in map(min, shares))


_NOBODY_FALLS, _ALL_ARE_LOST = (None, 0.0, None), (1.0, None, None)
_EDGES = (_NOBODY_FALLS, *map(_easy_edge, range(1, len(RATINGS))), _ALL_ARE_LOST)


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
    place = RATINGS.index(rating)
    return _past(forecast, _EDGES[place]), -_past(forecast, _EDGES[place + 1])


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
