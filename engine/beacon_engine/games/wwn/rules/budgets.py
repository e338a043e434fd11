"""The Main and the Move action. Outside a fight nothing is spent."""

from typing import TypedDict, Unpack

from beacon_engine.model.frozen import evolve
from beacon_engine.rules.effects import lift
from beacon_engine.rules.turns import warn_unable

from ..book import Cost
from ..stats import Combatant, Table
from .conditions import helpless, is_plain, reason_for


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
    if helpless(table, who):
        return 0, 0
    main, move = who.stats.round.main, who.stats.round.move
    if is_plain(who):
        return main, move
    return (
        0 if reason_for(table, who, "no_main") else main,
        0 if reason_for(table, who, "no_move") else move,
    )


def spend(table: Table, who: Combatant, cost: Cost) -> None:
    if reason := helpless(table, who):
        warn_unable(table, who, reason)
    if not table.started:
        return
    main, move = who.stats.round.main, who.stats.round.move
    no_main = no_move = None
    if not is_plain(who):
        no_main, no_move = reason_for(table, who, "no_main"), reason_for(table, who, "no_move")
    if cost == "move" and main and not (move or no_main or no_move):
        table.announce(f"{who}'s Main action buys a second Move.", who)
        cost = "main"
    if cost in ("main", "both"):
        if no_main:
            table.warn(f"{who} has no Main action ({no_main}).")
        elif not main:
            table.warn(f"{who} has no Main action left this round.")
        main = max(0, main - 1)
        lift(table, who, who.effect("holding"))
    if cost in ("move", "both"):
        if no_move:
            table.warn(f"{who} has no Move action ({no_move}).")
        elif not move:
            table.warn(f"{who} has no Move action left this round.")
        move = max(0, move - 1)
    update_round(who, main=main, move=move)


def pay_for_attack(table: Table, who: Combatant, attacks: int) -> None:
    """One Main action pays for all of a creature's `attacks`. The first one made sets how many."""
    paid = who.stats.round
    if not paid.attacks:
        spend(table, who, "main")
    left = paid.attacks if paid.attacks and not paid.opening else attacks if table.started else 1
    if left > 1 or paid.attacks:
        update_round(who, attacks=left - 1, opening="")
