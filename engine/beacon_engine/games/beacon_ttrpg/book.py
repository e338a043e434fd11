"""The shapes of BEACON's tables, which homebrew shares."""

from functools import cached_property

from attrs import evolve

from beacon_engine.dice.notation import parse_dice
from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen
from beacon_engine.rules.flat_damage import check_flat_keys
from beacon_engine.rules.rulebook import Rulebook, TickingRule, read_data

MOST_ACCURACY = 20


def _check_accuracy(*counts: int) -> None:
    if max(map(abs, counts)) > MOST_ACCURACY:
        raise Refusal(f"The limit for accuracy or difficulty is {MOST_ACCURACY}.")


@frozen(kw_only=True)
class Condition(TickingRule):
    """A condition or a boon. If it is scaled, its numbers count once for each level."""

    dodge: int = 0
    adef: int = 0
    armor: int = 0
    damage: int = 0  # added to the damage of the bearer's attacks
    accuracy: int = 0  # on the bearer's attacks; below 0 is difficulty
    attacked: int = 0  # the same, on attacks against the bearer
    tick_type: str = ""
    until_next_turn: bool = False  # unless it is given with a duration

    def __attrs_post_init__(self) -> None:
        _check_accuracy(self.accuracy, self.attacked)
        check_flat_keys(self.damage)
        super().__attrs_post_init__()


@frozen(kw_only=True)
class Weapon:
    """Anything that makes an attack, spells included."""

    damage: str
    type: str = "physical"
    ranged: bool = False
    aetheric: bool = False
    accuracy: int = 0
    mp: int = 0

    def __attrs_post_init__(self) -> None:
        parse_dice(self.damage)
        _check_accuracy(self.accuracy)
        if self.mp < 0:
            raise Refusal("A cost in MP is at least 0.")

    def __str__(self) -> str:
        traits = (
            (True, f"{self.damage} {self.type}"),
            (self.ranged, "ranged"),
            (self.aetheric, "aetheric"),
            (self.accuracy, accuracy_words(self.accuracy)),
            (self.mp, f"{self.mp} MP"),
        )
        return ", ".join(said for applies, said in traits if applies)


def accuracy_words(net: int) -> str:
    return f"{abs(net)} {'accuracy' if net > 0 else 'difficulty'}"


@frozen
class Book:
    condition: dict[str, Condition]
    boon: dict[str, Condition]
    weapon: dict[str, Weapon]

    @cached_property
    def effects(self) -> dict[str, Condition]:
        return {
            name: evolve(rule, kind=kind, level=rule.level or (1 if rule.scaled else None))
            for kind, rules in (("condition", self.condition), ("boon", self.boon))
            for name, rule in rules.items()
        }


RULEBOOK = Rulebook(Book, __package__, "effects.toml", "weapons.toml")


def rulings() -> dict[str, dict[str, str]]:
    """The look-up's text for each action, reaction and rule, by kind and then by name."""
    return read_data(__package__, "rulings.toml")
