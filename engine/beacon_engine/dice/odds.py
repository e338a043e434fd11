"""Exact odds, by convolution. An explosion is followed until its chance is lost in rounding."""

from collections import defaultdict
from functools import lru_cache
from itertools import accumulate
from math import comb
from typing import NamedTuple, TypeAlias

from beacon_engine.model.errors import Refusal

from .notation import Dice, Die, Node

CRITICAL_MARGIN = 10
_NEGLIGIBLE = 1e-18
_WORK_LIMIT = 8_000_000  # multiplications: a second or two

Chances: TypeAlias = dict[int, float]


class Odds(NamedTuple):
    success: float
    critical: float
    botch: float


class _Calculator:
    """Works out the chance of every total, with `botched` held at a natural 1."""

    def __init__(self, botched: Die | None = None) -> None:
        self.botched = botched
        self.work = 0

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > _WORK_LIMIT:
            raise Refusal("Those dice are past the limit for exact odds. Try fewer or smaller.")

    def add(self, first: Chances, second: Chances) -> Chances:
        self.spend(len(first) * len(second))
        total: Chances = defaultdict(float)
        for a, chance in first.items():
            if chance > _NEGLIGIBLE:
                for b, other in second.items():
                    total[a + b] += chance * other
        return total

    def node(self, node: Node) -> Chances:
        if isinstance(node, int):
            return {node: 1.0}
        if isinstance(node, Die):
            if node is self.botched:
                return {1: 1.0}
            return self.all_kept(node) if node.keep == node.number else self.some_kept(node)
        total = {0: 1.0}
        for term in node.terms:
            scaled: Chances = defaultdict(float)
            for value, chance in self.node(term.node).items():
                scaled[value * term.times // term.over] += chance
            total = self.add(total, scaled)
        return total

    def all_kept(self, die: Die) -> Chances:
        if die.explodes:
            total, one = {0: 1.0}, _exploding(die.sides)
            for _ in range(die.number):
                total = self.add(total, one)
            return total
        self.spend(die.number**2 * die.sides // 2)
        row, pad = [1.0], [0.0] * (die.sides - 1)
        for _ in range(die.number):  # one more die is a sliding sum
            sums = [0.0, *accumulate(pad + row + pad)]
            row = [(b - a) / die.sides for a, b in zip(sums, sums[die.sides :], strict=False)]
        return dict(enumerate(row, die.number))

    def some_kept(self, die: Die) -> Chances:
        """Sums over each value of the worst kept die, and each count of dice that beat it."""
        total: Chances = defaultdict(float)
        better: Chances = {}  # one die that beats the face; sums to the chance that it does
        faces = range(1, die.sides + 1) if die.low else range(die.sides, 0, -1)
        for rank, face in enumerate(faces, 1):
            value = {face: 1.0}
            if die.explodes and face == die.sides:
                value = self.add(value, _exploding(face))
            ties = [{0: 1.0}]
            for _ in range(die.keep):
                ties.append(self.add(ties[-1], value))
            beaters = {0: 1.0}
            for beating in range(die.keep):
                if beating:
                    beaters = self.add(beaters, better)
                weight = self.tied(die, beating, worse=die.sides - rank)
                for amount, chance in self.add(beaters, ties[die.keep - beating]).items():
                    total[amount] += chance * weight
            better |= {amount: chance / die.sides for amount, chance in value.items()}
        return total

    def tied(self, die: Die, beating: int, worse: int) -> float:
        """The weight of the other dice filling the kept places with ties, the rest being worse."""
        rest, needed = die.number - beating, die.keep - beating
        self.spend(needed * (10 + rest))
        ways: int = (worse + 1) ** rest
        ways -= sum(comb(rest, n) * worse ** (rest - n) for n in range(needed))
        return float(comb(die.number, beating) * ways / die.sides**rest)

    def mean(self, node: Node) -> float:
        if isinstance(node, Die) and node.keep == node.number:
            bursts = node.sides / (node.sides - 1) if node.explodes else 1
            return node.number * (node.sides + 1) / 2 * bursts
        if isinstance(node, int | Die) or any(term.over > 1 for term in node.terms):
            return sum(value * chance for value, chance in self.node(node).items())
        return sum(self.mean(term.node) * term.times for term in node.terms)


def _exploding(sides: int) -> Chances:
    chances: Chances = {}
    base, chance = 0, 1 / sides
    while chance * sides > _NEGLIGIBLE:
        chances |= {base + face: chance for face in range(1, sides)}
        base, chance = base + sides, chance / sides
    return chances


@lru_cache(maxsize=256)
def mean(dice: Dice) -> float:
    return _Calculator().mean(dice.root)


@lru_cache(maxsize=64)
def chances(dice: Dice) -> Chances:
    return _Calculator().node(dice.root)


def at_least(dice: Dice, target: int) -> float:
    if target <= dice.lowest:
        return 1.0
    return min(1.0, sum((p for total, p in chances(dice).items() if total >= target), 0.0))


def odds(dice: Dice, target: int) -> Odds:
    """A critical beats the target by 10; a botch is a failure whose kept d20 shows 1."""
    botch = 0.0
    if d20 := dice.d20:
        natural_one = 1 - (19 / 20) ** d20.number if d20.low else (1 / 20) ** d20.number
        totals = _Calculator(botched=d20).node(dice.root)
        botch = natural_one * sum(chance for total, chance in totals.items() if total < target)
    return Odds(at_least(dice, target), at_least(dice, target + CRITICAL_MARGIN), botch)


def percent(chance: float) -> str:
    """Rounds to 0% or 100% only what is impossible or certain."""
    if 0 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
