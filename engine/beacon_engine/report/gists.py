"""What a step was, in a few words. Where no fact says it, the step's first sentence does."""

from collections.abc import Sequence
from itertools import takewhile

from attrs import evolve

from beacon_engine.model.facts import (
    Checked,
    Damaged,
    Fact,
    Healed,
    Hit,
    Missed,
    PowerUsed,
    TriggerFired,
)
from beacon_engine.model.state import S
from beacon_engine.model.steps import Step
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.effects import label
from beacon_engine.rules.waves import due_in_words

from .crowds import crowd
from .results import Changed
from .step_changes import Past

WEARS_OFF = "Wears off"
_LONGEST_NAME = 20
_PASSING_TIME = ("next", "turn", "start", "finish")


def gist(past: Past[S], step: Step, changed: Changed[S], moves_on: bool) -> str:
    """Empty if no fact says it. `moves_on`: the step began a turn, a phase or a round."""
    if step.facts_of(TriggerFired):
        step = evolve(step, facts=tuple(own_facts(step)))
    if moves_on and step.command.verb in _PASSING_TIME:
        return _ticks(past, step, changed) or _checks(step) or _wearing_off(step, changed)
    if attack := _attack(past, step):
        return attack
    if powers := step.facts_of(PowerUsed):
        return f"{_name(past, powers[0].who)} {powers[0].verb} {powers[0].name}"
    damage, healing = step.facts_of(Damaged), step.facts_of(Healed)
    match step.command.verb:
        case "damage" if damage:
            amount = _same_amount(damage)
            by = next((fact.by for fact in damage if fact.by), None)
            dealt = f"{amount} damage".strip()
            return f"{_name(past, by)} deals {dealt}" if by else _opening(dealt)
        case "heal" if healing or changed:
            return f"Healing {_same_amount(healing)}".strip()
        case "give" | "tag" if not (damage or healing):
            return _given(past, changed)
        case "group" | "ungroup" if changed:
            return f"{crowd([now.name for _, now in changed])} {step.command.verb}ed"
        case "add":
            return _added(past, step)
        case "clear" if changed:
            return "Cleared"
        case verb if changed and verb in (gauge.word for gauge in past.table.view.gauges):
            return _opening(verb)
    return "" if damage or step.command.verb == "accept" else _checks(step)


def _added(past: Past[S], step: Step) -> str:
    """Who came, since the step's first sentence may be only a roll for hit points."""
    keys = [path[1] for path, _, _ in step.diff if path[0] == "combatants" and not path[2:]]
    if not keys or (first := past.stored(keys[0])) is None:
        return ""
    who, s = crowd([past.name(key) for key in keys]), "" if keys[1:] else "s"
    if (due := first.get("arrives")) is not None:
        return f"{who} arrive{s} {due_in_words(due)}"
    return f"{who} join{s} in secret" if first.get("secret") else f"{who} join{s}"


def worn_off(past: Past[S], step: Step, changed: Changed[S]) -> set[str]:
    """The names of those to whom the passing of a turn did nothing but end or ease effects."""
    if step.command.verb not in _PASSING_TIME:
        return set()
    rolled_for = {key.partition("#")[0].partition("@")[2] for key in step.dice}
    rolled_for |= {check.who for check in step.facts_of(Checked)}
    gauges, state = past.table.view.gauges, past.table.rules.state
    return {
        past.name(now.id)
        for was, now in changed
        if now.id not in rolled_for
        and _waned(was, now)
        and not _waned(now, was)
        and state(was) == state(now)
        and all(getattr(was.stats, field) == getattr(now.stats, field) for field, _ in gauges)
    }


def _waned(was: Combatant[S], now: Combatant[S]) -> int:
    levels = {(effect.kind, effect.key): effect.level or 0 for effect in now.effects}
    return sum(levels.get((e.kind, e.key), -1) < (e.level or 0) for e in was.effects)


