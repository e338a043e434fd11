"""A combatant's sheet and present condition, and what the sheet alone derives."""

from typing import Literal, TypeAlias

from beacon_engine.model.frozen import frozen
from beacon_engine.rules import combatant, table

from .book import RULEBOOK, SAVES, SCORES, Book

ROUNDS_TO_LIVE = 6
State: TypeAlias = Literal["up", "dying", "stable", "out", "dead"]


def modifier(score: int) -> int:
    return -2 if score <= 3 else -1 if score <= 7 else 0 if score <= 13 else 1 if score <= 17 else 2


@frozen
class Sheet:
    """What the GM gave. A field left as None is derived, or unknown."""

    max_hp: int = 1
    hd: int | None = None
    level: int | None = None
    strength: int = 10
    dexterity: int = 10
    constitution: int = 10
    intelligence: int = 10
    wisdom: int = 10
    charisma: int = 10
    ac: int | None = None
    armor: str = ""
    shield: Literal["", "yes", "small", "large"] = ""
    atk: int | None = None
    attacks: int = 1
    weapon: str = ""
    dmg: str = ""
    shock: str = ""  # empty goes by the weapon, if there is one
    speed: int = 30
    ml: int | None = None
    inst: int | None = None
    skill: int = 0
    save: int | None = None
    max_effort: int = 0
    max_strain: int | None = None
    alert: bool = False
    veteran: bool = False

    def mod(self, *scores: str) -> int:
        """The best modifier of some scores."""
        return max([modifier(getattr(self, SCORES[score])) for score in scores], default=0)

    @property
    def rank(self) -> int:
        """The level, or else the hit dice."""
        return self.level or self.hd or 1

    @property
    def strain_limit(self) -> int:
        return self.constitution if self.max_strain is None else self.max_strain

    def save_target(self, kind: str, pc: bool) -> int:
        if self.save is not None:
            return self.save
        if pc:
            return 16 - self.rank - self.mod(*SAVES[kind])
        return max(2, 15 - (self.hd or self.rank) // 2)


@frozen
class Round:
    """What a combatant has left and has done this round. It is reset as the round ends."""

    main: int = 1  # actions left
    move: int = 1
    attacks: int = 0  # paid for, and not yet made
    opening: str = ""  # the action that paid for them, until the first is made
    shield_used: bool = False
    hurt: bool = False
    tended: bool = False  # someone has tried to stabilize them
    screened: tuple[str, ...] = ()  # the attackers whom they have stood against


@frozen
class Stats:
    sheet: Sheet
    hp: int
    state: State = "up"
    rounds_down: int = 0  # how many have ended since a dying PC fell
    strain: int = 0
    committed: tuple[str, ...] = ()  # for how long, for each point of Effort
    luck_spent: bool = False
    initiative: int | None = None  # their own, under individual initiative
    holds: str | None = None  # whom they last grappled
    round: Round = Round()

    @property
    def effort(self) -> int:
        return max(0, self.sheet.max_effort - len(self.committed))

    @property
    def stabilize_difficulty(self) -> int:
        """8, plus the whole rounds since the fall. The round of the fall does not count."""
        return 8 + max(0, self.rounds_down - 1)


Table: TypeAlias = table.Table[Stats]
Combatant: TypeAlias = combatant.Combatant[Stats]


def book(at: Table) -> Book:
    """The game's tables, with this encounter's homebrew."""
    return RULEBOOK.of(at.homebrew)
