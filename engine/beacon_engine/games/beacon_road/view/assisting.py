"""Who can assist the roll that is being asked for."""

from collections.abc import Iterator, Sequence

from beacon_engine.language.targets import handle
from beacon_engine.model.steps import Pending
from beacon_engine.model.views import Suggestion

from ..rules.budgets import budget
from ..stats import Combatant, Table


def assists(table: Table, pending: Pending, who: Combatant) -> Iterator[Suggestion]:
    """For an action roll, as a Block and a Parry are. A resistance roll is none."""
    command, question = pending.command, pending.question
    if question.name in ("block", "parry"):
        number, numbered, _ = question.key.rpartition("#")[2].partition(".")
        hit = f"#{number}" if numbered else ""
        role = f"{'blocker' if question.name == 'block' else 'parrier'}{hit}"
        named = command.given.get(f"{role}@{who.id}") or command.given.get(role) or [who.id]
        roller = table.find(named[0])
        if roller and f"assist{hit}@{who.id}" not in command.given:
            yield from _helpers(table, roller, f"assist{hit}@{handle(who)}")
    elif command.verb in ("attack", "power", "check"):
        helped = "assist" in command.given or f"assist@{who.id}" in command.given
        if not helped and question.key == f"roll@{who.id}#1":
            rollers = command.args.get("who", ()) if command.verb == "check" else ()
            yield from _helpers(table, who, f"assist@{handle(who)}", rollers)


def _helpers(
    table: Table, who: Combatant, name: str, rollers: Sequence[str] = ()
) -> Iterator[Suggestion]:
    """PCs first, and of those whoever can best afford the stress."""
    if who.has("assisted"):
        return
    allies = [each for each in table.everyone if each.side == who.side and each is not who]
    allies.sort(key=lambda each: (not each.pc, each.stats.stress - each.stats.sheet.max_stress))
    for ally in allies:
        acting = table.is_acting(ally) or not table.started
        if ally.id not in rollers and budget(table, ally, "act" if acting else "react").left:
            cost = "an Act" if acting else "a React"
            if ally.pc:
                cost += f" and 1 stress ({ally.stats.stress}/{ally.stats.sheet.max_stress})"
            text = f"{name}={handle(ally)}"
            does = f"{cost}; advantage, and a second try"
            yield Suggestion(text, does, f"{ally} assists", by=ally.id)
