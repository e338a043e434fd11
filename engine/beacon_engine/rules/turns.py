"""The flow of rounds and turns. A game says who is next, and what happens at each moment."""

from collections.abc import Iterable, Sequence

from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import (
    FightEnded,
    FightStarted,
    RoundStarted,
    TurnEnded,
    TurnResumed,
    TurnStarted,
)
from beacon_engine.model.state import S
from beacon_engine.model.steps import Step

from . import counters, effects, waves
from .combatant import Combatant
from .protocols import Stop
from .table import Table


def has_gone(table: Table[S], who: Combatant[S]) -> bool:
    return not who.begun and who.turns >= table.rules.turns_a_round(who)


def is_due(table: Table[S], who: Combatant[S]) -> bool:
    """Whether a turn is still to come, or to be taken up again, this round."""
    if who.begun:
        return not table.rules.has_left(who)
    return who.turns < table.rules.turns_a_round(who) and not table.rules.sits_out(table, who)


def lets_another_lead(table: Table[S], who: Combatant[S]) -> bool:
    """Whether an earlier member of its group is still due. A group stands where its first does."""
    if who.group is not None:
        for other in table.everyone:
            if other is who:
                break
            if other.group == who.group and is_due(table, other):
                return True
    return False


def first_due(table: Table[S], among: Iterable[Combatant[S]]) -> Stop[S] | None:
    """The first who has a turn to come: by phase, and then in the order added."""
    first: dict[str, Combatant[S]] = {}
    for who in among:
        phase = table.rules.phase_of(table, who)
        if phase not in first and is_due(table, who) and not lets_another_lead(table, who):
            first[phase] = who
    for phase in table.rules.phases(table):
        if phase in first:
            return Stop(phase, first[phase])
    return None


def warn_unable(table: Table[S], who: Combatant[S], reason: str) -> None:
    """`reason` is a state or a condition, such as `dead`."""
    table.warn(f"{who} is {reason}, and should not act.")


def is_over(table: Table[S], steps: Sequence[Step]) -> bool:
    return not table.started and any(step.facts_of(FightEnded) for step in reversed(steps))


def need_fight(table: Table[S]) -> None:
    if not table.started:
        raise Refusal("The fight has not begun. Begin it with `start`.")


def start(table: Table[S], first_round: int = 1) -> None:
    if table.started:
        raise Refusal("The fight has already begun. End it with `finish`, or go on with `next`.")
    if not table.combatants:
        table.warn("Nobody is here yet. Bring them in with `add`.")
    table.started, table.round = True, first_round
    table.report(FightStarted())
    table.rules.on_start(table)
    _open_round(table)
    if table.rules.opening_phase is None:
        _go_to_next_stop(table, fresh_round=True)


def finish(table: Table[S]) -> None:
    need_fight(table)
    table.announce(f"The fight ends in round {table.round}.", tone="round")
    table.report(FightEnded())
    effects.fight_ends(table)
    table.rules.on_finish(table)
    for who in table.everyone:
        counters.refill(table, who, "turn", "round", "fight")
    _forget_turns(table)
    table.started, table.round, table.phase, table.active = False, 0, None, None
    table.marks, table.sharing = {}, ()


def advance(table: Table[S], who: Combatant[S] | None = None, pinned: Data | None = None) -> None:
    """End the active turn and begin WHO's, or the next one in order.

    With `pinned`, it stops at that round, phase and turn: where this step stopped before an
    earlier one was amended with `keep-turns`.
    """
    need_fight(table)
    end_turn(table)
    if pinned:
        if pinned.get("round", 0) > table.round:
            _next_round(table)
        table.phase, who = pinned["phase"], table.find(pinned.get("active"))
        if who and not who.is_waiting and not table.rules.has_left(who):
            begin_turn(table, who, pinned["phase"])
        return
    if who is None or not _begin_out_of_order(table, who):
        _go_to_next_stop(table)


def hand_over(table: Table[S], who: Combatant[S]) -> None:
    """Give WHO the turn. The active combatant waits, and its turn stays open."""
    need_fight(table)
    waiting = table.active
    if not _begin_out_of_order(table, who):
        table.active = waiting if waiting and waiting.begun else None


def _begin_out_of_order(table: Table[S], who: Combatant[S]) -> bool:
    """Begin WHO's turn, with a warning if none is due. Returns what `begin_turn` does."""
    if table.is_dead(who):
        raise Refusal(f"{who} is dead, and gets no turn.")
    if who.is_waiting:
        raise Refusal(f"{who} has yet to arrive. Bring the wave in with `arrive`.")
    if has_gone(table, who):
        table.warn(f"{who} has already gone this round.")
    elif not who.begun and (reason := table.rules.sits_out(table, who)):
        table.warn(f"{who} is {reason}, and should get no turn.")
    return begin_turn(table, who, table.rules.phase_of(table, who))


