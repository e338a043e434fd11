"""A combatant's sheet and present condition, and what the sheet alone derives."""

from functools import cached_property
from typing import Literal, TypeAlias

from attrs import Factory

from beacon_engine.model.frozen import frozen
from beacon_engine.rules import combatant, table

from .book import RULEBOOK, SAVES, SCORES, Book, amounts
from .book.classes import Training, training

ROUNDS_TO_LIVE = 6
_NO_CLASS = Training()
State: TypeAlias = Literal["up", "dying", "stable", "out", "dead"]
Span: TypeAlias = Literal["scene", "day", "held"]
COMBAT_SKILLS = ("stab", "shoot", "punch")
SKILLS = tuple(dict.fromkeys((*COMBAT_SKILLS, "magic", "heal", *amounts.SKILLS)))
"""Those that a fight uses come first."""


def modifier(score: int) -> int:
    return -2 if score <= 3 else -1 if score <= 7 else 0 if score <= 13 else 1 if score <= 17 else 2


def split_weapon(carried: str) -> tuple[str, int]:
    """`long-sword+1` as the book's name and the magical bonus."""
    name, _, bonus = carried.partition("+")
    return name, int(bonus or 0)


@frozen
class NamedAttack:
    """One of a creature's own attacks. What it leaves out is as the sheet has it."""

    name: str
    atk: int | None = None
    dmg: str = ""
    shock: str = ""
    attacks: int | None = None  # for one Main action
    ranged: bool = False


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
    weapon: str = ""  # the first, which is in hand until another is taken up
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
    classes: tuple[str, ...] = ()  # one full class, or two partial ones
    skills: dict[str, int] = Factory(dict)
    skill_is_zero: bool = False  # given as 0, which for a class is better than none
    more_weapons: tuple[str, ...] = ()
    named_attacks: tuple[NamedAttack, ...] = ()
    chosen_foci: dict[str, int] = Factory(dict)
    chosen_arts: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()  # a creature's own
    order: str = ""  # the skill of a Vowed's order
    named: bool = False  # is mortally injured at 0 HP, as a PC is

    @cached_property
    def training(self) -> Training:
        """What the classes give at this level."""
        if "invoker" in self.classes:
            return training(self.classes, self.rank, *self.choices_of("traditional-education")[:1])
        return training(self.classes, self.rank) if self.classes else _NO_CLASS

    @cached_property
    def arts(self) -> tuple[str, ...]:
        """Those that come with the class, and those chosen."""
        if not self.classes:
            return self.chosen_arts
        return tuple(dict.fromkeys((*self.training.arts, *self.chosen_arts)))

    @property
    def weapons(self) -> tuple[str, ...]:
        """All that are carried, in order. See `split_weapon`."""
        return (self.weapon, *self.more_weapons) if self.weapon else ()

    @property
    def foci(self) -> dict[str, int]:
        """Each focus and its level. `alert=yes` is Alert 2, and Antimage gives Nullifier."""
        foci = self.chosen_foci
        if "antimage" in self.arts:
            foci = foci | {"nullifier": min(2, foci.get("nullifier", 0) + 1)}
        return foci | {"alert": 2} if self.alert else foci

    def choices_of(self, focus: str) -> list[str]:
        """What a focus was taken for, each time: the `sneak` of `specialist-sneak`."""
        return [name[len(focus) + 1 :] for name in self.chosen_foci if name.startswith(focus)]

    @property
    def all_powers(self) -> tuple[str, ...]:
        """A creature's own, and those that the book's foci and classes give."""
        is_expert = "masterful-expertise" in self.training.abilities
        own = (*self.powers, "masterful-expertise") if is_expert else self.powers
        if not self.chosen_foci:
            return own
        foci, taken = RULEBOOK.printed.focus, self.chosen_foci.items()
        given = (foci[name].powers_at(level) for name, level in taken if name in foci)
        return sum(given, own)

    def skill_in(self, name: str) -> int:
        """A skill's level, or 0. `skill` stands in for a combat skill, or any of a creature."""
        if name == "magic" and "know-your-prey" in self.arts:
            learned = self.skills.get(name, 0)
            return max(learned, min(4, learned + 1))
        is_creature = self.hd is not None and not self.classes
        return self.skills.get(name, self.skill if is_creature or name in COMBAT_SKILLS else 0)

    def is_untrained(self, name: str) -> bool:
        """Whether a character with a class lacks even level 0 in a skill."""
        stands_in = name in COMBAT_SKILLS and (self.skill or self.skill_is_zero)
        return bool(self.classes) and name not in self.skills and not stands_in

    def mod(self, *scores: str) -> int:
        """The best modifier of some scores."""
        if self.chosen_foci:
            return max(map(self._developed, scores), default=0)
        return max([modifier(getattr(self, SCORES[score])) for score in scores], default=0)

    def _developed(self, score: str) -> int:
        """One modifier, as Developed Attribute and a Xenoblooded's gravity change it."""
        foci = self.chosen_foci
        heavy = ("xenoblooded-heavy" in foci) - ("xenoblooded-light" in foci)
        change = (f"developed-attribute-{score}" in foci) + {"str": heavy, "dex": -heavy}.get(
            score, 0
        )
        return min(3, modifier(getattr(self, SCORES[score])) + change)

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
        if pc or self.classes:
            return 16 - self.rank - self.mod(*SAVES.get(kind, ()))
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
    foci_used: tuple[str, ...] = ()  # those that help once a round


@frozen
class Commitment:
    """One point of a class's Effort that is tied up."""

    pool: str  # the counter that it came from
    span: Span
    art: str = ""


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
    wielded: str = ""  # what they have taken up in place of the sheet's first weapon
    commitments: tuple[Commitment, ...] = ()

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
