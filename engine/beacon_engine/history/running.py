"""Running one command on one state."""

from functools import partial
from keyword import iskeyword

from attrs import evolve

from beacon_engine.game import Game
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Encounter, S
from beacon_engine.model.steps import Command, Step
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.rolls_and_choices import Mode, RollsAndChoices
from beacon_engine.rules.rulebook import merged
from beacon_engine.rules.table import Table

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


def carry_out(game: Game[S], table: Table[S], command: Command) -> None:
    """Run a command's rule, with its ids turned into the table's combatants."""
    verb = game.verbs.get(command.verb)
    if verb is None or verb.run is None:
        raise Refusal(f"This version has no command `{command.verb}`.")
    kinds = {param.name: param.kind for param in verb.params}
    args: Data = {}
    for name, value in command.args.items():
        load = kinds[name].load if name in kinds else None
        keyword = name.replace("-", "_") + "_" * iskeyword(name)
        args[keyword] = load(value, table) if load else value
    if command.repeats:
        for who in fallen_targets(table, command):
            table.warn(f"{who} is {table.rules.state(who)}, and is attacked again.")
    verb.run(table, **args)


def fallen_targets(table: Table[S], command: Command) -> list[Combatant[S]]:
    """Those of an attack's targets who are down, but not dead."""
    named = command.args.get("who", [])
    targets = filter(None, map(table.find, [named] if isinstance(named, str) else named))
    return [who for who in targets if table.rules.state(who) not in ("up", "dead")]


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
    carry_out(game, table, command)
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
