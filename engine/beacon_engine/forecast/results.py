"""The counts of a forecast, and the rating that they come to."""

from collections import Counter
from math import sqrt

from attrs import Factory, define

from beacon_engine.model.data import Data

_Z = 1.96  # margins hold 19 times in 20


def rating_of(wins: float, down: float, dead: float, unfinished: float = 0) -> str:
    """The rating for these shares of the fights."""
    if unfinished > 0.5:
        return "stalemate"
    if wins < 0.25:
        return "hopeless"
    if wins < 0.65 or dead > 0.35:
        return "deadly"
    if wins < 0.9 or down > 0.6 or dead > 0.1:
        return "hard"
    return "fair" if down > 0.15 else "easy"


@define
class Forecast:
    """Counts of fights. Two of them add up, so the work can be shared out."""

    fights: int = 0
    party_wins: int = 0
    pc_down: int = 0  # fights in which any PC went down
    pc_dead: int = 0
    unfinished: int = 0
    lengths: Counter[int] = Factory(Counter)  # fights, by their number of rounds
    downs: Counter[str] = Factory(Counter)  # fights in which each PC went down, by id

    def add(self, other: "Forecast") -> None:
        for count in ("fights", "party_wins", "pc_down", "pc_dead", "unfinished"):
            setattr(self, count, getattr(self, count) + getattr(other, count))
        self.lengths.update(other.lengths)
        self.downs.update(other.downs)

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    def margin(self, count: int) -> float:
        """Half of Wilson's interval, which is accurate for shares near 0 and 1 too."""
        n, p = max(1, self.fights), self.share(count)
        return _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n)) / (1 + _Z**2 / n)

    @property
    def rounds(self) -> float:
        return sum(length * count for length, count in self.lengths.items()) / max(1, self.fights)

    def interval(self, count: int) -> tuple[float, float]:
        """The least and the most that the true share is likely to be."""
        n = max(1, self.fights)
        middle = (self.share(count) + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
        return middle - self.margin(count), middle + self.margin(count)

    @property
    def rating(self) -> str:
        return rating_of(*map(self.share, self._rated))

    @property
    def is_sure(self) -> bool:
        """Whether the rating is the same at the best and the worst end of every margin."""
        wins, *ills = map(self.interval, self._rated)
        best = rating_of(wins[1], *(low for low, _ in ills))
        return self.fights > 0 and best == rating_of(wins[0], *(high for _, high in ills))

    @property
    def _rated(self) -> tuple[int, int, int, int]:
        return self.party_wins, self.pc_down, self.pc_dead, self.unfinished

    def as_json(self) -> Data:
        counts = {"party_wins": self.party_wins, "pc_down": self.pc_down, "pc_dead": self.pc_dead}
        return {
            "fights": self.fights,
            **{name: self.share(count) for name, count in counts.items()},
            "rounds": self.rounds,
            "unfinished": self.share(self.unfinished),
            "margins": {name: self.margin(count) for name, count in counts.items()},
            "rating": self.rating,
        }
