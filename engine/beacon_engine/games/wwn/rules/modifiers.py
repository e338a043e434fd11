"""What effects, armor and shields do to the numbers."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeAlias

from beacon_engine.dice.roller import Roll

from ..amounts import number, worked_out
from ..modifiers import DiceKey, NumberKey
from ..stats import Combatant, Table, book
from .conditions import sources

Modifier: TypeAlias = tuple[str, int]
"""A reason, and what it adds."""
UNARMORED = 10


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def modifiers_text(modifiers: Sequence[Modifier]) -> str:
    """Text to follow a number: ` + 2 charge − 4 snap`."""
    return "".join(f" {'+' if n > 0 else '−'} {abs(n)} {reason}" for reason, n in modifiers if n)


def total_of(modifiers: Sequence[Modifier]) -> int:
    return sum([amount for _, amount in modifiers])


def explained(roll: Roll, modifiers: Sequence[Modifier]) -> str:
    """A roll with its modifiers: `d20[9] + 2 + 2 charge = 13`."""
    if not (added := modifiers_text(modifiers)):
        return str(roll)
    return f"{roll.working or roll.total}{added} = {roll.total + total_of(modifiers)}"


def from_effects(
    table: Table, who: Combatant, key: NumberKey, about: Collection[str] = ()
) -> list[Modifier]:
    """What each thing in force gives for this key."""
    found = []
    for name, rule, strength, times, _ in sources(table, who, about):
        if amount := getattr(rule, key):
            is_plain = isinstance(amount, int)
            found.append(
                (name, amount * times if is_plain else number(amount, who.stats.sheet, strength))
            )
    return found


def dice_from_effects(
    table: Table, who: Combatant, key: DiceKey, about: Collection[str] = ()
) -> list[tuple[str, str]]:
    """Each reason, and its dice."""
    return [
        (name, worked_out(dice, who.stats.sheet, strength))
        for name, rule, strength, *_ in sources(table, who, about)
        if (dice := getattr(rule, key))
    ]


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
        added = modifiers_text(self.modifiers)
        return f"AC {self.total} ({self.base}{added})" if added else f"AC {self.total}"


def armor_class(table: Table, who: Combatant, piercing: bool = False) -> ArmorClass:
    sheet = who.stats.sheet
    if sheet.ac is None:
        armor = book(table).armor.get(sheet.armor)
        worn = armor.ac if armor else UNARMORED
        shield = max(1, (14 if sheet.shield == "large" else 13) - worn) if sheet.shield else 0
        base = worn + shield + sheet.mod("dex")
    else:
        base, shield = sheet.ac, 1 if sheet.shield else 0
    modifiers = from_effects(table, who, "ac")
    if piercing:
        modifiers.append(("pierced", min(0, UNARMORED + sheet.mod("dex") - base)))
    elif shield and who.has("shieldless"):
        modifiers.append(("shieldless", -shield))
    return ArmorClass(base, modifiers)
