"""The shapes of Beacon Road's tables, which homebrew shares."""

import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Literal, TypeAlias

from attrs import Factory, asdict, evolve, field, resolve_types

from beacon_engine.dice.notation import parse_dice
from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen
from beacon_engine.model.text import unknown
from beacon_engine.rules.flat_damage import check_flat_keys
from beacon_engine.rules.rulebook import AMOUNT, Rulebook, TickingRule, checking, read_data
from beacon_engine.rules.shelf import at_hand

DEFENSES = ("iron", "ward", "grit")
ATTRIBUTES = ("body", "mind", "will")
ACTIONS = (
    "command", "consort", "craft", "finesse", "hunt", "prowl",
    "skirmish", "study", "survey", "sway", "utter", "wreck",
)  # fmt: skip
DAMAGE_TYPES = (
    "chemical", "electrical", "entropic", "glacial", "kinetic",
    "plasmic", "psychic", "radiant", "temporal", "thermal",
)  # fmt: skip
WORST_SEVERITY = 5


def _check_known(known: Collection[str], what: str, *words: str) -> None:
    for word in words:
        if word not in known:
            raise unknown(word, known, what)


def _check_if_given(known: Collection[str], what: str, *words: str) -> None:
    _check_known(known, what, *filter(None, words))


def _check_die(word: str) -> None:
    if not re.fullmatch("d[0-9]+", word):
        raise Refusal(f"`{word or '?'}` should be one die, such as d8.")
    parse_dice(word)


def _check_amount(key: str, written: str) -> None:
    if written and parse_dice(written).highest < 0:
        raise Refusal(f"{key} cannot be below 0. Give a number or dice, such as 7 or 3d6.")
    if written:
        parse_dice(f"d6+{written}")  # a push must have room for its die


@frozen(kw_only=True)
class Condition(TickingRule):
    """A wound, condition, boon or stance."""

    level: int | None = 1
    names: Literal["", "defense", "damage-type"] = ""  # the kind of detail that it needs
    defense: int = 0
    iron: int = 0  # added to that defense alone
    ward: int = 0
    grit: int = 0
    cover: bool = False  # only the best cover counts
    defense_is: int = 0
    acts: int = 0
    reacts: int = 0
    helpless: bool = False
    stride: float = 1.0  # what it multiplies the stride by
    checks: int = 0  # advantage, or below 0 disadvantage
    attacks: int = 0
    one_roll: bool = False  # it ends with the first roll that it helps or hinders
    sightless: bool = False
    needs_source: bool = False
    effect_dice: int = 0  # for each level, if it is scaled
    damage: int = 0  # added to the damage that its bearer deals
    reduction: int = 0  # taken off each hit on its bearer
    box_stops: int = 0  # what an armor or shield box takes off, in place of half
    adds_types: tuple[str, ...] = ()
    resists: bool = False
    vulnerable: bool = False
    tick_type: str = ""
    living_only: bool = False
    regenerates: bool = False
    acts_as: dict[str, int] = Factory(dict)
    core: "Condition | None" = None  # the whole rule in the core edition, where it differs

    def __attrs_post_init__(self) -> None:
        _check_if_given(DAMAGE_TYPES, "damage type", self.tick_type, *self.adds_types)
        check_flat_keys(self.damage, reduction=self.reduction, box_stops=self.box_stops)
        if not 0 <= self.stride <= 10:
            raise Refusal("stride multiplies the stride, by 0 to 10.")
        for key, level in self.acts_as.items():
            _check_if_given(
                (*DEFENSES, *DAMAGE_TYPES), "defense or damage type", key.partition(":")[2]
            )
            if level < 0:
                raise Refusal(f"The level of {key} cannot be below 0.")
        super().__attrs_post_init__()

    @property
    def shows_level(self) -> bool:
        """A wound's severity counts down, so it always shows."""
        return self.scaled or self.kind == "wound"

    @property
    def strength(self) -> str:
        fixed = self.kind == "wound" and not self.scaled
        return f"wound {self.level}" if fixed else super().strength


resolve_types(Condition)


