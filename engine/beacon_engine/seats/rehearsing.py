"""Running a command on a spare table, to learn whose rolls it calls for, and on what dice."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from beacon_engine.history.history import History
from beacon_engine.history.running import run, table_for
from beacon_engine.language.declare import Scope
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Encounter, S
from beacon_engine.model.steps import Amendment, Command, Step
from beacon_engine.rules.rolls_and_choices import Asked, Mode
from beacon_engine.rules.table import Call, Table

from .option import Wanted

_LABELS = {
    "crit_damage": "Critical damage",
    "counter_damage": "Counterattack damage",
    "aid_roll": "Aid",
    "reroll": "Second try",
    "saves": "Save",
    "oppose": "Opposed check",
}


class Asking(NamedTuple):
    """The open question, as the rule that asks it sees it."""

    call: Call
    so_far: Step  # its command, up to the question


class _Found(Exception):
    """Ends a rehearsal early."""


def wanted(call: Call, name: str = "") -> Wanted:
    """The total that a roll calls for."""
    assert call.dice
    label = call.what or _LABELS.get(call.name) or call.name.replace("_", " ")
    label = label[0].upper() + label[1:]
    return Wanted(name or call.name, label, call.dice.text, call.dice.d20 is not None)


def asking(history: History[S]) -> Asking | None:
    """None if no question is open, or today's rules would not ask it."""
    if (pending := history.pending) is None:
        return None
    game, command, number = history.game, pending.command, history.last_number + 1
    table = table_for(game, history.encounter, command, number, Mode.PLAY)
    calls: list[Call] = []
    table.on_call = calls.append
    try:
        with suppress(Refusal):
            run(game, table, command)
    except Asked as asked:
        if asked.question.key == pending.question.key:
            return Asking(calls[-1], Step(number, command, events=tuple(table.events)))
    return None


def resolved(command: Command, scope: Scope) -> Command:
    """What would be played: the command as its verb finishes it, or the one that it amends."""
    resolve = scope.game.verbs[command.verb].resolve
    meant = resolve(scope, command) if resolve else command
    return (meant.command or command) if isinstance(meant, Amendment) else meant


def rehearse(
    history: History[S],
    encounter: Encounter[S],
    command: Command,
    until: Callable[[Table[S], Call], bool] = lambda table, call: False,
    step: Step | None = None,
) -> tuple[Sequence[Call], Table[S]]:
    """The calls up to the first that `until` holds for, and the table. Raises `Refusal`.

    Its dice are the real ones only where it plays an earlier `step` again.
    """
    table = table_for(history.game, encounter, command, step.number if step else 0, Mode.REPLAY)
    calls: list[Call] = []

    def note(call: Call) -> None:
        calls.append(call)
        if until(table, call):
            raise _Found

    table.on_call = note
    with suppress(_Found):
        run(history.game, table, command)
    return calls, table
