"""Running one command on one state."""

from functools import partial

from attrs import evolve

from beacon_engine.game import Game
from beacon_engine.model.data import Data
from beacon_engine.model.state import Encounter, S
from beacon_engine.model.steps import Command, Step
from beacon_engine.rules.rolls_and_choices import Mode, RollsAndChoices
from beacon_engine.rules.rulebook import merged
from beacon_engine.rules.table import Table
from beacon_engine.verbs.carrying_out import carry_out
from beacon_engine.verbs.triggers.firing import fire_triggers

from .stored_state import diff


def table_for(
    game: Game[S],
    encounter: Encounter[S],
    command: Command,
    number: int,
    mode: Mode,
    earlier: Step | None = None,
) -> Table[S]:
    inputs = RollsAndChoices(command, f"{encounter.seed}/{number}", mode, earlier)
    table = Table(game, encounter, inputs, number)
    if command.homebrew:
        table.homebrew = merged(command.homebrew, table.homebrew)
    table.reactions = [partial(_react, game, table, each) for each in command.reactions]
    return table


def _react(game: Game[S], table: Table[S], reaction: Command, defaults: Data) -> None:
    carry_out(game, table, evolve(reaction, args=defaults | reaction.args))


def run(game: Game[S], table: Table[S], command: Command) -> None:
    """A command, and then the triggers that it fires."""
    armed = table.triggers
    carry_out(game, table, command)
    fire_triggers(table, armed)
    table.rules.after_a_command(table)


def play(
    game: Game[S],
    encounter: Encounter[S],
    command: Command,
    number: int,
    earlier: Step | None = None,
) -> tuple[Step, Encounter[S]]:
    """Raises `Refusal` or `Asked`. With an `earlier` run of the step, nothing is asked."""
    mode = Mode.REPLAY if earlier else Mode.PLAY
    table = table_for(game, encounter, command, number, mode, earlier)
    run(game, table, command)
    after = table.freeze()
    step = Step(
        number,
        command,
        after.fight.round or encounter.fight.round,
        table.inputs.rolled,
        table.inputs.set_aside,
        tuple(table.events),
        tuple(table.facts),
        table.outcome,
        table.total,
        diff(game, encounter, after),
    )
    return step, after
