"""Pushing oneself: who pays with what, and how long the push lasts."""

from ..stats import WITH_SPECIAL_BOXES, Combatant, Table, is_core
from .budgets import add_bought, budget, mark_box, take_stress
from .modifiers import is_incapacitated
from .strikes import Swing

BOX_PAYS_FOR_A_PUSH = tuple(a for a in WITH_SPECIAL_BOXES if a not in ("deadly", "regeneration"))


def pay_for_push(table: Table, who: Combatant, swing: Swing, melee: bool = False) -> Swing:
    """Pay in stress or a special box.

    Returns the swing with a list of what was bought, from which `use_push` takes each once.
    """
    if not swing.push and not swing.special:
        return swing
    pushes = list(dict.fromkeys(swing.push))
    sheet = who.stats.sheet
    if "deadly" in pushes:
        if not sheet.has("deadly") or not melee:
            table.warn("That push takes the Deadly ability and a melee attack.")
        mark_box(who, "special")
        table.announce(f"{who} pushes with a special box (Deadly).", who)
        return swing._replace(push=["roll", "damage"])
    stress = len(pushes)
    if swing.special and not pushes:
        table.warn("`special` pays for a push, and there is none. Add push=roll or push=damage.")
    elif swing.special:
        if not any(map(sheet.has, BOX_PAYS_FOR_A_PUSH)):
            table.warn(f"No ability of {who}'s lets a special box pay for this push.")
        mark_box(who, "special")
        table.announce(f"{who} pushes with a special box.", who)
        stress -= 1
    take_stress(table, who, stress)
    return swing._replace(push=pushes)


def use_push(swing: Swing, push: str) -> bool:
    """Whether this push is still unused, which uses it: a power's later attacks go without."""
    if push not in swing.push:
        return False
    if isinstance(swing.push, list):
        swing.push.remove(push)
    return True


def act_by_deadly(table: Table, who: Combatant, swing: Swing) -> None:
    """Deadly's box also buys the Act of one who is dazed or stunned. Call it before spending."""
    if "deadly" not in swing.push or not table.is_acting(who) or is_incapacitated(table, who):
        return
    hindered = who.has("dazed") or who.has("stunned") or (who.has("slowed") and not is_core(table))
    if hindered and not budget(table, who, "act").left:
        add_bought(who, "act", 1)
        table.announce(f"Deadly buys {who} the Act.", who)