@frozen(kw_only=True)
class Ability:
    """A homebrew special ability: what a boon does, always in force on whoever lists it."""

    text: str = ""
    damage: int = 0  # added to the damage that its bearer deals
    reduction: int = 0  # taken off each hit on its bearer
    box_stops: int = 0  # what an armor or shield box takes off, in place of half
    defense: int = 0
    iron: int = 0  # added to that defense alone
    ward: int = 0
    grit: int = 0
    acts: int = 0
    reacts: int = 0
    stride: float = 1.0  # what it multiplies the stride by
    checks: int = 0  # advantage, or below 0 disadvantage
    attacks: int = 0
    effect_dice: int = 0
    regenerates: bool = False

    def __attrs_post_init__(self) -> None:
        self.as_rule()

    def as_rule(self) -> Condition:
        return Condition(kind="ability", **asdict(self))


@frozen(kw_only=True)
class Weapon:
    die: str
    two_handed: str = ""
    reach: int = 5
    range: int = 0
    light: bool = False
    heavy: bool = False
    piercing: bool = False
    hands: Literal[1, 2] = 1
    types: tuple[str, ...] = ("kinetic",)

    def __attrs_post_init__(self) -> None:
        _check_die(self.die)
        if self.two_handed:
            _check_die(self.two_handed)
        _check_if_given(DAMAGE_TYPES, "damage type", *self.types)


@frozen(kw_only=True)
class Grant:
    """An effect that a power or an attack gives."""

    effect: str
    level: int = 0
    per_rating: int = 0
    detail: str = ""
    rounds: int = 0
    vs: str = ""  # only if the roll beat this defense

    def __attrs_post_init__(self) -> None:
        _check_if_given(DEFENSES, "defense", self.vs)
        if min(self.level, self.per_rating, self.rounds) < 0:
            raise Refusal(f"The level, per_rating and rounds of {self.effect} cannot be below 0.")


def read_grant(text: str) -> Grant:
    """`burning`, `burning 2` or `exposed:iron`."""
    name, _, level = text.partition(" ")
    name, _, detail = name.partition(":")
    return Grant(effect=name, level=int(level or 0), detail=detail)


Irregular: TypeAlias = Literal[
    "", "acid-arrow", "advance", "attack", "bash", "block", "bolster-defense", "carouse", "cleanse",
    "dodge", "exhale", "feint", "fog", "inhale", "inner-flame", "interrupt", "off-hand-strike",
    "parry", "plasmic-darts", "wolfbite",
]  # fmt: skip
"""The powers that do more than their keys say. Each has a function in `rules/special_powers.py`."""


