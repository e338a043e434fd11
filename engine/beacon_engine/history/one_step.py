"""Several lines of `add` and `remove` as one command, so that one undo takes them all back."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.parser import parse
from beacon_engine.language.words import name_and_value, split
from beacon_engine.model.state import S, order_added
from beacon_engine.model.steps import Command
from beacon_engine.rules.rolls_and_choices import Averages
from beacon_engine.rules.rulebook import merged
from beacon_engine.verbs.adding import from_library
from beacon_engine.verbs.carrying_out import carry_out

from .history import History


def last_step(history: History[S]) -> int:
    """The latest step's number, even in a history that was begun from a later state."""
    ids = (*history.encounter.combatants, *history.encounter.triggers)
    return max([history.last_number, *(order_added(key)[0] for key in ids)])


def _without_fields(line: str) -> str:
    return " ".join(word for word in split(line) if not name_and_value(word))


def one_step(history: History[S], lines: Sequence[str]) -> Command:
    """The adds come first. Raises `Refusal` if any line has no meaning."""
    scope = history.scope()
    # Each line is run on the scope's spare table, so that the next is numbered after it.
    spare = scope.table
    spare.inputs, spare.step = Averages(), last_step(history) + 1
    adds, leaving = [], []
    for line in lines:
        command = parse(line, evolve(scope, args={}))
        if command.verb == "add":
            adds.append(from_library(scope, command))
            carry_out(history.game, spare, adds[-1])
        else:
            assert command.verb == "remove"
            leaving += command.args["who"]
    text = "; ".join(map(_without_fields, lines))
    if not adds:
        return Command("remove", text, {"who": leaving})
    first, *rest = adds
    more = {"along": [each.args for each in rest], "in_place_of": leaving}
    return evolve(
        first,
        text=text,
        args=first.args | {name: value for name, value in more.items() if value},
        homebrew=merged(*(each.homebrew for each in adds)),
    )
