"""The effects in force on a combatant, and what they do to the defenses."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from ..stats import Combatant, Table
from .standing import InForce, Standing, standing

Modifier: TypeAlias = tuple[str, int]
"""A reason, and how much."""


def in_force(table: Table, who: Combatant) -> Sequence[InForce]:
    return standing(table, who).in_force


def flat_amounts(
    table: Table, who: Combatant, key: Literal["damage", "box_stops"], types: Sequence[str]
) -> list[Modifier]:
    """What each rule in force gives for that key, on damage of these types."""
    return [
        (effect.name, amount * rule.times(effect.level))
        for effect, rule in in_force(table, who)
        if (amount := getattr(rule, key))
        and (rule.names != "damage-type" or effect.detail in (None, *types))
    ]


def counts_as(table: Table, who: Combatant, name: str) -> bool:
    return name in standing(table, who).counts_as


def is_incapacitated(table: Table, who: Combatant) -> bool:
    return who.stats.state != "up" or counts_as(table, who, "incapacitated")


def stride(table: Table, who: Combatant) -> int:
    """The feet that one move covers."""
    feet = float(who.stats.sheet.stride)
    for _, rule in in_force(table, who):
        feet *= rule.stride
    return int(feet)


def use_set_up(who: Combatant, position: str = "risky") -> list[Modifier]:
    """End `set-up`, and give what it does to the target number. Nothing betters controlled."""
    if not (boon := who.effect("set-up")):
        return []
    who.drop(boon)
    return [] if position == "controlled" else [("set-up", -5)]


def total_of(modifiers: Sequence[Modifier]) -> int:
    total = 0
    for _, amount in modifiers:  # several times as quick as `sum`, for so few
        total += amount
    return total


def show_modifiers(modifiers: Sequence[Modifier]) -> str:
    """Such as `− 5 exposed + 5 concealed`."""
    return " ".join(f"{'+' if n > 0 else '−'} {abs(n)} {reason}" for reason, n in modifiers)


class Defense(NamedTuple):
    name: str
    base: int
    modifiers: Sequence[Modifier] = ()
    fixed_by: str = ""  # what sets it to `base`, whatever else applies

    @property
    def total(self) -> int:
        return self.base + total_of(self.modifiers) if self.modifiers else self.base

    def __str__(self) -> str:
        said = f"{self.name.upper()} {self.total}"
        if self.fixed_by:
            return f"{said} ({self.fixed_by})"
        return f"{said} = {self.base} {show_modifiers(self.modifiers)}" if self.modifiers else said


def defense(
    table: Table,
    who: Combatant,
    name: str,
    types: Sequence[str] = (),
    cover: str = "",
    situation: Sequence[Modifier] = (),
) -> Defense:
    """Against an attack of these damage types, from behind this cover."""
    dying = who.stats.state == "dying"
    return _defense(standing(table, who), dying, name, tuple(types), cover, tuple(situation))


@lru_cache(maxsize=8192)
def _defense(
    now: Standing,
    dying: bool,
    name: str,
    types: tuple[str, ...],
    cover: str,
    situation: tuple[Modifier, ...],
) -> Defense:
    if dying:
        return Defense(name, 6, fixed_by="dying")
    # Keyed so that cover counts once, and so does each rule.
    modifiers: dict[int | str, Modifier] = {"cover": (cover, 5)} if cover else {}
    for effect, rule in now.in_force:
        if rule.defense_is:
            return Defense(name, rule.defense_is, fixed_by=effect.name)
        change = rule.defense + getattr(rule, name)
        if change and effect.detail in (None, name, *types):
            modifiers["cover" if rule.cover else id(rule)] = (effect.name, change)
    return Defense(name, now.sheet.base_defense(name), (*modifiers.values(), *situation))
