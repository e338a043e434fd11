"""Amending a hit that has just landed, and `protect`, which does that."""

from attrs import evolve

from beacon_engine.language.declare import Scope, Verb, Verbs
from beacon_engine.language.kinds import (
    ONE,
    ONE_WHO,
    needed,
)
from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import (
    Hit,
    TurnStarted,
)
from beacon_engine.model.steps import Amendment, Command, Step

VERBS = Verbs()


def latest_hit(scope: Scope, target: str | None) -> tuple[Step, str] | None:
    """The latest hit of this turn, and on whom."""
    for step in reversed(scope.steps):
        # No fact marks a turn that is taken up again, or any turn in an older step.
        if step.command.verb in ("next", "turn", "start", "finish"):
            break
        if step.facts_of(TurnStarted):  # by Reflexes
            break
        for hit in step.facts_of(Hit):
            if target in (None, hit.who):
                return step, hit.who
    return None


def amended_with(step: Step, target: str, inputs: dict[str, list[str]]) -> Amendment:
    """The step with these rolls and choices supplied for the target."""
    given = step.command.given | {f"{name}@{target}": values for name, values in inputs.items()}
    return Amendment(step.number, evolve(step.command, given=given))


def _step_in(scope: Scope, command: Command) -> Amendment:
    target, by = command.args["who"], command.args["by"]
    if not (found := latest_hit(scope, target)):
        raise Refusal(f"{scope.table.combatants[target]} has not been hit this turn.")
    amendment = amended_with(*found, {"protector": [by]})
    if "resist" in command.given and amendment.command:
        step = evolve(found[0], command=amendment.command)
        return amended_with(step, by, {"resist": command.given["resist"]})
    return amendment


VERBS.append(
    Verb(
        "protect",
        None,
        "Take the hit that a teammate has just taken, for a React",
        (ONE_WHO, needed("by", ONE, "who steps in")),
        rolls=("resist",),
        resolve=_step_in,
        synopsis="WHO by=WHO [resist=TOTAL]",
    )
)
