"""Picking an attack or a power by its number, and saying beforehand what a volley will be."""

from collections.abc import Sequence
from typing import NamedTuple

from beacon_engine.language.declare import VOLLEY, vocabulary_of
from beacon_engine.language.targets import handle
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command, Question
from beacon_engine.model.text import counted
from beacon_engine.model.views import Line, Move, Span, dim, joined, line
from beacon_engine.report.crowds import crowd
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.counters import counter_of
from beacon_engine.rules.moves import DIGITS, uses_left
from beacon_engine.rules.table import Table
from beacon_engine.verbs.carrying_out import in_bands


class Chosen(NamedTuple):
    """A move that a digit has picked."""

    start: str  # of the command line, up to its targets
    aimed: bool
    friendly: bool
    by: str


def numbered(table: Table[object], who: Combatant[object]) -> Sequence[Move]:
    return table.view.moves(table, who)[:DIGITS]


def choose(table: Table[object], who: Combatant[object], number: int) -> Chosen:
    moves = numbered(table, who)
    if not 1 <= number <= len(moves):
        has = counted(len(moves), "numbered move")
        raise Refusal(f"{who} has no attack or power {number}: the pane shows {has}.")
    move = moves[number - 1]
    needs_no_name = table.is_acting(who) if move.verb == "attack" else who is table.active
    by = "" if needs_no_name else f" by={handle(who)}"
    return Chosen(f"{move.command}{by} ", move.aimed, move.friendly, who.id)


def moves_line(table: Table[object], who: Combatant[object], how: str) -> Line:
    """`1 Claw  2 Breath spent`, if there is a choice."""
    moves, parts = numbered(table, who), []
    for number, move in enumerate(moves, 1):
        counter = counter_of(who, move.name)
        uses = line(" ", uses_left(counter)) if counter else []
        parts.append(line(Span(f"{number} ", "accent strong"), move.label.text, uses))
    return line(joined(parts), dim(how)) if len(moves) > 1 else ()


def volley_line(table: Table[object], command: Command, first: Question | None) -> Line:
    """`Imp ×8 attack 4 targets, 2 each`, with the `first` odds. Empty for one attacker."""
    if not (attackers := command.args.get(VOLLEY)):
        return ()
    targets = command.args["who"][: len(attackers)]
    each, over = divmod(len(attackers), len(targets))
    whom = table.combatants[targets[0]].name
    if targets[1:]:
        whom = f"{len(targets)} targets, {each}{f' or {each + 1}' if over else ''} each"
    who = crowd([table.combatants[key].name for key in attackers])
    odds = [dim("  first: "), Span(first.odds, "accent")] if first and first.odds else []
    together = in_bands(vocabulary_of(table).verbs["attack"], command.args)
    return line(Span(who, "strong"), f" attack {whom}", " together" if together else "", odds)
