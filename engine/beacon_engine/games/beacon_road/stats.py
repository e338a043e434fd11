"""A combatant's sheet and present condition, and what the sheet alone derives."""

from functools import cached_property
from typing import Literal, TypeAlias

from attrs import Factory

from beacon_engine.model.frozen import evolve, frozen
from beacon_engine.rules import combatant, table

from .book import ATTRIBUTES, DEFENSES, RULEBOOK, Book, Condition

State: TypeAlias = Literal["up", "dying", "dead"]
EDITIONS = ("summary", "core")
BOXES = ("armor", "shield", "special")
TRAUMAS = ("cold", "haunted", "obsessed", "paranoid", "reckless", "soft", "unstable", "vicious")
ARCHETYPES = {  # base HP, HP a Tier, recovery die
    "rogue": (11, 5, 8),
    "technician": (11, 5, 8),
    "warrior": (16, 6, 10),
    "wizard": (6, 4, 6),
}
_BEHIND = dict(zip(DEFENSES, ATTRIBUTES, strict=True))
_DEFENSE_ABILITY = {"iron": "stalwart", "grit": "inhuman-resolve"}
SIZES = ("tiny", "small", "medium", "large", "huge", "gigantic", "colossal")
WITH_SPECIAL_BOXES = (
    "battleborn", "deadly", "elemental-affinity", "fortitude", "mastermind", "regeneration",
    "shadow", "subterfuge", "warded",
)  # fmt: skip


def _detail(listed: tuple[str, ...], name: str) -> str | None:
    for each in listed:
        if each.startswith(name) and each[len(name) : len(name) + 1] in ("", ":"):
            return each[len(name) + 1 :]
    return None


@frozen
class Attack:
    name: str
    roll: str = "d20!"
    vs: str = "iron"
    damage: str = "d6"
    type: tuple[str, ...] = ("kinetic",)
    wound: str = ""  # `burning 2`, given on every hit
    ranged: bool = False


@frozen
class Harm:
    level: int
    text: str


