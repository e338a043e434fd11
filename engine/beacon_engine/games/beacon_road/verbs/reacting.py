"""The powers that rework an earlier step. Each becomes an amendment, and is paid for there."""

from collections.abc import Mapping
from functools import wraps

from attrs import evolve

from beacon_engine.language.declare import Scope, Verb
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Amendment, Command, Step
from beacon_engine.rules.rolls_and_choices import DECLINED, TRACKER_ROLLS
from beacon_engine.rules.rulebook import merged

from ..rules import interrupting
from ..rules.defending import BEFORE_THE_ROLL
from ..rules.facts import Interrupted, RollFailed
from ..rules.played_hits import played_hits, totals_rolled, was_stopped
from ..rules.shielding import is_shielding
from ..stats import Combatant, Table, book
from .defending import amended_with, amendment, latest_hit, steps_meant

_OUTCOME_IF_LOST = {"attack": "miss", "power": "miss", "resist": "failure"}
_USERS_OWN = ("roll", "damage", "crit_damage", "reroll", "detail")


def rework_by_power(scope: Scope, command: Command, by_named: bool) -> Command | Amendment:
    """The amendment that a power comes to, if there is something on record for it to answer."""
    table, name = scope.table, command.args["name"]
    user, power = table.find(command.args.get("by")), book(table).power.get(name)
    reworked = None
    if name in ("block", "parry"):
        reworked = _block_or_parry(scope, command, user.id if user and by_named else None)
    elif user and name == "mastermind" and not power:
        reworked = _mastermind(scope, command, user)
    elif user and power and power.function(name) == "interrupt" and power.vs:
        reworked = _interrupt(scope, command, user)
    elif user and power and is_shielding(table, power):
        reworked = _shield(scope, command, user)
    if not reworked and "answering" in command.args:
        raise Refusal(f"Step {command.args['answering'][0]} holds nothing for {name} to rework.")
    return reworked or command


def _block_or_parry(scope: Scope, command: Command, by: str | None) -> Amendment | None:
    """With no by=, whoever was hit uses it."""
    args, name = command.args, command.args["name"]
    target = next(iter(args.get("who", ())), by if name == "parry" else None)
    found = latest_hit(
        scope,
        command,
        lambda hit: hit.hit and hit.who == (target or by),
        lambda hit: hit.hit and not target,
    )
    if not found:
        return None
    step, hit = found
    user, edge = by or hit.who, args.get("adv", 0) - args.get("dis", 0)
    if set(args.get("push", ())) - {"roll"}:
        raise Refusal(f"A {name.capitalize()} can be pushed only for advantage: push=roll.")
    inputs = {
        name: _given(command, "roll", user) or [TRACKER_ROLLS],
        "blocker" if name == "block" else "parrier": [user],
        f"{name}-rolls": [f"{args.get('action', '')}/{args.get('attribute', '')}"],
        f"{name}-edge": [str(edge)] if edge else [],
    }
    step = amended_with(step, hit, hit.who, inputs)
    if args.get("push"):
        pushing = [name, "special"] if args.get("special") else [name]
        step = amended_with(step, hit, hit.who, {"pushing": pushing}, add=True)
    for extra in ("assist", "reroll"):
        if values := _given(command, extra, user):
            step = amended_with(step, hit, hit.who, {extra: values}, add=True)
    return amendment(step)


def _mastermind(scope: Scope, command: Command, user: Combatant) -> Amendment | None:
    teammates = [w.id for w in scope.table.everyone if w.side == user.side and w is not user]
    named = command.args.get("who", ())
    if len(named) > 1:
        raise Refusal("A special box undoes one hit. Name one teammate at a time.")
    meant = named or teammates
    found = latest_hit(
        scope,
        command,
        lambda hit: hit.who in meant and hit.hurts and (hit.hit or hit.protecting),
        lambda hit: hit.who in meant and hit.hurts,
    )
    return (
        amendment(amended_with(*found, found[1].who, {"mastermind": [user.id]})) if found else None
    )


def _shield(scope: Scope, command: Command, user: Combatant) -> Amendment | None:
    """Protect, Fog, Aegis and their like are in force before the hit that set them off."""
    table, args = scope.table, dict(command.args)
    power = book(table).power[args["name"]]
    is_an_act = power.cost == "either" and (table.is_acting(user) or not table.started)
    if is_an_act and "answering" not in args:
        return None
    covered = list(args.get("who", ())) if power.target == "ally" else []
    any_ally = args["name"] == "protect" and not covered
    if any_ally:
        covered = [w.id for w in table.everyone if w.side == user.side and w is not user]
    elif not covered or power.function(args["name"]) == "fog":
        covered.append(user.id)
    found = latest_hit(scope, command, lambda hit: hit.hit and hit.who in covered)
    if not found:
        return None
    step, hit = found
    if any_ally:
        args["who"] = [hit.who]
    if _given(command, "detail", user.id):
        args.setdefault("type", [])  # or the hit's own type would be taken
    step, index = _holding(step, evolve(command, args=args))
    return amendment(amended_with(step, hit, hit.who, {BEFORE_THE_ROLL: [index]}, add=True))