def own_facts(step: Step) -> list[Fact]:
    """Those of the command itself, before any trigger that it fired."""
    return list(takewhile(lambda fact: not isinstance(fact, TriggerFired), step.facts))


def _name(past: Past[S], key: str) -> str:
    return short(past.name(key))


def short(name: str) -> str:
    """Cut short if it would crowd out the rest of the gist."""
    if len(name) <= _LONGEST_NAME:
        return name
    last = name.split()[-1]
    number = f" {last}" if last.isdigit() and len(last) < 5 else ""
    return f"{name[: _LONGEST_NAME - len(number) - 1].rstrip()}…{number}"


def _opening(words: str) -> str:
    return words[:1].upper() + words[1:]


def _same_amount(facts: Sequence[Damaged | Healed]) -> str:
    """What each of them took in all, if it is the same."""
    totals = dict.fromkeys((fact.who for fact in facts), 0)
    for fact in facts:
        totals[fact.who] += fact.amount
    return str(totals[facts[0].who]) if len(set(totals.values())) == 1 else ""


def _attack(past: Past[S], step: Step) -> str:
    rolls = [fact for fact in step.facts if isinstance(fact, Hit | Missed)] or _untallied(step)
    by = step.command.args.get("by") if rolls else None
    if not any(roll.by == by for roll in rolls):
        by = rolls[0].by if rolls else None
    if by is None:
        return ""
    rolls = [roll for roll in rolls if roll.by == by]  # not a counterattack's
    hits = [roll for roll in rolls if isinstance(roll, Hit)]
    targets = list(dict.fromkeys(roll.who for roll in rolls))
    who = _name(past, by)
    if powers := [power for power in step.facts_of(PowerUsed) if power.who == by]:  # no reaction
        who = f"{who}'s {powers[0].name}"
    whom = f"all {len(targets)}" if targets[1:] else _name(past, targets[0])
    dealt = [fact.amount for fact in step.facts_of(Damaged) if fact.who in targets]
    if not hits:
        return f"{who} misses {whom}" + (f", but deals {sum(dealt)}" if any(dealt) else "")
    if len(hits) < len(rolls):
        return f"{who} hits {len(hits)} of {len(rolls)}"
    if targets[1:]:
        return f"{who} hits {len(targets)} targets"
    return f"{who} hits {whom} for {sum(dealt)}" if dealt else f"{who} hits {whom}"


def _untallied(step: Step) -> list[Hit | Missed]:
    """The oldest steps hold the outcome of some attacks, but no fact for it."""
    args = step.command.args
    if step.command.verb != "attack" or step.outcome not in ("hit", "miss"):
        return []
    kind = Hit if step.outcome == "hit" else Missed
    return [kind(key, args.get("by")) for key in args.get("who", ())]


def _ticks(past: Past[S], step: Step, changed: Changed[S]) -> str:
    """The effects for which a die was rolled: `Bleeding 2, burning 2`."""
    rolled = {key.partition("#")[0] for key in step.dice}
    ticked = (
        label(past.table, effect)
        for was, _ in changed
        for effect in was.effects
        if f"{effect.name}@{was.id}" in rolled
    )
    return _opening(", ".join(dict.fromkeys(ticked)))


def _checks(step: Step) -> str:
    return _opening(", ".join(dict.fromkeys(check.what for check in step.facts_of(Checked))))


def _wearing_off(step: Step, changed: Changed[S]) -> str:
    """Only if effects ended or eased, and each sentence of the step is one of those."""
    waned = sum(_waned(was, now) for was, now in changed)
    return WEARS_OFF if 0 < waned == sum(not event.tone for event in step.events) else ""


def _given(past: Past[S], changed: Changed[S]) -> str:
    for was, now in changed:
        for effect in now.effects:
            if effect not in was.effects:
                source = f" from {_name(past, effect.source)}" if effect.source else ""
                return _opening(label(past.table, effect)) + source
    return ""
