"""Waves: combatants who wait for their round, or to be called."""

from collections.abc import Sequence

from beacon_engine.model.facts import Arrived
from beacon_engine.model.state import LATER, S

from .combatant import Combatant, names
from .table import Table


def when_due(who: Combatant[S]) -> str:
    return due_in_words(who.arrives)


def due_in_words(arrives: int | None) -> str:
    return "when called" if arrives == LATER else f"in round {arrives}"


def hold_back(table: Table[S], who: Combatant[S], arrives: int) -> None:
    who.arrives, who.turns, who.begun = arrives, 0, False
    table.has_waves = True


def arrive(table: Table[S], wave: Sequence[Combatant[S]]) -> None:
    """They join as if they had just been added."""
    for who in wave:
        who.arrives = None
    table.has_waves = bool(table.waiting)
    if all(who.secret for who in wave):
        table.say(f"Arriving in secret: {names(wave)}.")
    else:
        table.announce_all("Arriving: {}.", wave)
    for who in wave:
        table.report(Arrived(who.id))
        table.rules.on_arrival(table, who)


def bring_in_those_due(table: Table[S]) -> None:
    if wave := [who for who in table.waiting if LATER < (who.arrives or LATER) <= table.round]:
        arrive(table, wave)
