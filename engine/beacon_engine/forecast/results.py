"""The counts of a forecast, and the rating that they come to."""

import re
from collections import Counter
from math import sqrt
from typing import NamedTuple

from attrs import Factory, define

from beacon_engine.model.data import Data
from beacon_engine.model.state import Side

from .costs import Cost, average, quantile

_Z = 1.96  # margins hold 19 times in 20
_NUMBERED = re.compile(r" [0-9]+$")


class Decider(NamedTuple):
    """A kind of foe, or one of the party, with one attack or power."""

    name: str
    using: str  # empty where the harm has no name of its own
    share: float  # of all the damage that its side deals
    damage: float  # in an average fight


class Threshold(NamedTuple):
    """Where a rating begins, in shares of the fights. Passing any one earns it."""

    wins_under: float = 0
    down_over: float = 1
    dead_over: float = 1


THRESHOLDS = {
    "fair": Threshold(down_over=0.15),
    "hard": Threshold(wins_under=0.9, down_over=0.6, dead_over=0.1),
    "deadly": Threshold(wins_under=0.65, dead_over=0.35),
    "hopeless": Threshold(wins_under=0.25),
}


def rating_of(wins: float, down: float, dead: float, unfinished: float = 0) -> str:
    """The rating for these shares of the fights."""
    if unfinished > 0.5:
        return "stalemate"
    for rating, begins in reversed(THRESHOLDS.items()):
        if wins < begins.wins_under or down > begins.down_over or dead > begins.dead_over:
            return rating
    return "easy"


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
    deaths: Counter[str] = Factory(Counter)
    costs: dict[str, Cost] = Factory(dict)  # by the reserve's name, health first
    harm: Counter[str] = Factory(Counter)  # damage, by side, dealer and means, a line each
    tolls: Counter[int] = Factory(Counter)  # fights, by how badly they went
    examples: dict[int, int] = Factory(dict)  # for each toll, the first fight that took it

    def add(self, other: "Forecast") -> None:
        for count in ("fights", "party_wins", "pc_down", "pc_dead", "unfinished"):
            setattr(self, count, getattr(self, count) + getattr(other, count))
        for counts in ("lengths", "downs", "deaths", "harm", "tolls"):
            getattr(self, counts).update(getattr(other, counts))
        for name, cost in other.costs.items():
            if name not in self.costs:
                self.costs[name] = Cost()
            self.costs[name].add(cost)
        for toll, number in other.examples.items():
            self.examples[toll] = min(number, self.examples.get(toll, number))

    def credit(self, side: Side, name: str, using: str, damage: int) -> None:
        """`Imp 1` and `Imp 2` count as one kind of foe."""
        kind = _NUMBERED.sub("", name) if side == "foes" else name
        self.harm[f"{side}\n{kind}\n{using}"] += damage

    def keep_as_example(self, number: int, fights_left: int = 0) -> None:
        """For one fight. Its toll ranks it: by defeat, then deaths, falls and the health lost.

        A night is the worse for each fight that it leaves unfought.
        """
        health = next(iter(self.costs.values()), Cost())
        toll = 1 - self.party_wins + fights_left
        for part in (len(self.deaths), len(self.downs), 100 * health.usual // max(1, health.most)):
            toll = toll * 1_000 + min(part, 999)
        self.tolls[toll], self.examples[toll] = 1, number

    @property
    def typical(self) -> int:
        """The number of a fight that goes better than half of them, and worse than half."""
        return self.examples.get(quantile(self.tolls, 0.5), 0)

    @property
    def bad(self) -> int:
        """The number of a fight that only one in twenty is worse than."""
        return self.examples.get(quantile(self.tolls, 0.95), 0)

    def deciders(self, side: Side) -> list[Decider]:
        """Who deals this side's damage and with what, the greatest first."""
        dealt = [
            (damage, key.split("\n", 2)[1:])
            for key, damage in sorted(self.harm.items(), key=lambda pair: (-pair[1], pair[0]))
            if key.startswith(side)
        ]
        total = sum(damage for damage, _ in dealt)
        return [Decider(name, using, n / total, self.share(n)) for n, (name, using) in dealt]

    @property
    def at_risk(self) -> list[tuple[str, float, float]]:
        """Each PC who ever goes down, the likeliest first: their id, and the chances of a fall
        and of death."""
        ids = sorted(self.downs, key=lambda key: (-self.downs[key], -self.deaths[key], key))
        return [(key, self.share(self.downs[key]), self.share(self.deaths[key])) for key in ids]

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    def margin(self, count: int) -> float:
        """Half of Wilson's interval, which is accurate for shares near 0 and 1 too."""
        n, p = max(1, self.fights), self.share(count)
        return _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n)) / (1 + _Z**2 / n)

    @property
    def rounds(self) -> float:
        return average(self.lengths)

    def interval(self, count: int) -> tuple[float, float]:
        """The least and the most that the true share is likely to be."""
        n = max(1, self.fights)
        middle = (self.share(count) + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
        return middle - self.margin(count), middle + self.margin(count)

    @property
    def rating(self) -> str:
        return rating_of(*map(self.share, self._rated))

    @property
    def range_of_ratings(self) -> tuple[str, str]:
        """At the best and at the worst end of every margin."""
        wins, *ills = map(self.interval, self._rated)
        best = rating_of(wins[1], *(low for low, _ in ills))
        return best, rating_of(wins[0], *(high for _, high in ills))

    @property
    def is_sure(self) -> bool:
        best, worst = self.range_of_ratings
        return self.fights > 0 and best == worst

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
            "lengths": {str(n): self.share(self.lengths[n]) for n in sorted(self.lengths)},
            "costs": {name: cost.as_json() for name, cost in self.costs.items()},
            "damage": {
                "foes": [each._asdict() for each in self.deciders("foes")],
                "party": [each._asdict() for each in self.deciders("party")],
            },
        }
