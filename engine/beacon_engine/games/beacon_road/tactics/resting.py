"""What a sensible party does in the minutes between two fights."""

from ..rules.lingering import revive
from ..rules.wounds import easable, ease_one
from ..stats import TRAUMAS, Combatant, Table
from .acting import plan_help, play, regenerate
from .kits import kit_of
from .worth import can_afford, has_room, stress_price

MOST_HEALINGS = 10
LAST_TRAUMA = 3  # one more retires a character


def _wake(table: Table, who: Combatant) -> None:
    had = who.stats.traumas
    if len(had) < LAST_TRAUMA:
        revive(table, who, next(each for each in TRAUMAS if each not in had))


def _tend(table: Table, who: Combatant) -> bool:
    """Use a power that heals, if it is worth its stress and leaves them half of their limit."""
    for move in kit_of(table, who).actions:
        if move.purpose != "help" or not move.healing or not can_afford(who, move):
            continue
        if move.stress and not has_room(who, move.stress + who.stats.sheet.max_stress // 2):
            continue
        plan = plan_help(table, who, move._replace(gives=()))
        if plan.worth > stress_price(who, move.stress):
            play(table, who, plan)
            return True
    return False


def catch_breath(table: Table) -> None:
    """Wounds ease away, the dying are revived, and those who can heal do so."""
    for who in table.living:
        while easable(who):
            ease_one(table, who)
        if who.stats.state == "dying":
            _wake(table, who)
    for who in table.living:
        regenerate(table, who)
        for _ in range(MOST_HEALINGS):
            if who.stats.state != "up" or not _tend(table, who):
                break
