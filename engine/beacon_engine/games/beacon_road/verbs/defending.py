"""Finding the hit that a line answers, amending its step, and `protect`, which does both."""

import re
from collections.abc import Callable, Iterable, Mapping

from attrs import evolve

from beacon_engine.language.declare import Kind, Scope, Verb, Verbs
from beacon_engine.language.kinds import ONE, ONE_WHO, named, needed, present
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Amendment, Command, Step
from beacon_engine.model.text import quoted

from ..rules.played_hits import PlayedHit, played_hits, this_turn
from .consequences import ANSWERS

VERBS = Verbs()
Wanted = Callable[[PlayedHit], object]


def _step_and_hit(word: str, scope: Scope) -> list[int]:
    if not re.fullmatch("[0-9]{1,9}(#[0-9]{1,9})?", word):
        raise Refusal(f"{quoted(word)} is no step. Give its number, or 12#2 for its second hit.")
    return [int(part) for part in word.split("#")]


ANSWERING = named(
    "answering",
    Kind(_step_and_hit),
    "for a reaction: the step that it reworks, if not this turn's latest",
    fixed=True,
)


def steps_meant(scope: Scope, command: Command) -> Iterable[Step]:
    """The step that `answering=` names, or else this turn's, the latest first."""
    if "answering" not in command.args:
        return this_turn(scope.steps)
    number = command.args["answering"][0]
    for step in reversed(scope.steps):
        if step.number == number:
            return [step]
    raise Refusal(f"There is no step {number} in force.")


def latest_hit(scope: Scope, command: Command, *wanted: Wanted) -> tuple[Step, PlayedHit] | None:
    """The latest hit that fits. A second test is tried only if nothing fits the first."""
    number = command.args.get("answering", [])[1:]
    for fits in wanted:
        for step in steps_meant(scope, command):
            hits = [h for h in played_hits(step) if fits(h) and number in ([], [h.number])]
            if number:  # it counts the hits that were aimed at them
                hits = [hit for hit in hits if not hit.protecting] or hits
            if hits:
                return step, [hit for hit in hits if hit.who == hits[0].who][-1]
    return None


def amended_with(
    step: Step, hit: PlayedHit, who: str, inputs: Mapping[str, list[str]], add: bool = False
) -> Step:
    """The step with rolls and choices supplied for one hit. `add` keeps those that it has."""
    given = dict(step.command.given)
    for name, values in inputs.items():
        key = f"{hit.name(name)}@{who}"
        given[key] = [*given.get(key, ()), *values] if add else values
    return evolve(step, command=evolve(step.command, given=given))


def amendment(step: Step, *rolls: str) -> Amendment:
    """Play the step again with its command as it now is. `rolls` are new, and may be called."""
    return Amendment(step.number, step.command, rolls)


def _step_in(scope: Scope, command: Command) -> Amendment:
    target, by = present(command.args["who"], scope.table), command.args["by"]
    if by == target.id:
        raise Refusal(f"Say which teammate steps in for {target}, with by=WHO.")
    found = latest_hit(
        scope,
        command,
        lambda hit: hit.who == target.id and hit.hit,
        lambda hit: hit.who == target.id and not hit.protecting and (hit.hurts or hit.protected),
    )
    if not found:
        raise Refusal(f"{target} has not been hit this turn.")
    step, hit = found
    step = amended_with(step, hit, target.id, {"protector": [by]})
    answers = {key.partition("@")[0]: values for key, values in command.given.items()}
    others = (each for each in played_hits(step) if each.aimed_at != target.id)
    alone = hit.alone and not any(each.who == by for each in others)
    taken = PlayedHit(by, target.id, hit.number, alone)
    return amendment(amended_with(step, taken, by, answers))


VERBS.append(
    Verb(
        "protect",
        None,
        "Take the hit, damage or harm that a teammate has just taken, for an Act or a React",
        (ONE_WHO, needed("by", ONE, "who steps in"), ANSWERING),
        rolls=("resist",),
        choices={name: ANSWERS[name] for name in ("box", "resisted", "pushing")},
        resolve=_step_in,
        synopsis="WHO by=WHO [box=BOX] [resist=TOTAL]",
    )
)
