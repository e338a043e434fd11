"""What effects, armor and shields do to the numbers."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from beacon_engine.dice.roller import Roll

from ..book.amounts import Amount, number, worked_out
from ..book.modifiers import DiceKey, NumberKey
from ..stats import Combatant, Table, book
from .conditions import Source, is_plain, reason_for, sources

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
    table: Table,
    who: Combatant,
    key: NumberKey,
    about: Collection[str] = (),
    standing: bool | None = None,
) -> list[Modifier]:
    """What each thing in force gives. `standing` keeps to the sheet's own, or to effects."""
    found = []
    for source in sources(table, who, about, key):
        amount = getattr(source.rule, key)
        if (
            amount != ""
            and (amount or key == "least_skill")
            and standing in (None, source.is_standing)
        ):
            found.append((source.name, _value(source, amount, who)))
    return found


def _value(source: Source, amount: Amount, who: Combatant) -> int:
    if isinstance(amount, int):
        return amount * source.times
    return number(amount, who.stats.sheet, source.strength)


def net_edge(reasons: Sequence[Modifier]) -> tuple[int, str]:
    """Whether the best (1) or worst (-1) of two rolls is kept, and words that say why."""
    net = sum({way for _, way in reasons})
    why = ", ".join(name for name, way in reasons if way == net)
    return net, f" ({'best' if net > 0 else 'worst'} of two, {why})" if net else ""


@lru_cache(maxsize=256)
def weapon_words(
    name: str, traits: tuple[str, ...], ranged: bool, magic: bool = False
) -> frozenset[str]:
    """The words for `when` of an attack with this weapon."""
    words = {
        "ranged" if ranged else "melee": True,
        "unarmed" if name == "unarmed" else "armed": True,
        "magic" if magic else "nonmagical": True,
        "thrown": ranged and "T" in traits,
        "subtle": "S" in traits,
        "two-handed": "2H" in traits,
    }
    return frozenset(["weapon", name, *(word for word, is_so in words.items() if is_so)])


def dice_from_effects(
    table: Table, who: Combatant, key: DiceKey, about: Collection[str] = ()
) -> list[tuple[str, str]]:
    """Each reason, and its dice."""
    return [
        (name, worked_out(dice, who.stats.sheet, strength))
        for name, rule, strength, *_ in sources(table, who, about, key)
        if (dice := getattr(rule, key))
    ]


def has_shield(who: Combatant) -> bool:
    return bool(who.stats.sheet.shield) and not who.has("shieldless")


def speed(table: Table, who: Combatant) -> int:
    feet = max(0, who.stats.sheet.speed + total_of(from_effects(table, who, "speed")))
    return feet // (2 if who.has("prone") or reason_for(table, who, "half_speed") else 1)


class ArmorClass(NamedTuple):
    base: int
    modifiers: Sequence[Modifier]

    @property
    def total(self) -> int:
        return self.base + total_of(self.modifiers)

    def __str__(self) -> str:
        added = modifiers_text(self.modifiers)
        return f"AC {self.total} ({self.base}{added})" if added else f"AC {self.total}"


def armor_class(
    table: Table, who: Combatant, piercing: bool = False, about: Collection[str] = ()
) -> ArmorClass:
    """`about` has the words of the attack that it faces."""
    sheet = who.stats.sheet
    if sheet.ac is None:
        armor = book(table).armor.get(sheet.armor)
        worn = armor.ac if armor else UNARMORED
        shield = _shield_bonus(who, worn)
        base = worn + shield + sheet.mod("dex")
    else:
        base, shield = sheet.ac, 1 if sheet.shield else 0
    modifiers: list[Modifier] = []
    if piercing:
        modifiers.append(("pierced", min(0, UNARMORED + sheet.mod("dex") - base)))
    elif shield and who.has("shieldless"):
        modifiers.append(("shieldless", -shield))
    worn_ac = ArmorClass(base, modifiers)
    return worn_ac if is_plain(who) else _with_all_in_force(table, who, worn_ac, piercing, about)


def _shield_bonus(who: Combatant, worn: int) -> int:
    shield = who.stats.sheet.shield
    return max(1, (14 if shield == "large" else 13) - worn) if shield else 0


def _with_all_in_force(
    table: Table, who: Combatant, worn: ArmorClass, piercing: bool, about: Collection[str]
) -> ArmorClass:
    """An AC that the GM gave already holds what foci and arts add at all times."""
    sheet, modifiers = who.stats.sheet, []
    is_given = sheet.ac is not None
    innate = from_effects(table, who, "base_ac", about, standing=False if is_given else None)
    if innate:
        name, ac = max(innate, key=lambda each: each[1])
        shield = _shield_bonus(who, ac) if has_shield(who) and not piercing else 0
        if (gain := ac + shield + sheet.mod("dex") - worn.total) > 0:
            modifiers.append((name, gain))
    for source in sources(table, who, about):
        at_all_times = source.is_standing and set(source.rule.when) <= {"unarmored", "shieldless"}
        if source.rule.ac and not (is_given and at_all_times):
            modifiers.append((source.name, _value(source, source.rule.ac, who)))
    modifiers += worn.modifiers
    for name, cap in from_effects(table, who, "ac_cap", about):
        over = worn.base + total_of(modifiers) - cap
        over = min(over, dict(modifiers).get(name, over))  # it takes back only what it gave
        if over > 0:
            modifiers.append((f"{name}'s limit", -over))
    return ArmorClass(worn.base, modifiers)
