"""The effects in force on a combatant, and what they do to the defenses."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from beacon_engine.model.caching import once_for_each_pair
from beacon_engine.model.state import Effect

from ..book import Condition
from ..stats import Combatant, Table, book, conditions

Modifier: TypeAlias = tuple[str, int]
"""A reason, and how much."""


InForce: TypeAlias = tuple[Effect, Condition]
INNATE = "innate"
"""The reason that is given for a sheet's own flat rules."""


@lru_cache(maxsize=64)
def _innate(damage: int, reduction: int, box_stops: int, acts: int, reacts: int) -> InForce:
    rule = Condition(
        damage=damage, reduction=reduction, box_stops=box_stops, acts=acts, reacts=reacts
    )
    return Effect(INNATE, "ability", 1), rule


def lasting_rules(table: Table, who: Combatant) -> list[InForce]:
    """The sheet's flat rules and its homebrew abilities, as effects that never end."""
    s = who.stats.sheet
    found = [_innate(*s.flat_rules)] if s.flat_rules else []
    if s.abilities and table.homebrew:
        rules = book(table).ability_rules.items()
        found += [(Effect(name, "ability", 1), rule) for name, rule in rules if s.has(name)]
    return found


def in_force(table: Table, who: Combatant) -> Sequence[InForce]:
    if table.homebrew or who.stats.sheet.flat_rules:
        return [*lasting_rules(table, who), *_effects_in_force(table, who)]
    return _with_rules(who.effects, conditions(table)) if who.effects else ()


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


def _effects_in_force(table: Table, who: Combatant) -> Sequence[InForce]:
    return _with_rules(who.effects, conditions(table)) if who.effects else ()


@once_for_each_pair
def _with_rules(effects: Sequence[Effect], rules: dict[str, Condition]) -> Sequence[InForce]:
    """Effects with their rules, those that another acts as included, and each only once."""
    found = {e.key: (e, rules[e.name]) for e in effects if e.kind != "tag" and e.name in rules}
    for effect, rule in list(found.values()):
        for key, level in rule.acts_as.items():
            name, _, detail = key.partition(":")
            if key not in found or (found[key][0].level or 0) < level:
                # `name` is the cause, for the log. `kind` is what it acts as, for `counts_as`.
                found[key] = (Effect(effect.name, name, level, detail or None), rules[name])
    return tuple(found.values())


def counts_as(table: Table, who: Combatant, name: str) -> bool:
    effects = _effects_in_force(table, who)
    return bool(effects) and any(name in (effect.name, effect.kind) for effect, _ in effects)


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
    if who.stats.state == "dying":
        return Defense(name, 6, fixed_by="dying")
    effects = in_force(table, who)
    if not (effects or cover or situation):
        return Defense(name, who.stats.sheet.base_defense(name), (), "")
    # Keyed so that cover counts once, and so does each rule.
    modifiers: dict[int | str, Modifier] = {"cover": (cover, 5)} if cover else {}
    for effect, rule in effects:
        if rule.defense_is:
            return Defense(name, rule.defense_is, fixed_by=effect.name)
        change = rule.defense + getattr(rule, name)
        if change and effect.detail in (None, name, *types):
            modifiers["cover" if rule.cover else id(rule)] = (effect.name, change)
    return Defense(name, who.stats.sheet.base_defense(name), (*modifiers.values(), *situation))
