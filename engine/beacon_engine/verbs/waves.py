"""Holding combatants back as a wave, and calling them in."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.declare import Form, Key, Scope, Verbs
from beacon_engine.language.kinds import WHO
from beacon_engine.language.targets import stem_and_number
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import LATER, S
from beacon_engine.model.steps import Command
from beacon_engine.rules import turns, waves
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.table import Table

VERBS = Verbs()


def reschedule(table: Table[S], who: Sequence[Combatant[S]], arrives: int | str) -> None:
    """Have them wait for a round or to be called, or with `now` bring them in."""
    if isinstance(arrives, int) and table.started and arrives <= table.round:
        table.warn(f"Round {arrives} has already started, so there is no wait.")
        arrives = "now"
    if arrives == "now":
        if wave := [each for each in who if each.is_waiting]:
            waves.arrive(table, wave)
        return
    for each in who:
        turns.step_aside(table, each)
        waves.hold_back(table, each, arrives if isinstance(arrives, int) else LATER)


def _next_wave(scope: Scope, command: Command) -> Command:
    """With nobody named, or in the app with no waiting row selected, the next wave is meant."""
    table, who = scope.table, command.args.get("who", [])
    if who and who != list(scope.implied):
        return command
    if not table.waiting:
        raise Refusal("Nobody is waiting. `add NAME arrives=later` prepares a wave.")
    chosen = [each for each in map(table.combatants.__getitem__, who) if each.is_waiting]
    if len(chosen) > 1:
        return command
    first = chosen[0] if chosen else min(table.waiting, key=lambda each: each.arrives or 0)
    kind = stem_and_number(first.name)[0]
    wave = [
        each.id
        for each in table.waiting
        if each.arrives == first.arrives and (each.arrives or stem_and_number(each.name)[0] == kind)
    ]
    return evolve(command, text="arrive", args={"who": wave})


@VERBS.declare(
    "arrive",
    "Bring in a wave that waits; by default, the next one",
    WHO._replace(form=Form.OPTIONAL),
    key=Key("L", "selected", word="call the wave"),
    resolve=_next_wave,
)
def arrive(table: Table[S], who: Sequence[Combatant[S]]) -> None:
    if not (wave := [each for each in who if each.is_waiting]):
        raise Refusal(f"{names(who)}: already here.")
    waves.arrive(table, wave)