def begin_turn(table: Table[S], who: Combatant[S], phase: str, alone: bool = False) -> bool:
    """Begin its turn and, unless `alone`, its group's.

    Returns False if the turn is over at once, because an effect took them all out of the fight.
    """
    members = [who] if alone else _going_with(table, who)
    table.active, table.phase, table.sharing = members[0], phase, ()
    starting = []
    for each in members:
        if each.begun:
            table.report(TurnResumed(each.id))
        else:
            starting.append(each)
        each.begun = True
    if not table.unattended:
        _announce_turn(table, members, "." if starting else " goes on.")
    for each in starting:
        _start_turn_of(table, each)
    return table.active is not None


def _announce_turn(table: Table[S], members: list[Combatant[S]], ending: str) -> None:
    if len(members) == 1:
        table.announce(f"{members[0]}'s turn{ending}", members[0], tone="turn")
    else:
        table.announce_all("The turn of {}" + ending, members, tone="turn")


def _going_with(table: Table[S], who: Combatant[S]) -> list[Combatant[S]]:
    """Those of its group who are due; or, for a second turn, all who can take one."""
    if who.group is None:
        return [who]
    again = has_gone(table, who)
    return [
        each
        for each in table.group_of(who)
        if each is who or is_due(table, each) or (again and not table.rules.sits_out(table, each))
    ]


def _start_turn_of(table: Table[S], who: Combatant[S]) -> None:
    had_left = table.rules.has_left(who)
    if table.keeps_facts:
        table.report(TurnStarted(who.id))
    effects.turn_starts(table, who)
    if who.counters:
        counters.turn_starts(table, who)
    table.rules.on_turn_start(table, who)
    if table.is_dead(who) or (table.rules.has_left(who) and not had_left):
        _end_turn_of(table, who)


def end_turn(table: Table[S]) -> None:
    for who in table.acting:
        _end_turn_of(table, who)
    table.sharing = ()


def _end_turn_of(table: Table[S], who: Combatant[S]) -> None:
    if not table.is_dead(who):
        table.rules.on_turn_end(table, who)
    effects.turn_ends(table, who)
    step_aside(table, who)
    who.begun, who.turns = False, who.turns + 1
    if table.keeps_facts:
        table.report(TurnEnded(who.id))


def step_aside(table: Table[S], who: Combatant[S]) -> None:
    """If it is the active one, the next of its group becomes so, or else nobody."""
    if table.active is who:
        for each in table.acting:
            if each is not who:
                table.active = each
                return
        table.active = None


def open_phase(table: Table[S], phase: str) -> None:
    """Stop in a phase with nobody active. End the active turn first."""
    table.phase = phase
    table.announce(f"{phase.replace('-', ' ').capitalize()} phase.", tone="turn")


def _go_to_next_stop(table: Table[S], fresh_round: bool = False) -> None:
    """Move to the next stop, opening a new round if this one has none left."""
    while True:
        stop = table.rules.next_stop(table)
        if stop is None:
            if fresh_round:  # nobody can go, and another round would not change that
                return
            _next_round(table)
            if table.rules.opening_phase:
                return
            fresh_round = True
        elif stop.who is None:
            open_phase(table, stop.phase)
            return
        elif begin_turn(table, stop.who, stop.phase):
            return


def _next_round(table: Table[S]) -> None:
    table.rules.on_round_end(table)
    effects.round_ends(table)
    _forget_turns(table)
    table.round += 1
    _open_round(table)


def _open_round(table: Table[S]) -> None:
    table.phase = table.rules.opening_phase or table.rules.phases(table)[0]
    table.announce(f"Round {table.round}.", tone="round")
    table.report(RoundStarted(table.round))
    if table.has_waves:
        waves.bring_in_those_due(table)
    for who in table.everyone:
        if who.counters:
            counters.refill(table, who, "round")
    table.rules.on_round_start(table)


def _forget_turns(table: Table[S]) -> None:
    for who in table.everyone:
        who.turns, who.begun = 0, False


def able_to_attack(table: Table[S]) -> list[Combatant[S]]:
    """Of those whose turn it is, all who have an action left; if none has, the first of them."""
    acting = table.acting
    if len(acting) < 2:
        return acting
    standing = [who for who in acting if table.rules.fights_on(who)]
    return [who for who in standing if table.rules.has_action(table, who)] or (standing or acting)[
        :1
    ]
