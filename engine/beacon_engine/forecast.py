"""Playing an encounter out many times, on the real rules, with each game's plain policy."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from random import Random

from attrs import Factory, define

from . import turns
from .chance import Unattended
from .errors import Refusal
from .game import Game
from .state import Encounter, Plain, S
from .table import Table

ROUND_LIMIT = 50
_Z = 1.96  # margins hold 19 times in 20


@define
class Forecast:
    """Counts of fights. Two of them add up, so the work can be shared out."""

    fights: int = 0
    party_wins: int = 0
    pc_down: int = 0
    pc_dead: int = 0
    unfinished: int = 0
    lengths: Counter[int] = Factory(Counter)
    downs: Counter[str] = Factory(Counter)  # by id

    def add(self, other: "Forecast") -> None:
        for count in ("fights", "party_wins", "pc_down", "pc_dead", "unfinished"):
            setattr(self, count, getattr(self, count) + getattr(other, count))
        self.lengths.update(other.lengths)
        self.downs.update(other.downs)

    def chance(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    def margin(self, count: int) -> float:
        """Half of Wilson's interval, which stays honest near 0 and 1."""
        n, p = max(1, self.fights), self.chance(count)
        return _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n)) / (1 + _Z**2 / n)

    @property
    def rounds(self) -> float:
        return sum(length * count for length, count in self.lengths.items()) / max(1, self.fights)

    @property
    def rating(self) -> str:
        wins, down, dead = map(self.chance, (self.party_wins, self.pc_down, self.pc_dead))
        if self.chance(self.unfinished) > 0.5:
            return "stalemate"
        if wins < 0.25:
            return "hopeless"
        if wins < 0.65 or dead > 0.35:
            return "deadly"
        if wins < 0.9 or down > 0.6 or dead > 0.1:
            return "hard"
        return "fair" if down > 0.15 else "easy"

    def as_json(self) -> Plain:
        counts = {"party_wins": self.party_wins, "pc_down": self.pc_down, "pc_dead": self.pc_dead}
        return {
            "fights": self.fights,
            **{name: self.chance(count) for name, count in counts.items()},
            "rounds": self.rounds,
            "unfinished": self.chance(self.unfinished),
            "margins": {name: self.margin(count) for name, count in counts.items()},
            "rating": self.rating,
        }


def check_sides(table: Table[S]) -> None:
    for side, fix in (("party", "a PC"), ("foes", "a foe")):
        if not any(who.side == side for who in table.everyone):
            raise Refusal(f"A forecast needs two sides. Bring in {fix} with `add`.")


def play_fights(
    game: Game[S], encounter: Encounter[S], seed: int, numbers: Iterable[int]
) -> Forecast:
    """Each fight's dice depend on the seed and its number alone, whoever plays it."""
    forecast = Forecast()
    for number in numbers:
        random = Random(f"{seed}/{number}").random
        chance = Unattended(lambda sides, random=random: int(random() * sides) + 1)  # type: ignore[misc]
        _play_fight(Table(game, encounter, chance), forecast)
    return forecast


def _play_fight(table: Table[S], forecast: Forecast) -> None:
    fights_on = table.game.fights_on
    party = [who for who in table.everyone if who.side == "party"]
    foes = [who for who in table.everyone if who.side == "foes"]
    pcs = [who for who in party if who.pc and not table.is_dead(who)]
    standing = [who for who in pcs if table.game.state(who) == "up"]
    downed: set[str] = set()
    if not table.started:
        turns.start(table)
    first = table.round
    last, ended = first, False
    while table.round < first + ROUND_LIMIT:
        downed.update([who.id for who in standing if table.game.state(who) != "up"])
        if ended := not (any(map(fights_on, party)) and any(map(fights_on, foes))):
            break
        last = table.round
        table.game.play_on(table)
    forecast.fights += 1
    forecast.unfinished += not ended
    beaten = not any(map(fights_on, party))
    forecast.party_wins += ended and not beaten
    forecast.pc_down += bool(downed)
    forecast.pc_dead += any(map(table.game.dies_untended if beaten else table.is_dead, pcs))
    forecast.lengths[last - first + 1] += 1
    forecast.downs.update(downed)
