"""The shapes of the game's tables, which homebrew shares."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal

from attrs import evolve

from beacon_engine.dice.notation import parse_dice
from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen
from beacon_engine.model.text import counted, unknown
from beacon_engine.rules.flat_damage import check_flat_keys
from beacon_engine.rules.rulebook import EffectRule, Rulebook, checking, read_data

ATTRIBUTES = ("strength", "sense", "mobility", "intellect", "wit")
DIE_SEQUENCE = ("d4", "d6", "d8", "d12", "d20")
STRESSES = ("damage", "fatigue")
ASPECTS = ("fire", "water", "wind", "light", "darkness")
MOST_MODIFIER_DICE = 20
EFFECT = "effect"
"""In place of an art's dice: what its attribute roll came to."""


def _check_words(words: Iterable[str], known: Sequence[str], what: str) -> None:
    for word in words:
        if word not in known:
            raise unknown(word, known, what)


@frozen(kw_only=True)
class Condition(EffectRule):
    """An injury, condition or boon. Each roll that it calls for has its name."""

    stress: str = "damage"  # the kind that it deals, and the table of injuries that it is on
    number: int = 0  # its row of that table
    at_once: str = ""  # stress taken instead of bearing it
    tick: str = ""  # stress taken as each turn starts
    per_action: str = ""  # stress taken before each action
    worsens: str = ""  # added to any stress of its kind
    reduction: int = 0  # taken off stress of its kind that comes from outside
    damage: int = 0  # added to the damage of the bearer's strikes
    slows: str = ""  # taken off each turn's movement
    attributes: tuple[str, ...] = ATTRIBUTES  # whose rolls the keys below change
    boosts: int = 0
    snags: int = 0
    doubles_snags: bool = False
    die: str = ""  # rolled in place of the attribute's
    subtracts: str = ""
    effect_is: int = 0
    one_roll: bool = False  # ends with the first roll that it changes

    def __attrs_post_init__(self) -> None:
        _check_words([self.stress], STRESSES, "kind of stress")
        _check_words(self.attributes, ATTRIBUTES, "attribute")
        _check_words(filter(None, [self.die]), DIE_SEQUENCE, "attribute die")
        for dice in self.dice:
            parse_dice(dice)
        check_flat_keys(self.damage, reduction=self.reduction)
        if not 0 <= self.number <= 6:
            raise Refusal("A table of injuries is numbered from 1 to 6.")
        if not all(0 <= count <= MOST_MODIFIER_DICE for count in (self.boosts, self.snags)):
            raise Refusal(f"Give from 0 to the limit of {MOST_MODIFIER_DICE} boosts or snags.")

    @property
    def dice(self) -> list[str]:
        rolled = (self.at_once, self.tick, self.per_action, self.worsens, self.slows)
        return [dice for dice in (*rolled, self.subtracts) if dice]


@frozen(kw_only=True)
class Art:
    """A basic ability or an aspect skill. An amount is a number, dice or `effect`."""

    text: str = ""
    aspects: tuple[str, ...] = ()
    basic: bool = False  # whoever has one of its aspects has it
    passive: bool = False  # it takes no action
    target: Literal["foe", "ally", "any", "self", "none"] = "foe"
    attribute: str = ""  # rolled for its effect
    damage: str = ""
    fatigue: str = ""
    healing: str = ""
    heals: Literal["damage", "fatigue"] = "damage"
    gives: tuple[str, ...] = ()
    rounds: int = 0  # how long what it gives lasts; 0 is until it is cleared
    cost: str = ""  # stress that its user takes
    cost_per_size: int = 0  # the same, for each size past the first
    stress: Literal["damage", "fatigue"] = "fatigue"  # the kind of both costs
    moves: str = ""  # meters
    area: str = ""  # the attribute whose die is its width in meters

    def __attrs_post_init__(self) -> None:
        _check_words(self.aspects, ASPECTS, "aspect")
        _check_words(filter(None, (self.attribute, self.area)), ATTRIBUTES, "attribute")
        for amount in filter(None, (self.damage, self.fatigue, self.healing, self.cost)):
            if amount != EFFECT:
                parse_dice(amount)
            elif not self.attribute:
                raise Refusal("An amount of `effect` needs an attribute to roll.")
        if self.moves:
            parse_dice(self.moves)
        if self.basic and not self.aspects:
            raise Refusal("A basic ability needs an aspect.")
        if min(self.rounds, self.cost_per_size) < 0:
            raise Refusal("Rounds and costs cannot be below 0.")

    @property
    def is_aimed(self) -> bool:
        return self.target not in ("self", "none")

    @property
    def figures(self) -> str:
        """What it rolls, does and costs, in a few words."""
        lasting = f" for {counted(self.rounds, 'round')}" if self.rounds else ""
        parts = (
            "passive" if self.passive else "",
            self.attribute.capitalize(),
            self.damage and f"{self.damage} damage",
            self.fatigue and f"{self.fatigue} fatigue",
            self.healing and f"heals {self.healing} {self.heals}",
            " and ".join(self.gives) + lasting if self.gives else "",
            self.moves and f"moves {self.moves} m",
            self.area and f"as wide as {self.area.capitalize()}",
            self.cost and f"costs {self.cost} {self.stress}",
            f"{self.cost_per_size} {self.stress} a size past 1" if self.cost_per_size else "",
        )
        return ", ".join(filter(None, parts))


@frozen
class Book:
    injury: dict[str, Condition]
    condition: dict[str, Condition]
    boon: dict[str, Condition]
    art: dict[str, Art]

    def __attrs_post_init__(self) -> None:
        """Homebrew that replaces a printed injury must not leave that injury's row empty."""
        for name, printed in read_data(__package__, "effects.toml")["injury"].items():
            stress, number = printed.get("stress", "damage"), printed["number"]
            with checking("injury", name):
                if (stress, number) not in self.injury_tables:
                    raise Refusal(f"The {stress} injuries need one with number = {number}.")
        for name, art in self.art.items():
            with checking("art", name):
                _check_words(art.gives, list(self.effects), "effect")

    @cached_property
    def effects(self) -> dict[str, Condition]:
        tables = {"injury": self.injury, "condition": self.condition, "boon": self.boon}
        return {
            name: evolve(rule, kind=kind)
            for kind, rules in tables.items()
            for name, rule in rules.items()
        }

    @cached_property
    def injury_tables(self) -> dict[tuple[str, int], str]:
        """Names by kind of stress and number. Homebrew comes last, and so takes a row over."""
        return {(rule.stress, rule.number): name for name, rule in self.injury.items()}


RULEBOOK = Rulebook(Book, __package__, "effects.toml", "arts.toml")
