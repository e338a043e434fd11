"""The shapes of the game's tables, which homebrew shares."""

from functools import cached_property

from attrs import evolve

from beacon_engine.dice.notation import parse_dice
from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen
from beacon_engine.model.text import unknown
from beacon_engine.rules.flat_damage import check_flat_keys
from beacon_engine.rules.rulebook import EffectRule, Rulebook, checking, read_data

ATTRIBUTES = ("strength", "sense", "mobility", "intellect", "wit")
DIE_SEQUENCE = ("d4", "d6", "d8", "d12", "d20")
STRESSES = ("damage", "fatigue")
MOST_MODIFIER_DICE = 20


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
        for words, known, what in (
            ([self.stress], STRESSES, "kind of stress"),
            (self.attributes, ATTRIBUTES, "attribute"),
            ([self.die] if self.die else [], DIE_SEQUENCE, "attribute die"),
        ):
            for word in words:
                if word not in known:
                    raise unknown(word, known, what)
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


@frozen
class Book:
    injury: dict[str, Condition]
    condition: dict[str, Condition]
    boon: dict[str, Condition]

    def __attrs_post_init__(self) -> None:
        """Homebrew that replaces a printed injury must not leave that injury's row empty."""
        for name, printed in read_data(__package__, "effects.toml")["injury"].items():
            stress, number = printed.get("stress", "damage"), printed["number"]
            with checking("injury", name):
                if (stress, number) not in self.injury_tables:
                    raise Refusal(f"The {stress} injuries need one with number = {number}.")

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


RULEBOOK = Rulebook(Book, __package__, "effects.toml")
