"""The dice that powers and abilities heal by."""

from ..stats import Combatant, Table


def roll_healing(table: Table, who: Combatant, name: str, die: str, pushed: bool) -> int:
    """1 + Tier dice, and one more for a push."""
    number = 1 + who.stats.sheet.tier + (1 if pushed else 0)
    roll = table.roll(name, f"{number}{die}", who)
    said = f"{roll} (+1 pushing)" if pushed else str(roll)
    if name == "recovery":
        table.tell(who, f"{who}'s recovery: {said}.")
    else:
        table.say(f"Healing: {said}.")
    return max(0, roll.total)


def roll_recovery_dice(table: Table, who: Combatant, pushed: bool) -> int:
    die = "d" + who.stats.sheet.recovery_dice.partition("d")[2]
    return roll_healing(table, who, "recovery", die, pushed)