def _interrupt(scope: Scope, command: Command, user: Combatant) -> Amendment | None:
    target = scope.table.find(next(iter(command.args.get("who", ())), None))
    if target is None or target is user or "against" in command.args:
        return None
    who = target.id
    step = next((s for s in steps_meant(scope, command) if totals_rolled(s, who)), None)
    if step is None:
        return None
    if was_stopped(step, who):
        raise Refusal(f"{target}'s action in step {step.number} is lost already.")
    rolls, args = len(totals_rolled(step, who)), dict(command.args)
    totals = totals_rolled(step, who, (*interrupting.ACTION_ROLLS, "reroll"))
    hindered = any(fact.who == who for fact in step.facts_of(Interrupted))
    if hindered or rolls > 1:  # the total that stands is not the one at which it is played
        args["against"] = min(totals[-2:]) if hindered else totals[-1]
    again = _given(command, "reroll", who)
    if again and any(
        f.who == who and f.assisted and not f.rerolled for f in step.facts_of(RollFailed)
    ):
        again = [DECLINED, *again]  # not for the second try that an assist allows
    own = {key: v for key, v in command.given.items() if key not in ("reroll", f"reroll@{who}")}
    if not _given(command, "roll", user.id):
        own["roll"] = [TRACKER_ROLLS]  # it keeps its place among the user's other totals
    step, index = _holding(step, evolve(command, args=args, given=own))
    inputs = {interrupting.INTERRUPT: [index], "reroll": [] if hindered else again}
    attacked = any(hit.by == who and (hit.hit or hit.missed) for hit in played_hits(step))
    if step.command.verb not in _OUTCOME_IF_LOST and not attacked:  # as a trigger's may have
        inputs[interrupting.GOES_ON] = ["yes"]
    given = _added(step.command.given, {f"{name}@{who}": v for name, v in inputs.items()})
    given[f"{interrupting.HINDERED}@{who}"] = [*[DECLINED] * (rolls - 1), "yes"]
    return amendment(evolve(step, command=evolve(step.command, given=given)), "roll")


def _given(command: Command, name: str, who: str) -> list[str]:
    return command.given.get(f"{name}@{who}") or command.given.get(name, [])


def _added(given: Mapping[str, list[str]], more: Mapping[str, list[str]]) -> dict[str, list[str]]:
    return {**given, **{key: [*given.get(key, ()), *v] for key, v in more.items() if v}}


def _holding(step: Step, reaction: Command) -> tuple[Step, str]:
    """The step with a reaction and its rolls inside it, and the index that a choice gives."""
    outer, args = step.command, {k: v for k, v in reaction.args.items() if k != "answering"}
    user, addressed = args["by"], {}
    index = len(outer.reactions)
    # A user's second reaction may be played before their first, so its rolls are kept apart.
    again = any(each.args["by"] == user for each in outer.reactions)
    for key, values in reaction.given.items():
        owner = user if key in _USERS_OWN else next(iter(args.get("who", ())), user)
        if again and key in ("roll", f"roll@{user}"):
            key = f"roll#r{index}"
            owner = user
        addressed[key if "@" in key else f"{key}@{owner}"] = values
    command = evolve(
        outer,
        given=_added(outer.given, addressed),
        homebrew=merged(outer.homebrew, reaction.homebrew),
        reactions=(*outer.reactions, Command(reaction.verb, reaction.text, args)),
    )
    return evolve(step, command=command), str(index)


def open_to_interrupts(verb: Verb) -> Verb:
    """The verb, so that an Interrupt can end its action early, if it is of that kind."""
    run, outcome = verb.run, _OUTCOME_IF_LOST.get(verb.name)
    if run is None or outcome is None:
        return verb

    @wraps(run)
    def interruptible(table: Table, **args: object) -> None:
        aimed = args.get("who")
        targets = aimed if isinstance(aimed, list) and verb.name != "resist" else []
        with interrupting.open_to_interrupts(table, outcome, targets):
            run(table, **args)

    return verb._replace(run=interruptible)
