"""Running one command on one state."""

from keyword import iskeyword
from typing import Any

from attrs import evolve

from ..chance import Chance, Mode
from ..errors import Refusal
from ..game import Game
from ..plain import Change, differences, to_plain
from ..rulebook import merged
from ..state import Encounter, Plain, S, StoredCombatant
from ..steps import Command, Step
from ..table import Table


def table_for(
    game: Game[S],
    encounter: Encounter[S],
    command: Command,
    number: int,
    mode: Mode,
    earlier: Step | None = None,
) -> Table[S]:
    chance = Chance(command, f"{encounter.seed}/{number}", mode, earlier)
    table = Table(game, encounter, chance, number)
    if command.homebrew:
        table.homebrew = merged(command.homebrew, table.homebrew)
    return table


def carry_out(table: Table[S], command: Command) -> None:
    verb = table.game.verbs.get(command.verb)
    if verb is None or verb.run is None:
        raise Refusal(f"This version has no command `{command.verb}`.")
    kinds = {param.name: param.kind for param in verb.params}
    args: Plain = {}
    for name, value in command.args.items():
        load = kinds[name].load if name in kinds else None
        keyword = name.replace("-", "_") + "_" * iskeyword(name)
        args[keyword] = load(value, table) if load else value
    verb.run(table, **args)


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
    carry_out(table, command)
    after = table.freeze()
    step = Step(
        number,
        command,
        after.fight.round or encounter.fight.round,
        table.chance.rolled,
        table.chance.set_aside,
        tuple(table.events),
        tuple(table.tallies),
        table.outcome,
        table.total,
        diff(game, encounter, after),
    )
    return step, after


def stored_type(game: Game[Any]) -> Any:
    return StoredCombatant[game.stats_type]  # type: ignore[name-defined]


def scene(encounter: Encounter[Any]) -> Plain:
    """All but the combatants. Its tables are always there, so that diffs go key by key."""
    tables: Plain = {"fight": {}, "combatants": {}, "options": {}, "numbers": {}}
    return tables | to_plain(evolve(encounter, combatants={}), Encounter[Any])


def whole(game: Game[S], encounter: Encounter[S]) -> Plain:
    kind = stored_type(game)
    combatants = {key: to_plain(each, kind) for key, each in encounter.combatants.items()}
    return scene(encounter) | {"combatants": combatants}


def diff(game: Game[S], before: Encounter[S], after: Encounter[S]) -> list[Change]:
    """Only the combatants that the step touched are looked into."""
    changes = list(differences(scene(before), scene(after)))
    kind = stored_type(game)
    for key in before.combatants | after.combatants:
        pair = before.combatants.get(key), after.combatants.get(key)
        if pair[0] is not pair[1]:
            old, new = (each and to_plain(each, kind) for each in pair)
            changes.extend(differences(old, new, ("combatants", key)))
    return changes
