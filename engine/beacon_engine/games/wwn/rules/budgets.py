"""The Main and the Move action. Outside a fight nothing is spent."""

from typing import Any

from attrs import evolve

from beacon_engine.model.state import Effect
from beacon_engine.rules.effects import lift

from ..book import Cost
from ..stats import Combatant, Table, book
from .modifiers import helpless


def this_round(who: Combatant, **changes: Any) -> None:
    who.stats = evolve(who.stats, round=evolve(who.stats.round, **changes))


def actions_left(table: Table, who: Combatant) -> tuple[int, int]:
    """Main, and Move."""
    return (0, 0) if helpless(table, who) else (who.stats.round.main, who.stats.round.move)


def spend(table: Table, who: Combatant, cost: Cost) -> None:
    if reason := helpless(table, who):
        table.warn(f"{who} is {reason}, and should not act.")
    if not table.started:
        return
    main, move = who.stats.round.main, who.stats.round.move
    if cost == "move" and main and not move:
        table.announce(f"{who}'s Main action buys a second Move.", who)
        cost = "main"
    if cost in ("main", "both"):
        if not main:
            table.warn(f"{who} has no Main action left this round.")
        main = max(0, main - 1)
        lift(table, who, who.effect("holding"))
    if cost in ("move", "both"):
        if not move:
            table.warn(f"{who} has no Move action left this round.")
        move = max(0, move - 1)
    this_round(who, main=main, move=move)


def pay_for_attack(table: Table, who: Combatant) -> None:
    """One Main action pays for all of a creature's attacks."""
    left = who.stats.round.attacks
    if not left:
        spend(table, who, "main")
        left = who.stats.sheet.attacks if table.started else 1
    if left > 1 or who.stats.round.attacks:
        this_round(who, attacks=left - 1, opening="")


def put_on(table: Table, who: Combatant, name: str, source: Combatant | None = None) -> None:
    """Give one of the book's effects, for as long as it lasts."""
    rule = book(table).effects[name]
    effect = Effect(name, rule.kind, rule.level, source=source.id if source else None)
    table.rules.give(table, who, effect)
