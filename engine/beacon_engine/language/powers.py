"""Reading a line that uses a power, in any game: its name, its user, its targets and its total."""

from collections.abc import Callable, Iterable

from attrs import evolve

from beacon_engine.model.state import S
from beacon_engine.model.steps import Command
from beacon_engine.model.text import sought
from beacon_engine.rules.combatant import Combatant

from .declare import Scope


def owners_by_name(
    people: Iterable[Combatant[S] | None], listed: Callable[[Combatant[S]], Iterable[str]]
) -> dict[str, Combatant[S]]:
    """All that these people list, each with the first who has it."""
    found: dict[str, Combatant[S]] = {}
    for who in filter(None, people):
        for name in listed(who):
            found.setdefault(name, who)
    return found


def begun_by(word: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if sought(name).startswith(sought(word))]


def used_by(user: Combatant[S] | None, command: Command) -> Command:
    return evolve(command, args=command.args | {"by": user.id}) if user else command


def without_idle_cursor(
    scope: Scope, command: Command, *, aimed: bool, suits_its_user: bool
) -> Command:
    """The cursor is always on someone, who need not be meant as a target.

    They are not if the power takes no target, or if they are its user and it is meant for others.
    """
    args, active = dict(command.args), scope.table.active
    if scope.implies(args.get("who")):
        on_own_row = args["who"] == [args.get("by", active and active.id)]
        if not aimed or (on_own_row and not suits_its_user):
            del args["who"]
    return evolve(command, args=args)


def with_total_as(roll: str, command: Command) -> Command:
    """Where nothing is rolled to hit, the first total is for this roll, unless it has its own."""
    given = dict(command.given)
    if "roll" in given and roll not in given:
        given[roll] = given.pop("roll")
    return evolve(command, given=given)


def without_total(command: Command) -> Command:
    return evolve(command, given={k: each for k, each in command.given.items() if k != "roll"})
