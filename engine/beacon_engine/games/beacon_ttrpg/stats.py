"""A combatant's sheet and present condition, and the numbers that effects change."""

from typing import Literal, TypeAlias

from beacon_engine.model.frozen import frozen
from beacon_engine.rules import combatant
from beacon_engine.rules import table as core

from .book import RULEBOOK, Ability, Book, Condition, Score

Modifier: TypeAlias = Literal["dodge", "adef", "armor", "accuracy", "attacked", "damage"]
Defense: TypeAlias = Literal["dodge", "adef", "armor"]
DEFENSES: dict[Defense, str] = {"dodge": "Dodge", "adef": "A-Def", "armor": "Armor"}


@frozen
class Sheet:
    """What the GM gave."""

    max_hp: int
    initiative: tuple[int, ...] = (5,)  # in order; a PC's is not used
    dodge: int = 8
    adef: int = 8
    armor: int = 0
    grit: int = 0
    bulk: int = 0
    save_target: int = 10
    dmg: str = ""
    dmg_type: str = "physical"
    ranged: bool = False
    aetheric: bool = False
    weapon: tuple[str, ...] = ()
    max_mp: int = 0
    max_recoveries: int = 0
    max_stress: int = 6
    max_wounds: int = 4
    agility: int | None = None
    mind: int | None = None
    size: int = 1  # 0 is Size 1/2
    abilities: tuple[str, ...] = ()

    def score(self, name: Score) -> int:
        return getattr(self, name) or 0


@frozen
class Stats:
    sheet: Sheet
    hp: int
    mp: int = 0
    recoveries: int = 0
    stress: int = 0
    overstress: int = 0
    wounds: int = 0
    discord: int = 0
    surge_level: int = 0
    # For this fight only:
    focus: int = 0
    has_surged: bool = False
    readied_for: str = ""  # the trigger of a readied action, in the GM's words
    # For this round only:
    used: tuple[str, ...] = ()  # what can be done once a round
    surges: int = 0
    missed: int = 0  # turns whose phase had passed when it arrived
    release: Literal["", "called", "held"] = ""  # a channeler, once `next` stops at them; and after
    # For this turn only:
    spent: tuple[str, ...] = ()  # of standard, minor and movement
    paid: tuple[str, ...] = ()  # attacks still to make, by what paid for each
    reacted: bool = False
    surging: bool = False


Table: TypeAlias = core.Table[Stats]
Combatant: TypeAlias = combatant.Combatant[Stats]


def state(who: Combatant) -> str:
    stats = who.stats
    if who.pc:
        return "out" if stats.wounds >= stats.sheet.max_wounds else "up"
    return "up" if stats.hp > 0 else "dead"


def life(who: Combatant) -> int:
    """All the damage that it takes to put them out."""
    stats = who.stats
    refills = max(0, stats.sheet.max_wounds - stats.wounds - 1) if who.pc else 0
    return stats.hp + refills * stats.sheet.max_hp


def is_elite(who: Combatant) -> bool:
    return not who.pc and len(who.stats.sheet.initiative) > 1


def book(table: Table) -> Book:
    return RULEBOOK.of(table.homebrew)


def abilities_of(table: Table, who: Combatant) -> dict[str, Ability]:
    """Those on the sheet that the book has."""
    known = book(table).ability
    return {name: known[name] for name in who.stats.sheet.abilities if name in known}


def rule_of(table: Table, name: str, kind: str) -> Condition | None:
    """An effect's rule. A tag has none, and nor has an effect that the book lacks."""
    return None if kind == "tag" else book(table).effects.get(name)


def modifiers(table: Table, who: Combatant, what: Modifier) -> dict[str, int]:
    """What each of the combatant's effects adds to a number, by the effect's name."""
    return {
        effect.name: getattr(rule, what) * rule.times(effect.level)
        for effect in who.effects
        if (rule := rule_of(table, effect.name, effect.kind)) and getattr(rule, what)
    }


def defense(table: Table, who: Combatant, what: Defense) -> int:
    base: int = getattr(who.stats.sheet, what)
    return max(0, base + sum(modifiers(table, who, what).values())) if who.effects else base


def explained(table: Table, who: Combatant, what: Defense) -> str:
    """`Dodge 8`, or `Dodge 6 = 8 − 2 slowed`."""
    said = f"{DEFENSES[what]} {defense(table, who, what)}"
    changes = "".join(
        f" {'+' if by > 0 else '−'} {abs(by)} {name}"
        for name, by in modifiers(table, who, what).items()
    )
    return f"{said} = {getattr(who.stats.sheet, what)}{changes}" if changes else said
