"""The shapes of the game's tables, which homebrew shares, and their notation for damage."""

import re
from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from attrs import evolve

from beacon_engine.dice.notation import parse_dice
from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen
from beacon_engine.model.text import quoted, squash, unknown
from beacon_engine.rules.rulebook import Rulebook, TickingRule, checking, read_data
from beacon_engine.rules.shelf import Shelf, at_hand

from .amounts import SKILLS
from .files import PACKAGE
from .foci import Focus, focus_names
from .modifiers import Modifiers, check_endings
from .powers import Power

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


ANY_AC = 999
WORDS_FOR_NONE = ("none", "no", "n/a", "-", "0", "")
_WEAPON = r"(?:wpn|(?:by)?weapon)\.?([+-][0-9]{1,4})?"
_SHOCK = re.compile(rf"(?:([0-9]{{1,4}})|{_WEAPON})(?:/(?:ac)?([0-9]{{1,2}}|-+|any|all)(?:ac)?)?")


class WrittenShock(NamedTuple):
    """Shock as a stat block prints it: `3/AC 15`, `4/-`, `Wpn+1`."""

    by_weapon: bool
    points: int  # on top of the weapon's, if it goes by one
    limit: int | None


@lru_cache(maxsize=256)
def weapon_bonus(dmg: str) -> int | None:
    """The 1 of `Wpn+1`; None where the damage is no weapon's."""
    found = re.fullmatch(_WEAPON, squash(dmg))
    return int(found[1] or 0) if found else None


def read_dice(word: str) -> str:
    """Refuses what is not dice, or has no room for a bonus to be added."""
    parse_dice(word)
    parse_dice(f"{word}+99999")
    return squash(word)


@lru_cache(maxsize=256)
def parse_shock(word: str) -> WrittenShock | None:
    text = squash(word)
    if text in WORDS_FOR_NONE:
        return None
    found = _SHOCK.fullmatch(text)
    if not found or (found[1] and not found[3]):
        raise Refusal(
            f"{quoted(word)} is not Shock. Write 2/13 for 2 points up to AC 13, "
            "3/- for any AC, Wpn+1 or none."
        )
    limit = None if not found[3] else int(found[3]) if found[3].isdigit() else ANY_AC
    return WrittenShock(not found[1], int(found[1] or found[2] or 0), limit)


@frozen(kw_only=True)
class Condition(TickingRule, Modifiers):
    """A wound, condition or boon. If it is scaled, its plain numbers count once for each level."""

    lasts: Literal["", "round", "turn"] = ""  # unless the GM gives a duration
    tick_type: str = ""  # of the damage each turn
    ends_on: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        Modifiers.__attrs_post_init__(self)
        TickingRule.__attrs_post_init__(self)
        check_endings(self.ends_on)


@frozen(kw_only=True)
class Weapon:
    dmg: str
    shock: str = "none"
    attributes: tuple[str, ...] = ("str",)  # the better one counts
    range: str = ""  # normal/long, in feet
    traits: tuple[str, ...] = ()
    ranged: bool = False  # no use in melee
    skill: str = ""  # to hit, if not Stab or Shoot; `punch/stab` is the better
    adds_skill: bool = False  # to its damage

    def __attrs_post_init__(self) -> None:
        read_dice(self.dmg)
        if (shock := parse_shock(self.shock)) and shock.by_weapon:
            raise Refusal("A weapon's Shock is written as 2/13, 3/- or none.")
        for words, known, what in (
            (self.attributes, SCORES, "attribute"),
            (self.traits, TRAITS, "trait"),
            (self.skill.split("/") if self.skill else (), SKILLS, "skill"),
        ):
            for word in words:
                if word not in known:
                    raise unknown(word, known, what)


@frozen(kw_only=True)
class Armor:
    ac: int
    weight: Literal["light", "medium", "heavy"] = "light"
    sealed: bool = False  # turns ordinary one-handed weapons, as grand plate does
    bulky: bool = False  # over 2 Encumbrance, and so too much for Armored Magic at level 1


@frozen
class Book:
    """All the tables. Only a power names other entries: its effects."""

    wound: dict[str, Condition]
    condition: Mapping[str, Condition]
    boon: Mapping[str, Condition]
    weapon: dict[str, Weapon]
    armor: dict[str, Armor]
    spell: Mapping[str, Power]
    art: Mapping[str, Power]
    power: Mapping[str, Power]  # a creature's own, a focus's, or lent by an effect
    focus: Mapping[str, Focus]

    def __attrs_post_init__(self) -> None:
        for table, powers in (("spell", self.spell), ("art", self.art), ("power", self.power)):
            for name, power in at_hand(powers).items():
                with checking(table, name):
                    for effect in power.effects:
                        if effect not in self.effects:
                            raise unknown(effect, self.effects, "effect")

    @cached_property
    def focus_names(self) -> dict[str, tuple[str, str]]:
        return focus_names(self.focus)

    @cached_property
    def effects(self) -> Mapping[str, Condition]:
        """Every effect by name, with its kind filled in."""
        return Shelf(self._effects(at_hand), lambda: self._effects(dict))

    def _effects(
        self, part: Callable[[Mapping[str, Condition]], Mapping[str, Condition]]
    ) -> dict[str, Condition]:
        tables = {"wound": self.wound, "condition": self.condition, "boon": self.boon}
        return {
            name: evolve(
                rule, kind=kind, level=rule.level or (1 if rule.scaled or kind == "wound" else None)
            )
            for kind, rules in tables.items()
            for name, rule in part(rules).items()
        }


@frozen(kw_only=True)
class Action:
    """One of the book's combat actions."""

    cost: Cost
    text: str
    attack: bool = False  # it pays for the attack that follows
    gives: str = ""  # an effect, to whoever takes the action
    clears: str = ""  # an effect that it ends
    also: tuple[str, ...] = ()  # its other names


_SPELLS, _ARTS = ("spells*.toml",), ("arts/*.toml",)
_FOCI = ("foci.toml",)
RULEBOOK = Rulebook(
    Book,
    PACKAGE,
    "effects.toml",
    "gear.toml",
    later={
        "focus": _FOCI,
        "power": (*_FOCI, *_SPELLS, "abilities.toml"),
        "spell": _SPELLS,
        "art": _ARTS,
        "condition": _SPELLS + _ARTS,
        "boon": _SPELLS + _ARTS + _FOCI,
    },
)


@cache
def combat_actions() -> dict[str, Action]:
    return {name: Action(**each) for name, each in read_data(PACKAGE, "actions.toml").items()}
