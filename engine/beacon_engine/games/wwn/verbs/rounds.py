"""Starting the fight, and spending actions and Effort."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Scope, Verb, Verbs
from beacon_engine.language.kinds import (
    BY,
    ONE,
    ONE_WHO,
    WHO,
    flag,
    named,
    one_of,
    optional,
)
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import exact, pick
from beacon_engine.model.views import Suggestion

from ..book import COSTS, combat_actions
from ..rules import actions, initiative
from ..stats import Combatant, Table


def _asking_in_the_app(scope: Scope, command: Command) -> Command:
    """A script's bare `start` asks for nothing, but at the table the players roll."""
    if scope.in_the_app and scope.table.option("dice") == "players":
        return evolve(command, args={"ask": True} | command.args)
    return command


VERBS = Verbs()
VERBS.append(
    Verb(
        "start",
        initiative.start,
        "Roll initiative and begin the fight",
        (
            named("surprised", one_of("side", initiative.SIDES), "the side that loses round 0"),
            flag("ask", "ask for the party's initiative, as the app does"),
        ),
        resolve=_asking_in_the_app,
        rolls=("initiative",),
        moves_the_turn=True,
    )
)


def _action(word: str, scope: Scope) -> str:
    every = combat_actions()
    others = {other: name for name, action in every.items() for other in action.also}
    if other := exact(word, others):
        return others[other]
    return pick(word, every, "action")


_ACTION = Kind(
    _action,
    lambda scope: [
        Suggestion(name, f"{COSTS[action.cost]}: {action.text}", unfinished=name == "screen")
        for name, action in combat_actions().items()
    ],
)


def _ward(word: str, scope: Scope) -> str:
    if "what" not in scope.args:
        _action(word, scope)  # it was meant as the action, so let that complain
    if scope.args.get("what") != "screen":
        raise Refusal("Only `act screen` names someone. Say who acts with by=WHO.")
    ward: str = ONE.read(word, scope)
    return ward


_WARD = ONE._replace(
    read=_ward,
    suggestions=lambda scope: ONE.suggestions(scope) if scope.args.get("what") == "screen" else (),
)


@VERBS.declare(
    "act",
    "Take a combat action; with none named, spend the Main",
    optional("what", _ACTION, "an action of the book"),
    optional("ward", _WARD, "whom to screen"),
    BY,
    key=Key("x", footer=True),
)
def act(
    table: Table, what: str = "main", ward: Combatant | None = None, by: Combatant | None = None
) -> None:
    if what == "screen":
        actions.screen(table, table.actor(by), ward)
    else:
        actions.take_action(table, table.actor(by), what)


@VERBS.declare(
    "screen",
    "Spend the Move to stand before an ally",
    ONE_WHO,
    BY,
)
def screen(table: Table, who: Combatant, by: Combatant | None = None) -> None:
    actions.screen(table, table.actor(by), who)


@VERBS.declare("defend", "Take Total Defense, in or out of turn", WHO)
def defend(table: Table, who: Sequence[Combatant]) -> None:
    for each in who:
        actions.take_action(table, each, "total-defense")
