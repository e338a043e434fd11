"""The shapes of the game's tables, which homebrew shares."""

from functools import cache, cached_property
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import unknown
from beacon_engine.rules.rulebook import Rulebook, TickingRule, read_data

from .notation import parse_shock, read_dice

SCORES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
SAVES = {
    "physical": ("str", "con"),
    "evasion": ("dex", "int"),
    "mental": ("wis", "cha"),
    "luck": (),
}
TRAITS = {
    "2H": "two-handed",
    "AP": "armor piercing",
    "FX": "fixed",
    "L": "long",
    "LL": "less lethal",
    "N": "numerous",
    "PM": "precisely murderous",
    "R": "reload",
    "S": "subtle",
    "SR": "slow reload",
    "SS": "single shot",
    "T": "throwable",
}
Cost: TypeAlias = Literal["main", "move", "both", "on-turn", "instant"]
COSTS = {
    "main": "Main",
    "move": "Move",
    "both": "Main + Move",
    "on-turn": "On Turn",
    "instant": "Instant",
}


@frozen(kw_only=True)
class Condition(TickingRule):
    """A wound, condition or boon. If it is scaled, its numbers count once for each level."""

    ac: int = 0
    hit: int = 0
    damage: int = 0
    saves: int = 0
    helpless: bool = False
    stops_shock: bool = False
    lasts: Literal["", "round", "turn"] = ""  # unless the GM gives a duration


@frozen(kw_only=True)
class Weapon:
    dmg: str
    shock: str = "none"
    attributes: tuple[str, ...] = ("str",)  # the better one counts
    range: str = ""  # normal/long, in feet
    traits: tuple[str, ...] = ()
    ranged: bool = False  # no use in melee

    def __attrs_post_init__(self) -> None:
        read_dice(self.dmg)
        if (shock := parse_shock(self.shock)) and shock.by_weapon:
            raise Refusal("A weapon's Shock is written as 2/13, 3/- or none.")
        for words, known, what in (
            (self.attributes, SCORES, "attribute"),
            (self.traits, TRAITS, "trait"),
        ):
            for word in words:
                if word not in known:
                    raise unknown(word, known, what)


@frozen(kw_only=True)
class Armor:
    ac: int
    weight: Literal["light", "medium", "heavy"] = "light"
    sealed: bool = False  # turns ordinary one-handed weapons, as grand plate does


@frozen
class Book:
    wound: dict[str, Condition]
    condition: dict[str, Condition]
    boon: dict[str, Condition]
    weapon: dict[str, Weapon]
    armor: dict[str, Armor]

    @cached_property
    def effects(self) -> dict[str, Condition]:
        """Every effect by name, with its kind filled in."""
        return {
            name: evolve(
                rule, kind=kind, level=rule.level or (1 if rule.scaled or kind == "wound" else None)
            )
            for kind in ("wound", "condition", "boon")
            for name, rule in getattr(self, kind).items()
        }


@frozen(kw_only=True)
class Action:
    """One of the book's combat actions."""

    cost: Cost
    text: str
    attack: bool = False  # it pays for the attack that follows
    gives: str = ""
    clears: str = ""
    also: tuple[str, ...] = ()  # its other names


RULEBOOK = Rulebook(Book, __package__, "effects.toml", "gear.toml")


@cache
def combat_actions() -> dict[str, Action]:
    return {name: Action(**each) for name, each in read_data(__package__, "actions.toml").items()}