@frozen(kw_only=True)
class Power:
    text: str = ""
    damage: str = field(default="", metadata=AMOUNT)  # dice or a number, in place of `dice`
    healing: str = field(default="", metadata=AMOUNT)  # for its user, if it also harms
    needs: dict[str, int] = Factory(dict)
    cost: Literal["act", "react", "either", "both", "two-acts", "downtime"] = "act"
    stress: int = 0
    react_stress: int = 0
    needs_ability: str = ""
    spell: bool | None = None  # unless it is said, one that rolls Utter is a spell
    utter: bool = False  # an older name for `spell`
    target: Literal["foe", "ally", "self"] = "foe"
    targets: int = 0  # how many at most; 0 for any number
    melee: bool = False
    check: bool = False  # its roll is no attack
    roll: str = ""  # action/attribute
    vs: tuple[str, ...] = ()  # damage goes by the first
    dice: Literal["", "one", "half", "rating"] = ""
    die: str = "weapon"
    attribute_die: bool = False
    types: tuple[str, ...] = ("kinetic",)
    hit: tuple[Grant, ...] = ()
    always: tuple[Grant, ...] = ()
    stance: bool = False
    strikes: int = 0  # basic attacks
    charge: bool = False
    map: str = ""  # what the GM does on the map
    upgrade: str = ""  # the same, for one who has its upgrade
    plays_as: Irregular = ""  # a key, so that a copy under another name keeps the function

    def __attrs_post_init__(self) -> None:
        action, _, attribute = self.roll.partition("/")
        self._settle_amounts()
        if (self.roll or (self.vs and not self.damage)) and not (action and attribute):
            raise Refusal('An attack needs its roll, such as roll = "utter/will".')
        if (self.dice or self.hit) and not self.vs:
            raise Refusal('A power that hits needs a defense, such as vs = ["iron"].')
        if not 0 <= self.strikes <= 10:
            raise Refusal("The limit for strikes is 10.")
        if self.targets < 0:
            raise Refusal("The number of targets cannot be below 0, which means any number.")
        _check_if_given(ACTIONS, "action", action)
        _check_if_given(ATTRIBUTES, "attribute", attribute)
        _check_if_given((*ACTIONS, *ATTRIBUTES, "shield"), "requirement", *self.needs)
        _check_known(DEFENSES, "defense", *self.vs)
        _check_if_given(DAMAGE_TYPES, "damage type", *self.types)
        if self.die not in ("weapon", "attribute"):
            _check_die(self.die)

    def _settle_amounts(self) -> None:
        """Check `damage` and `healing`, and fill in what they let an entry leave unsaid."""
        _check_amount("damage", self.damage)
        _check_amount("healing", self.healing)
        if self.damage and self.dice:
            raise Refusal("Give damage, such as 3d6, or dice that go by a rating, but not both.")
        if self.damage and self.roll and not self.vs:
            object.__setattr__(self, "vs", ("iron",))
        if self.healing and not self.harms and self.target == "foe":
            object.__setattr__(self, "target", "ally")

    @property
    def harms(self) -> bool:
        return bool(self.damage or self.dice or self.strikes or (self.vs and self.target == "foe"))

    def function(self, name: str) -> str:
        """Whose function plays it. Homebrew under a printed name need not say."""
        return self.plays_as or name

    @property
    def is_spell(self) -> bool:
        if self.spell is not None:
            return self.spell
        return self.utter or self.roll.startswith("utter/")


@frozen
class Book:
    wound: dict[str, Condition]
    condition: dict[str, Condition]
    boon: dict[str, Condition]
    stance: dict[str, Condition]
    weapon: dict[str, Weapon]
    power: Mapping[str, Power]
    ability: dict[str, Ability]

    def __attrs_post_init__(self) -> None:
        effects = self.editions["summary"]  # both editions have the same names and details
        for kind, rules in self._effect_tables.items():
            for name, rule in rules.items():
                with checking(kind, name):
                    for key in (*rule.acts_as, *(rule.core.acts_as if rule.core else ())):
                        _check_known(effects, "effect", key.partition(":")[0])
        for name, power in at_hand(self.power).items():
            with checking("power", name):
                for grant in (*power.hit, *power.always):
                    _check_known(effects, "effect", grant.effect)
                    if details := effects[grant.effect].details:
                        _check_if_given(details, f"detail of {grant.effect} called", grant.detail)
                if power.stance:
                    _check_known(self.stance, "stance", name)

    @property
    def _effect_tables(self) -> dict[str, dict[str, Condition]]:
        return {
            "wound": self.wound,
            "condition": self.condition,
            "boon": self.boon,
            "stance": self.stance,
        }

    @cached_property
    def ability_rules(self) -> dict[str, Condition]:
        return {name: ability.as_rule() for name, ability in self.ability.items()}

    @cached_property
    def editions(self) -> dict[str, dict[str, Condition]]:
        """For each edition, every effect by name, with its kind and details filled in."""
        details = {"": (), "defense": DEFENSES, "damage-type": DAMAGE_TYPES}
        summary, core = {}, {}
        for kind, rules in self._effect_tables.items():
            for name, rule in rules.items():
                summary[name] = rule = evolve(rule, kind=kind, details=details[rule.names])
                core[name] = (
                    evolve(rule.core, kind=kind, details=rule.details) if rule.core else rule
                )
        return {"summary": summary, "core": core}


RULEBOOK = Rulebook(
    Book, __package__, "effects.toml", "weapons.toml", later={"power": ["powers.toml"]}
)


def rulings() -> dict[str, dict[str, str]]:
    """Texts to look up, by kind and name. Homebrew cannot change them."""
    return read_data(__package__, "rulings.toml")
