"""Who can assist the roll that is being asked for."""

from collections.abc import Iterator

from beacon_engine.language.targets import handle
from beacon_engine.model.steps import Pending
from beacon_engine.model.views import Suggestion

from ..rules.budgets import budget
from ..stats import Combatant, Table


def assists(table: Table, pending: Pending, who: Combatant) -> Iterator[Suggestion]:
    """PCs first, and of those whoever can best afford the stress."""
    command = pending.command
    if command.verb not in ("attack", "power", "check") or who.has("assisted"):
        return
    helped = "assist" in command.given or f"assist@{who.id}" in command.given
    if helped or pending.question.key != f"roll@{who.id}#1":
        return
    rollers = command.args.get("who", ()) if command.verb == "check" else ()
    allies = [each for each in table.everyone if each.side == who.side and each is not who]
    allies.sort(key=lambda each: (not each.pc, each.stats.stress - each.stats.sheet.max_stress))
    for ally in allies:
        acting = table.is_acting(ally) or not table.started
        if ally.id not in rollers and budget(table, ally, "act" if acting else "react").left:
            cost = "an Act" if acting else "a React"
            if ally.pc:
                cost += f" and 1 stress ({ally.stats.stress}/{ally.stats.sheet.max_stress})"
            text = f"assist@{handle(who)}={handle(ally)}"
            yield Suggestion(text, f"{cost}; advantage, and a second try", f"{ally} assists")
