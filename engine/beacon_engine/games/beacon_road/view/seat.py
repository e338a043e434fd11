"""What a PC's player may declare and do."""

from collections.abc import Iterator

from beacon_engine.language.targets import handle
from beacon_engine.model.views import Declaration, Move

from ..rules.budgets import budget
from ..rules.shielding import is_shielding
from ..stats import Combatant, Table, book
from .moves import moves

_PACES = {
    "rash": "Go before the monsters, with one Act and one React fewer.",
    "cautious": "Go after the monsters, with full budgets.",
}


def declarations(table: Table, who: Combatant) -> Iterator[Declaration]:
    for pace, about in _PACES.items() if table.phase == "declare" else ():
        chosen = who.stats.rash == (pace == "rash")
        line = f"{pace} {handle(who)}"
        yield Declaration(pace.capitalize(), about, line, f"declares {pace}", chosen)


def open_moves(table: Table, who: Combatant) -> Iterator[Move]:
    """Out of turn, what a React pays for. What reworks a hit is offered with that hit."""
    in_turn = table.is_acting(who)
    if not in_turn and (table.phase == "declare" or not budget(table, who, "react").left):
        return
    for move in moves(table, who):
        power = book(table).power.get(move.name) if move.verb == "power" else None
        if move.name == "mastermind" or (power and power.cost == "react"):
            continue
        either = power and power.cost == "either" and not is_shielding(table, power)
        if in_turn or either or move.verb == "attack":
            yield move
