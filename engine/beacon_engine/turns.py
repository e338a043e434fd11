"""The flow of rounds and turns. A game says who is next, and what happens at each moment."""

from typing import Generic, NamedTuple

from . import effects
from .errors import Refusal
from .state import Plain, S
from .table import Combatant, Table
from .view import Group


class Stop(NamedTuple, Generic[S]):
    """Where `next` comes to rest: a turn, or a phase with nobody active."""

    phase: str
    who: Combatant[S] | None = None


def has_gone(table: Table[S], who: Combatant[S]) -> bool:
    return not who.begun and who.turns >= table.game.turns_a_round(who)


def is_due(table: Table[S], who: Combatant[S]) -> bool:
    """Whether a turn is still to come, or to be taken up again, this round."""
    if who.begun:
        return not table.game.has_left(who)
    return who.turns < table.game.turns_a_round(who) and not table.game.sits_out(table, who)


def first_due(table: Table[S]) -> Stop[S] | None:
    """By phase, and then by the roster."""
    first: dict[str, Combatant[S]] = {}
    for who in table.everyone:
        if is_due(table, who):
            first.setdefault(table.game.phase_of(table, who), who)
    return next((Stop(p, first[p]) for p in table.game.phases(table) if p in first), None)


def groups_by_phase(table: Table[S]) -> list[Group]:
    game = table.game
    members: dict[str, list[str]] = {phase: [] for phase in (*game.phases(table), "out")}
    for who in table.everyone:
        gone = game.has_left(who) and who is not table.active
        members["out" if gone else game.phase_of(table, who)].append(who.id)
    return [Group(phase, ids, phase == table.phase) for phase, ids in members.items() if ids]


def need_fight(table: Table[S]) -> None:
    if not table.started:
        raise Refusal("The fight has not begun. Begin it with `start`.")


def start(table: Table[S], first_round: int = 1) -> None:
    if table.started:
        raise Refusal("The fight has already begun. End it with `finish`, or go on with `next`.")
    if not table.combatants:
        table.warn("Nobody is here yet. Bring them in with `add`.")
    table.started, table.round = True, first_round
    table.game.on_start(table)
    _open_round(table)
    if table.game.opening_phase is None:
        _go_on(table, fresh_round=True)


def finish(table: Table[S]) -> None:
    need_fight(table)
    table.announce(f"The fight ends in round {table.round}.", tone="round")
    effects.fight_ends(table)
    table.game.on_finish(table)
    _forget_turns(table)
    table.started, table.round, table.phase, table.active = False, 0, None, None
    table.marks = {}


def advance(table: Table[S], who: Combatant[S] | None = None, pinned: Plain | None = None) -> None:
    """End the active turn and begin WHO's, or the next one in order.

    `pinned` is where this step came to rest before an earlier one was reworked.
    """
    need_fight(table)
    end_turn(table)
    if pinned:
        if pinned.get("round", 0) > table.round:
            _next_round(table)
        table.phase, who = pinned["phase"], table.find(pinned.get("active"))
        if who and not table.game.has_left(who):
            begin_turn(table, who, pinned["phase"])
        return
    if who is None or not _out_of_order(table, who):
        _go_on(table)


def hand_over(table: Table[S], who: Combatant[S]) -> None:
    """The active combatant goes back to waiting, with its turn still open."""
    need_fight(table)
    waiting = table.active
    if not _out_of_order(table, who):
        table.active = waiting if waiting is not who else None


def _out_of_order(table: Table[S], who: Combatant[S]) -> bool:
    if table.is_dead(who):
        raise Refusal(f"{who} is dead, and gets no turn.")
    if has_gone(table, who):
        table.warn(f"{who} has already gone this round.")
    elif not who.begun and (reason := table.game.sits_out(table, who)):
        table.warn(f"{who} is {reason}, and should get no turn.")
    return begin_turn(table, who, table.game.phase_of(table, who))


def begin_turn(table: Table[S], who: Combatant[S], phase: str) -> bool:
    """False if the start of the turn was the end of them."""
    table.active, table.phase = who, phase
    if who.begun:
        table.announce(f"{who}'s turn goes on.", who, tone="turn")
        return True
    who.begun, had_left = True, table.game.has_left(who)
    table.announce(f"{who}'s turn.", who, tone="turn")
    effects.turn_starts(table, who)
    table.game.on_turn_start(table, who)
    if table.is_dead(who) or (table.game.has_left(who) and not had_left):
        end_turn(table)
    return table.active is who


def end_turn(table: Table[S]) -> None:
    if who := table.active:
        if not table.is_dead(who):
            table.game.on_turn_end(table, who)
        effects.turn_ends(table, who)
        who.begun, who.turns = False, who.turns + 1
        table.active = None


def open_phase(table: Table[S], phase: str) -> None:
    """Come to rest in a phase. Any active turn has been ended."""
    table.phase = phase
    table.announce(f"{phase.replace('-', ' ').capitalize()} phase.", tone="turn")


def _go_on(table: Table[S], fresh_round: bool = False) -> None:
    while True:
        stop = table.game.next_stop(table)
        if stop is None:
            if fresh_round:  # nobody can go, and another round would not change that
                return
            _next_round(table)
            if table.game.opening_phase:
                return
            fresh_round = True
        elif stop.who is None:
            open_phase(table, stop.phase)
            return
        elif begin_turn(table, stop.who, stop.phase):
            return


def _next_round(table: Table[S]) -> None:
    table.game.on_round_end(table)
    effects.round_ends(table)
    _forget_turns(table)
    table.round += 1
    _open_round(table)


def _open_round(table: Table[S]) -> None:
    table.phase = table.game.opening_phase or table.game.phases(table)[0]
    table.announce(f"Round {table.round}.", tone="round")
    table.game.on_round_start(table)


def _forget_turns(table: Table[S]) -> None:
    for who in table.everyone:
        who.turns, who.begun = 0, False
