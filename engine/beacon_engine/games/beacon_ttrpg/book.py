"""The shapes of BEACON's tables, which homebrew shares."""

from functools import cached_property
from typing import Literal, TypeAlias

from attrs import evolve, field

from beacon_engine.dice.notation import parse_dice
from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen
from beacon_engine.model.text import counted, unknown
from beacon_engine.rules.flat_damage import check_flat_keys
from beacon_engine.rules.rulebook import AMOUNT, Rulebook, TickingRule, checking, read_data

MOST_ACCURACY = 20
Score: TypeAlias = Literal["bulk", "agility", "mind"]
SCORES: tuple[Score, ...] = ("bulk", "agility", "mind")
_AbilityPhase: TypeAlias = Literal[
    "", "bolster", "channel", "skirmish", "reposition", "brawl", "full-attack"
]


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


@frozen(kw_only=True)
class Ability:
    """A GM's own skill or spell. Each target is attacked, then saves, and then takes the rest."""

    text: str = ""
    phase: _AbilityPhase = ""  # empty suits any; one of `channel` takes effect on release
    action: Literal["standard", "minor", "free", "reaction"] = "standard"
    mp: int = 0
    targets: Literal["", "foe", "foes", "ally", "allies", "self"] = ""  # empty: by what it does
    attack: Literal["", "dodge", "adef"] = ""
    accuracy: int = 0
    save: Literal["", "bulk", "agility", "mind"] = ""
    saved: Literal["half", "nothing", "full"] = "half"  # the damage that one who saves takes
    damage: str = field(default="", metadata=AMOUNT)
    type: str = "physical"
    healing: str = field(default="", metadata=AMOUNT)
    gives: tuple[str, ...] = ()
    level: int = 0  # of what it gives, where that has levels
    rounds: int = 0  # how long that lasts
    clears: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        for dice in filter(None, (self.damage, self.healing)):
            parse_dice(dice)
        _check_accuracy(self.accuracy)
        if min(self.mp, self.level, self.rounds) < 0:
            raise Refusal("MP, a level and rounds are each at least 0.")
        if self.phase == "channel" and self.action != "standard":
            raise Refusal("Channeling takes the standard action.")
        if self.attack and self.targets == "self":
            raise Refusal("An attack needs a target other than its user.")

    def suits(self, phase: str | None) -> bool:
        """Whether a PC may use it in this phase."""
        return not self.phase or phase in (None, "delay", self.phase)

    @property
    def harms(self) -> bool:
        return bool(self.attack or self.save or self.damage)

    @property
    def is_applied(self) -> bool:
        """If not, it is paid for and logged, and the rest is the GM's to do."""
        return self.harms or bool(self.healing or self.gives or self.clears)

    @property
    def is_aimed(self) -> bool:
        return self.targets != "self" if self.targets else self.is_applied

    @property
    def is_friendly(self) -> bool:
        if self.targets:
            return self.targets not in ("foe", "foes")
        return not self.harms and bool(self.healing or self.clears)

    @property
    def takes_several(self) -> bool:
        return self.targets in ("foes", "allies")

    @property
    def cost(self) -> str:
        """`Skirmish, 2 MP`."""
        action = "" if self.action == "standard" else self.action
        parts = (self.phase.replace("-", " ").title(), action, self.mp and f"{self.mp} MP")
        return ", ".join(part for part in parts if part) or "any phase"

    @property
    def does(self) -> str:
        """`Agility save for half, 2d6 fire, prone`."""
        saved = {"half": " for half", "nothing": " for none", "full": ""}[self.saved]
        lasts = f" for {counted(self.rounds, 'round')}" if self.rounds else ""
        parts = (
            (self.takes_several or self.targets == "self", self.targets),
            (self.attack, "vs A-Def" if self.attack == "adef" else "vs Dodge"),
            (self.attack and self.accuracy, accuracy_words(self.accuracy)),
            (self.damage, f"{self.damage} {self.type}"),
            (self.save, f"{self.save.capitalize()} save{saved if self.damage else ''}"),
            (self.healing, f"heals {self.healing}"),
            (self.gives, " and ".join(self.gives) + lasts),
            (self.clears, f"clears {' and '.join(self.clears)}"),
        )
        return ", ".join(said for applies, said in parts if applies)

    def __str__(self) -> str:
        said = f"{self.cost}: {self.does}" if self.does else self.cost
        return f"{said}. {self.text}".rstrip()


def accuracy_words(net: int) -> str:
    return f"{abs(net)} {'accuracy' if net > 0 else 'difficulty'}"


@frozen
class Book:
    condition: dict[str, Condition]
    boon: dict[str, Condition]
    weapon: dict[str, Weapon]
    ability: dict[str, Ability]

    def __attrs_post_init__(self) -> None:
        for name, ability in self.ability.items():
            with checking("ability", name):
                for effect in (*ability.gives, *ability.clears):
                    if effect not in self.effects:
                        raise unknown(effect, self.effects, "effect")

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
