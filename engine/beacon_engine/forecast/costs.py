"""What a fight uses up of the party's hit points, stress and uses."""

from collections import Counter
from collections.abc import Iterable, Mapping

from attrs import Factory, define

from beacon_engine.model.data import Data
from beacon_engine.model.state import S
from beacon_engine.rules.table import Table

Reserves = Mapping[str, tuple[int, int]]
"""By name, what is left and the most that there can be."""


def quantile(counts: Counter[int], share: float) -> int:
    """The least value that this share of the counted do not exceed."""
    wanted = share * counts.total()
    for value in sorted(counts):
        wanted -= counts[value]
        if wanted <= 0:
            return value
    return 0


def average(counts: Counter[int]) -> float:
    return sum(value * count for value, count in counts.items()) / max(1, counts.total())


@define
class Cost:
    """One reserve of the whole party, over many fights."""

    most: int = 0
    spent: Counter[int] = Factory(Counter)  # fights, by how much less there was at the end
    left: Counter[int] = Factory(Counter)  # fights, by how much there was at the end

    def add(self, other: "Cost") -> None:
        self.most = max(self.most, other.most)
        self.spent.update(other.spent)
        self.left.update(other.left)

    @property
    def mean(self) -> float:
        return average(self.spent)

    @property
    def usual(self) -> int:
        return quantile(self.spent, 0.5)

    @property
    def spread(self) -> tuple[int, int]:
        """The least and the most that is spent, in the middle eight fights of ten."""
        return quantile(self.spent, 0.1), quantile(self.spent, 0.9)

    @property
    def usually_left(self) -> int:
        return quantile(self.left, 0.5)

    @property
    def runs_dry(self) -> bool:
        """Whether the fight usually draws on it, and leaves a quarter or less."""
        return self.usual > 0 and 4 * self.usually_left <= self.most

    def as_json(self) -> Data:
        low, high = self.spread
        return {
            "mean": self.mean,
            "low": low,
            "high": high,
            "left": average(self.left),
            "most": self.most,
        }


def reserves_of(table: Table[S], ids: Iterable[str]) -> Reserves:
    """The sums for these combatants. The dead have no health, and keep what they had not used."""
    sums: dict[str, tuple[int, int]] = {}
    for who in filter(None, map(table.find, ids)):
        reserves = table.game.tactics.reserves(table, who)
        for place, (name, (left, most)) in enumerate(reserves.items()):
            if most > 0:
                has = 0 if place == 0 and table.is_dead(who) else max(0, left)
                so_far = sums.get(name, (0, 0))
                sums[name] = so_far[0] + has, so_far[1] + most
    return sums


def costs_between(before: Reserves, after: Reserves) -> dict[str, Cost]:
    """The costs of one fight. What was healed or regained in it is not a cost."""
    costs = {}
    for name, (had, most) in before.items():
        left = after.get(name, (0, 0))[0]
        costs[name] = Cost(most, Counter({max(0, had - left): 1}), Counter({left: 1}))
    return costs
