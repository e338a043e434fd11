"""Going through a round: who goes in which phase, who Surges, and who releases."""

from collections.abc import Callable
from typing import TypeAlias

from beacon_engine.dice.notation import parse_dice
from beacon_engine.rules import turns

from ..rules.phases import PHASES, npcs_due, pc_went_last, phase_number, releasers
from ..rules.surge import reasons_against_surge, surge_cost, take_surge
from ..stats import Combatant, Table, state
from . import plain
from .choosing import best_move
from .playing import Turn
from .worth import ranked_foes

Focuses: TypeAlias = Callable[[Table, Combatant], bool]
_NEVER = len(PHASES) + 1


def take_turn(table: Table, who: Combatant, focuses: Focuses) -> None:
    if table.style == "plain":
        plain.take_turn(table, who)
    elif state(who) == "up":
        Turn(table, who, focuses(table, who)).play()


def play_on(table: Table, focuses: Focuses) -> None:
    acting = table.acting
    for who in acting:
        take_turn(table, who, focuses)
    if table.style == "plain":
        turns.advance(table, plain.next_pc(table))
        return
    if acting:  # a stop of its own, so that triggers fire and a fight that is won ends here
        turns.end_turn(table)
        return
    if not (pc_went_last(table) and npcs_due(table)) and _begin_a_pc(table, focuses):
        return
    if table.phase == "release" and not npcs_due(table):
        for who in releasers(table):
            if Turn(table, who, focuses(table, who)).release():
                return
    turns.advance(table)


def _begin_a_pc(table: Table, focuses: Focuses) -> bool:
    """Begin the turn, or the Surge, of a PC whose phase has come. Returns whether there was one."""
    now = phase_number(table)
    for who in table.everyone:
        if not who.pc or state(who) != "up":
            continue
        due = turns.is_due(table, who)
        if (due or _may_surge(table, who)) and _planned_phase(table, who, focuses) <= now:
            if due:
                turns.begin_turn(table, who, PHASES[now - 1], alone=True)
            else:
                take_surge(table, who)
            return True
    return False


def _may_surge(table: Table, who: Combatant) -> bool:
    """Never at the risk of Overstress."""
    stats = who.stats
    worst = parse_dice(surge_cost(table, who)).highest
    return stats.stress + worst <= stats.sheet.max_stress and not reasons_against_surge(table, who)


def _planned_phase(table: Table, who: Combatant, focuses: Focuses) -> int:
    """It is chosen once for each turn. What is done in it is chosen when it comes."""
    mark, turn = f"plan {who.id}", 2 * table.round + who.turns
    planned_for, phase = divmod(table.marks.get(mark, 0), _NEVER + 1)
    if planned_for != turn:
        foes = ranked_foes(table, who, focuses(table, who))
        move = best_move(table, who, foes, now=False) if foes else None
        phase = move.phase if move else _NEVER
        table.marks[mark] = turn * (_NEVER + 1) + phase
    return phase
