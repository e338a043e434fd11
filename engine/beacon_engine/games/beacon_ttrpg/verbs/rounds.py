"""Surging, and moving through the phases faster than one at a time."""

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Scope, Verbs
from beacon_engine.language.kinds import ONE_WHO, needed
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.views import Suggestion
from beacon_engine.rules import turns
from beacon_engine.rules.combatant import names
from beacon_engine.verbs import flow

from ..fields import read_phase
from ..rules.channeling import call_next_releaser, pass_over_the_called
from ..rules.phases import (
    NUMBERS,
    PHASES,
    channelers,
    next_stop,
    npcs_due,
    phase_number,
    releasers,
    titled,
)
from ..rules.surge import reasons_against_surge, take_surge
from ..stats import Combatant, Table

VERBS = Verbs()
_PHASE = Kind(read_phase, lambda scope: [Suggestion(p, f"phase {n}") for p, n in NUMBERS.items()])


def _minding_channelers(scope: Scope, command: Command) -> Command:
    """Steps of earlier releases lack this argument, and so are played again as they were."""
    if not channelers(scope.table):
        return command
    return evolve(command, args=command.args | {"calls": True})


def _stops_at_a_releaser(table: Table) -> bool:
    """End the turn. In the Release phase, once no turn is due, call on the next channeler."""
    turns.need_fight(table)
    turns.end_turn(table)
    pass_over_the_called(table)
    stop = next_stop(table) if table.phase == "release" else None
    return stop is not None and stop.who is None and call_next_releaser(table)


def _advance(
    table: Table, who: Combatant | None = None, pinned: Data | None = None, calls: bool = False
) -> None:
    leaves = pinned and (pinned["phase"] != table.phase or pinned.get("active"))
    may_stop = calls and table.phase == "release" and not who and not leaves
    if not (may_stop and _stops_at_a_releaser(table)):
        turns.advance(table, who, pinned)


VERBS.extend(
    verb._replace(run=_advance, resolve=_minding_channelers)
    for verb in flow.VERBS
    if verb.name == "next"
)


@VERBS.declare(
    "surge",
    "Take Stress for a second turn, at once",
    ONE_WHO,
    rolls=("surge",),
    key=Key("z", "selected"),
    moves_the_turn=True,
)
def surge(table: Table, who: Combatant) -> None:
    turns.need_fight(table)
    if table.is_dead(who):
        raise Refusal(f"{who} is dead, and gets no turn.")
    for why in reasons_against_surge(table, who):
        table.warn(f"{who} {why}.")
    take_surge(table, who)


@VERBS.declare(
    "skip",
    "Pass over empty phases, to the next turn or release that is due",
    key=Key("l", "run"),
    resolve=_minding_channelers,
    moves_the_turn=True,
)
def skip(table: Table, calls: bool = False) -> None:
    turns.need_fight(table)
    turns.end_turn(table)
    if calls and _stops_at_a_releaser(table):
        return
    began = table.phase
    while (stop := next_stop(table)) and stop.who is None:
        table.phase = stop.phase
        if releasers(table):
            turns.open_phase(table, stop.phase)
            if calls:
                call_next_releaser(table)
            return
    if stop and stop.phase != began:
        turns.open_phase(table, stop.phase)
    turns.advance(table)


@VERBS.declare(
    "phase",
    "Open any phase of this round; those passed over still go",
    needed("name", _PHASE, "a phase, by name or number"),
    moves_the_turn=True,
)
def phase(table: Table, name: int) -> None:
    turns.need_fight(table)
    turns.end_turn(table)
    if name < phase_number(table):
        table.warn(f"The {titled(PHASES[name - 1])} phase had passed.")
    elif name > phase_number(table):
        unasked = [who for who in channelers(table) if not who.stats.release]
        if unasked and phase_number(table) <= NUMBERS["release"] < name:
            table.warn(f"Passed over, and still channeling: {names(unasked)}.")
        table.phase = PHASES[name - 2]
        if passed := npcs_due(table):
            table.warn(f"Passed over, and still to go: {names(passed)}.")
    turns.open_phase(table, PHASES[name - 1])