@frozen
class Sheet:
    """What the GM gave. A field left as None is derived."""

    max_hp: int | None = None
    tier: int = 0
    body: int = 0  # an attribute die's size
    mind: int = 0
    will: int = 0
    iron: int | None = None
    ward: int | None = None
    grit: int | None = None
    ratings: dict[str, int] = Factory(dict)
    archetype: str = ""
    weapon: str = ""
    attack: tuple[Attack, ...] = ()
    powers: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    resistant: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    max_armor: int = 0
    max_shield: int = 0
    max_special: int | None = None
    max_stress: int = 8
    living: bool = True
    weapons: tuple[str, ...] = ()  # carried beside `weapon`
    action: str = ""  # of the usual attack
    attribute: str = ""
    ranged_action: str = ""  # of the usual attack at range, where that differs
    ranged_attribute: str = ""
    stride: int = 25
    size: str = "medium"
    bloodline: str = ""
    tactics: str = ""
    damage_bonus: int = 0
    reduction: int = 0
    box_stops: int = 0  # by each armor or shield box; with 0 a box does what the house rule says
    extra_acts: int = 0
    extra_reacts: int = 0

    def ability(self, name: str) -> str | None:
        """Its detail, which may be empty; None if the sheet lacks the ability."""
        return _detail(self.abilities, name)

    def has(self, ability: str) -> bool:
        return ability in self._ability_names

    @cached_property
    def _ability_names(self) -> frozenset[str]:
        """Each with its detail, and without."""
        return frozenset([*self.abilities, *(each.partition(":")[0] for each in self.abilities)])

    @cached_property
    def flat_rules(self) -> tuple[int, int, int, int, int] | None:
        """Its damage bonus, reduction, box stops, and extra Acts and Reacts, unless all are 0."""
        flat = self.damage_bonus, self.reduction, self.box_stops, self.extra_acts, self.extra_reacts
        return flat if any(flat) else None

    def power(self, name: str) -> str | None:
        """Its detail, such as `hunt` or `upgraded`, which may be empty; None if not listed."""
        return self._power_details.get(name)

    @cached_property
    def _power_details(self) -> dict[str, str]:
        listed = (each.partition(":") for each in reversed(self.powers))  # the first stands
        return {name: detail for name, _, detail in listed}

    @property
    def power_names(self) -> list[str]:
        return [each.partition(":")[0] for each in self.powers]

    @property
    def carried(self) -> list[str]:
        """Every weapon, the usual one first."""
        return list(dict.fromkeys(filter(None, (self.weapon, *self.weapons))))

    def rating(self, action: str) -> int:
        return self.ratings.get(action, 0)

    def die(self, attribute: str) -> int:
        """The size of an attribute's die, or 0 for none."""
        if attribute == "body":
            return self.body
        return self.mind if attribute == "mind" else self.will

    @cached_property
    def full_hp(self) -> int:
        if self.max_hp is not None:
            return self.max_hp
        base, each_tier, _ = ARCHETYPES[self.archetype]
        return base + self.body + self.mind + self.will + each_tier * self.tier

    @cached_property
    def dead_at(self) -> int:
        """The hit points at which a PC dies: half the maximum, below zero."""
        return -self.full_hp // 2

    def base_defense(self, defense: str) -> int:
        return self._defenses[defense]

    @cached_property
    def _defenses(self) -> dict[str, int]:
        return {defense: self._derived_defense(defense) for defense in DEFENSES}

    def _derived_defense(self, defense: str) -> int:
        given = self.iron if defense == "iron" else self.ward if defense == "ward" else self.grit
        if given is not None:
            return given
        total = 8 + self.die(attribute_behind(defense)) + self.tier
        if defense == "iron" and self.max_shield > 0:
            total += 1
        if _DEFENSE_ABILITY.get(defense) in self.abilities:
            total += 2
        if "forged-in-the-fire" in self.abilities:  # its other printing has a detail
            total += 1
        return total

    def max_boxes(self, box: str) -> int:
        if box == "armor":
            return self.max_armor
        if box == "shield":
            return self.max_shield
        if self.max_special is not None:
            return self.max_special
        return 2 + self.tier if self.abilities and any(map(self.has, WITH_SPECIAL_BOXES)) else 0

    def with_max_boxes(self, box: str, count: int) -> "Sheet":
        if box == "armor":
            return evolve(self, max_armor=count)
        if box == "shield":
            return evolve(self, max_shield=count)
        return evolve(self, max_special=count)

    @property
    def recovery_dice(self) -> str:
        return f"{1 + self.tier}d{ARCHETYPES[self.archetype or 'rogue'][2]}"

    def pool(self, action: str, attribute: str) -> str:
        """The dice of an action roll."""
        rating, die = self.rating(action), self.die(attribute)
        return f"{rating}/d{die}!" if rating and die else "d20!"


@frozen
class Stats:
    sheet: Sheet
    hp: int
    state: State = "up"
    stress: int = 0
    beacon_points: int = 0
    armor: int = 0  # boxes left
    shield: int = 0
    special: int = 0
    traumas: tuple[str, ...] = ()
    harm: tuple[Harm, ...] = ()
    foresights: int = 0  # uses of Foresight in this score
    # For this round only:
    rash: bool = False
    ambushing: bool = False
    late: bool = False  # arrived after the monsters went
    acts_spent: int = 0
    reacts_spent: int = 0
    acts_bought: int = 0  # with stress or a Beacon Point, and not yet used
    reacts_bought: int = 0

    @property
    def is_staggered(self) -> bool:
        return 2 * self.hp <= self.sheet.full_hp

    def boxes(self, box: str) -> int:
        """How many of that kind are left."""
        if box == "armor":
            return self.armor
        return self.shield if box == "shield" else self.special

    def with_boxes(self, box: str, left: int) -> "Stats":
        if box == "armor":
            return evolve(self, armor=left)
        if box == "shield":
            return evolve(self, shield=left)
        return evolve(self, special=left)


Table: TypeAlias = table.Table[Stats]
Combatant: TypeAlias = combatant.Combatant[Stats]


def attribute_behind(defense: str) -> str:
    return _BEHIND[defense]


def book(at: Table) -> Book:
    return RULEBOOK.of(at.homebrew)


def conditions(at: Table) -> dict[str, Condition]:
    """Every effect's rule, in the edition that is being played."""
    rules = book(at) if at.homebrew else RULEBOOK.printed
    return rules.editions[at.options.get("edition") or EDITIONS[0]]


def is_core(at: Table) -> bool:
    return at.option("edition") == "core"
