"""What effects, armor and shields do to the numbers."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from beacon_engine.dice.roller import Roll
from beacon_engine.model.state import Effect

from ..book import Condition
from ..stats import Combatant, Table, book

Modifier: TypeAlias = tuple[str, int]
UNARMORED = 10


def working(modifiers: Sequence[Modifier]) -> str:
    return "".join(f" {'+' if n > 0 else '−'} {abs(n)} {reason}" for reason, n in modifiers if n)


def total_of(modifiers: Sequence[Modifier]) -> int:
    return sum([amount for _, amount in modifiers])


def explained(roll: Roll, modifiers: Sequence[Modifier]) -> str:
    """`d20[9] + 2 + 2 charge = 13`."""
    if not (added := working(modifiers)):
        return str(roll)
    return f"{roll.working or roll.total}{added} = {roll.total + total_of(modifiers)}"


def in_force(table: Table, who: Combatant) -> Iterator[tuple[Effect, Condition]]:
    for effect in who.effects:
        if effect.kind != "tag" and (rule := book(table).effects.get(effect.name)):
            yield effect, rule


def from_effects(
    table: Table, who: Combatant, key: Literal["ac", "hit", "damage", "saves"]
) -> list[Modifier]:
    return [
        (effect.name, amount * rule.times(effect.level))
        for effect, rule in in_force(table, who)
        if (amount := getattr(rule, key))
    ]


def helpless(table: Table, who: Combatant) -> str | None:
    """Why someone can do nothing, if so."""
    if who.stats.state != "up":
        return who.stats.state
    return next((effect.name for effect, rule in in_force(table, who) if rule.helpless), None)


def has_shield(who: Combatant) -> bool:
    return bool(who.stats.sheet.shield) and not who.has("shieldless")


def speed(who: Combatant) -> int:
    return who.stats.sheet.speed // (2 if who.has("prone") else 1)


class ArmorClass(NamedTuple):
    base: int
    modifiers: Sequence[Modifier]

    @property
    def total(self) -> int:
        return self.base + total_of(self.modifiers)

    def __str__(self) -> str:
        added = working(self.modifiers)
        return f"AC {self.total} ({self.base}{added})" if added else f"AC {self.total}"


def armor_class(table: Table, who: Combatant, piercing: bool = False) -> ArmorClass:
    sheet = who.stats.sheet
    if sheet.ac is None:
        armor = book(table).armor.get(sheet.armor)
        worn = armor.ac if armor else UNARMORED
        shield = max(1, (14 if sheet.shield == "large" else 13) - worn) if sheet.shield else 0
        base = worn + shield + sheet.mod("dex")
    else:
        base, shield = sheet.ac, int(bool(sheet.shield))
    modifiers = from_effects(table, who, "ac")
    if piercing:
        modifiers.append(("pierced", min(0, UNARMORED + sheet.mod("dex") - base)))
    elif shield and who.has("shieldless"):
        modifiers.append(("shieldless", -shield))
    return ArmorClass(base, modifiers)
