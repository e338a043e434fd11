"""What a sensible party does in the minutes between two fights."""

from ..rules.budgets import take_stress
from ..rules.damage import roll_recovery
from ..rules.lingering import revive
from ..rules.wounds import easable, ease_one
from ..stats import TRAUMAS, Combatant, Table
from .odds import average

LAST_TRAUMA = 3  # one more retires a character


def _wake(table: Table, who: Combatant) -> None:
    had = who.stats.traumas
    if len(had) < LAST_TRAUMA:
        revive(table, who, next(each for each in TRAUMAS if each not in had))


def _wants_a_recovery(who: Combatant) -> bool:
    """The staggered spend all but 2 stress on it. Others spend half, and waste no healing."""
    stats, sheet = who.stats, who.stats.sheet
    if stats.is_staggered:
        return stats.stress + 2 < sheet.max_stress
    missing = sheet.full_hp - stats.hp
    return missing >= average(sheet.recovery_dice) and 2 * stats.stress < sheet.max_stress


def catch_breath(table: Table) -> None:
    """Wounds ease away, the dying are revived, and the hurt roll recoveries."""
    for who in table.living:
        while easable(who):
            ease_one(table, who)
        if not who.pc:
            continue
        if who.stats.state == "dying":
            _wake(table, who)
        while who.stats.state == "up" and _wants_a_recovery(who):
            take_stress(table, who, 1)
            roll_recovery(table, who)
