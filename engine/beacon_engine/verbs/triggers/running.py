"""Reading and running a trigger's commands."""

from beacon_engine.language.declare import BoundNames, Scope, Verb, vocabulary_of
from beacon_engine.language.parser import find_verb, parse
from beacon_engine.language.targets import find_dead_or_alive
from beacon_engine.model.errors import Meaningless, Refusal
from beacon_engine.model.facts import (
    RoundStarted,
    TurnEnded,
    TurnStarted,
)
from beacon_engine.model.state import S, Trigger
from beacon_engine.model.steps import Command
from beacon_engine.model.text import quoted
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

from ..adding import from_library
from ..carrying_out import carry_out
from .wording import as_it_reads

_NOT_IN_A_TRIGGER = ("when", "accept", "dismiss", "forget")


def may_be_in_a_trigger(verb: Verb) -> bool:
    return not (verb.run is None or verb.moves_the_turn or verb.name in _NOT_IN_A_TRIGGER)


def _actors(table: Table[S], trigger: Trigger, names: BoundNames) -> list[Combatant[S]]:
    """Who acts where by= is left out: its owner, or those whose turn fired it."""
    if trigger.owner or trigger.event not in ("start", "end"):
        return list(filter(None, [table.find(trigger.owner)]))
    if trigger.actors:
        return [who for who in map(table.find, trigger.actors) if who and not table.is_dead(who)]
    subjects = find_dead_or_alive(table, trigger.value, names)
    return [who for who in subjects if not table.is_dead(who)][:1]


def read_command(table: Table[S], trigger: Trigger, line: str, names: BoundNames) -> Command:
    game = vocabulary_of(table)
    actors = _actors(table, trigger, names)
    scope = Scope(
        game, table, creatures=trigger.library, names=names, actors=[who.id for who in actors]
    )
    verb = find_verb(line.strip().partition(" ")[0], scope)
    if not may_be_in_a_trigger(verb):
        raise Refusal("A trigger may not move the turn, the history or other triggers.")
    active, table.active = table.active, next(iter(actors), None)
    try:
        command = parse(line, scope)
        if verb.name == "add":
            return from_library(scope, command, trigger.library)
        meant = verb.resolve(scope, command) if verb.resolve else command
    finally:
        table.active = active
    if not isinstance(meant, Command):
        raise Refusal("A trigger may not change an earlier step.")
    return meant


def run_command(table: Table[S], command: Command, auto: bool) -> None:
    """All of the command, or none of it."""
    before, events, facts = table.freeze(), len(table.events), len(table.facts)
    try:
        with table.inputs.for_a_trigger(command, auto):
            carry_out(vocabulary_of(table), table, command)
        moments = (TurnStarted, TurnEnded, RoundStarted)
        if any(isinstance(fact, moments) for fact in table.facts[facts:]):
            raise Meaningless("A trigger may not move the turn.")
    except Refusal:
        table.load(before)
        del table.events[events:], table.facts[facts:]
        raise


def run_commands(table: Table[S], trigger: Trigger, auto: bool) -> None:
    """One that has lost its meaning is left out, with a warning."""
    for line in trigger.commands:
        try:
            run_command(
                table, read_command(table, trigger, line, BoundNames(trigger.aliases)), auto
            )
        except Refusal as refusal:
            table.warn(f"{quoted(as_it_reads(table, trigger, line))} is left out. {refusal}")
