"""One `add` for combatants of several kinds, so that one undo takes them all back."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from beacon_engine.language.declare import Scope
from beacon_engine.model.data import Data
from beacon_engine.model.state import S
from beacon_engine.model.steps import Command
from beacon_engine.model.text import exact
from beacon_engine.rules.rolls_and_choices import Averages
from beacon_engine.rules.rulebook import merged
from beacon_engine.verbs.adding import from_library
from beacon_engine.verbs.carrying_out import carry_out

from .building import add_command
from .history import History


class Newcomers(NamedTuple):
    """Some of one kind: a creature's fields as written, and those laid over them."""

    creature: Data
    name: str
    number: int = 1
    changes: Data | None = None


def _settled(scope: Scope, each: Newcomers) -> Command:
    typed = add_command({**(each.changes or {}), "name": each.name, "count": each.number}, scope)
    entry = {key: value for key, value in each.creature.items() if not exact(key, ["name"])}
    return from_library(scope, typed, {each.name: entry | {"name": each.name}})


def add_together(history: History[S], newcomers: Sequence[Newcomers]) -> Command:
    """Raises `Refusal` if any of them cannot be added."""
    scope = history.scope()
    # Each kind is seated on the scope's spare table, so that the next is numbered after it.
    spare = scope.table
    spare.inputs, spare.step = Averages(), history.last_number + 1
    commands = []
    for each in newcomers:
        commands.append(_settled(scope, each))
        carry_out(history.game, spare, commands[-1])
    first, *rest = commands
    named = (each.name + f" x{each.number}" * (each.number > 1) for each in newcomers)
    return evolve(
        first,
        text=f"add {', '.join(named)}",
        args=first.args | ({"along": [each.args for each in rest]} if rest else {}),
        homebrew=merged(*(each.homebrew for each in commands)),
    )
