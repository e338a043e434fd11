"""A character's dice and stress, and what follows from them."""

from collections.abc import Iterator
from typing import TypeAlias

from beacon_engine.model.frozen import evolve, frozen
from beacon_engine.rules import combatant
from beacon_engine.rules import table as core

from .book import RULEBOOK, STRESSES, Book, Condition

_THRESHOLDS = {"d20": 16, "d12": 14}


@frozen
class Stats:
    strength: str = "d6"
    sense: str = "d6"
    mobility: str = "d6"
    intellect: str = "d6"
    wit: str = "d6"
    damage: int = 0
    fatigue: int = 0
    felled_by: str = ""  # the kind of stress that keeps them incapacitated
    aspects: tuple[str, ...] = ()
    arts: tuple[str, ...] = ()  # the skills that they have learned
    # The rest lasts for one round.
    in_round: bool = False  # they were up as it began
    intent: str = ""
    actions_taken: int = 0
    slowed: int = 0  # meters

    def die(self, attribute: str) -> str:
        die: str = getattr(self, attribute)
        return die

    def stress(self, kind: str) -> int:
        return self.damage if kind == "damage" else self.fatigue

    def with_stress(self, kind: str, total: int) -> "Stats":
        return evolve(self, damage=total) if kind == "damage" else evolve(self, fatigue=total)

    def threshold(self, kind: str) -> int:
        return _THRESHOLDS.get(self.strength if kind == "damage" else self.sense, 12)

    def is_above(self, kind: str) -> bool:
        return self.stress(kind) > self.threshold(kind)

    @property
    def critical(self) -> list[str]:
        """The kinds of stress that are above their thresholds, damage first."""
        return [kind for kind in STRESSES if self.is_above(kind)]

    @property
    def movement(self) -> int:
        return max(1, int(self.mobility[1:]) - self.slowed)


Table: TypeAlias = core.Table[Stats]
Combatant: TypeAlias = combatant.Combatant[Stats]


def book(table: Table) -> Book:
    return RULEBOOK.of(table.homebrew)


def effects_on(table: Table, who: Combatant) -> Iterator[tuple[str, Condition]]:
    """The name and rule of each effect on someone, oldest first, if the book has it."""
    rules = book(table).effects
    for effect in who.effects:
        if effect.kind != "tag" and effect.name in rules:
            yield effect.name, rules[effect.name]


def arts_of(table: Table, who: Combatant) -> list[str]:
    """The basic abilities of their aspects, then their skills."""
    arts, stats = book(table).art.items(), who.stats
    basic = (n for each in stats.aspects for n, art in arts if art.basic and each in art.aspects)
    return list(dict.fromkeys([*basic, *stats.arts]))


def can_act(table: Table, who: Combatant) -> bool:
    """Actions are simultaneous, so in a fight only the start of the round counts."""
    return who.stats.in_round if table.started else not who.stats.felled_by


def actions_left(table: Table, who: Combatant) -> int:
    return int(can_act(table, who) and not who.stats.actions_taken)
