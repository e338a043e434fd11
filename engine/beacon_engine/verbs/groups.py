"""Making and breaking up groups."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.declare import Key, Scope, Verbs
from beacon_engine.language.kinds import WHO
from beacon_engine.language.targets import stem_and_number
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S
from beacon_engine.model.steps import Command
from beacon_engine.model.text import fold
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.table import Table

VERBS = Verbs()


def _new_group_word(table: Table[S], first: Combatant[S]) -> str:
    taken, stem = (
        {who.group for who in table.combatants.values()},
        fold(stem_and_number(first.name)[0]),
    )
    words = (f"{stem}s{number or ''}" for number in range(len(taken) + 1))
    return next(word for word in words if word not in taken)


def regroup(table: Table[S], who: Sequence[Combatant[S]], group: bool | str) -> None:
    """Put them in a new group, in the group that has this word, or in none.

    A turn that has begun stays with those who began it.
    """
    acting = table.acting
    word = _new_group_word(table, who[0]) if group is True else group or None
    for each in who:
        each.group = word
    if not set(acting) <= set(table.acting):
        table.sharing = tuple(each.id for each in acting)


def _with_its_kind(scope: Scope, command: Command) -> Command:
    """In the app, one selected Imp stands for all the Imps who are in no group."""
    table, who = scope.table, command.args["who"]
    if len(who) > 1 or who != list(scope.implied):
        return command
    one = table.combatants[who[0]]
    kind = stem_and_number(one.name)[0], one.arrives
    alike = [
        each.id
        for each in table.combatants.values()
        if (stem_and_number(each.name)[0], each.arrives) == kind
        and each.group is None
        and not table.is_dead(each)
    ]
    if one.group or len(alike) < 2:
        raise Refusal(f"{one} has no others of its kind to group with. Mark the members first.")
    return evolve(command, args={"who": alike})


@VERBS.declare(
    "group",
    "Give them one turn and one attack command; on a group, its key ungroups",
    WHO,
    key=Key("G", "selected"),
    resolve=_with_its_kind,
)
def group(table: Table[S], who: Sequence[Combatant[S]]) -> None:
    if len({each.side for each in who}) > 1:
        table.warn("That group has members on both sides.")
    regroup(table, who, True)
    table.say(f"Grouped: {names(who)}.")


@VERBS.declare("ungroup", "Give each a turn of their own again", WHO)
def ungroup(table: Table[S], who: Sequence[Combatant[S]]) -> None:
    if not (members := [each for each in who if each.group]):
        raise Refusal(f"{names(who)}: in no group.")
    regroup(table, members, False)
    table.say(f"Ungrouped: {names(members)}.")
    if len(table.acting) > 1 and any(map(table.is_acting, members)):
        table.say("They finish this turn together.")
