"""The Main and the Move action. Outside a fight nothing is spent."""

from typing import TypedDict, Unpack

from attrs import evolve

from beacon_engine.rules.effects import lift
from beacon_engine.rules.turns import warn_unable

from ..book import Cost
from ..stats import Combatant, Table
from .conditions import helpless


class RoundChanges(TypedDict, total=False):
    """The fields of `Round`."""

    main: int
    move: int
    attacks: int
    opening: str
    shield_used: bool
    hurt: bool
    tended: bool
    screened: tuple[str, ...]
    foci_used: tuple[str, ...]


def update_round(who: Combatant, **changes: Unpack[RoundChanges]) -> None:
    who.stats = evolve(who.stats, round=evolve(who.stats.round, **changes))


def actions_left(table: Table, who: Combatant) -> tuple[int, int]:
    """How many Main actions, and how many Move actions."""
    return (0, 0) if helpless(table, who) else (who.stats.round.main, who.stats.round.move)


def spend(table: Table, who: Combatant, cost: Cost) -> None:
    if reason := helpless(table, who):
        warn_unable(table, who, reason)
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
    update_round(who, main=main, move=move)


def pay_for_attack(table: Table, who: Combatant) -> None:
    """One Main action pays for all of a creature's attacks."""
    left = who.stats.round.attacks
    if not left:
        spend(table, who, "main")
        left = who.stats.sheet.attacks if table.started else 1
    if left > 1 or who.stats.round.attacks:
        update_round(who, attacks=left - 1, opening="")
