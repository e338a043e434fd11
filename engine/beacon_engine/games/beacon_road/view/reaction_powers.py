"""The reaction powers that a step sets off, each as a whole command line.

What sets a power off is read from its entry in the book, so homebrew is offered too.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from beacon_engine.language.targets import as_target, handle
from beacon_engine.language.words import quote
from beacon_engine.model.facts import Checked
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Occasion, Reaction

from ..book import Power
from ..rules.budgets import EACH_ROUND, budget
from ..rules.facts import Interrupted
from ..rules.played_hits import PlayedHit, totals_rolled, was_stopped
from ..rules.shielding import is_shielding
from ..rules.spells import stress_cost
from ..rules.standing import standing
from ..stats import Combatant, Table, book
from .occasions import of_hit, of_roll

Trigger: TypeAlias = Literal["shield", "roll", "counter", "aid", "targeted", "own-hit"]
_LIKELIEST_FIRST: Sequence[Trigger] = ("shield", "roll", "counter", "aid", "targeted", "own-hit")
Use: TypeAlias = tuple[str, str, Occasion]  # words for the line, and for the label
# Block and Parry are offered with the hit's own answers. No step shows what sets off the other two.
_NOT_HERE = ("block", "parry", "intercept", "attack")


def can_react(table: Table, who: Combatant, laid_low: bool = False) -> bool:
    """`laid_low`: the hit itself may have taken their Reacts, so its effects are ignored."""
    reacts = budget(table, who, "react")
    if laid_low:
        allowed = EACH_ROUND - 1 if who.stats.rash else EACH_ROUND
        allowed += sum(rule.reacts for _, rule in standing(table, who).lasting)
        return reacts.spent < allowed or who.stats.reacts_bought > 0
    return reacts.left > 0


def _trigger(table: Table, who: Combatant, name: str, power: Power) -> Trigger | None:
    reacts = power.cost == "react" or (
        power.cost == "either" and table.started and not table.is_acting(who)
    )
    if not reacts or name in _NOT_HERE:
        return None
    if power.function(name) == "interrupt" and power.vs:
        return "roll"
    if name == "sidestep":
        return "own-hit"
    if is_shielding(table, power):
        return "shield"
    if power.target == "foe":
        return "counter"
    return "aid" if power.target == "ally" else "targeted"


def power_offers(table: Table, step: Step, hits: Sequence[PlayedHit]) -> Iterator[Reaction]:
    attacks = [hit for hit in hits if hit.hit or hit.missed]
    if not attacks and not step.facts_of(Checked):
        return
    powers = book(table).power
    known = [
        (_LIKELIEST_FIRST.index(trigger), who, name)
        for who in table.everyone
        for name in who.stats.sheet.power_names
        if name in powers and (trigger := _trigger(table, who, name, powers[name]))
    ]
    for rank, who, name in sorted(known, key=lambda each: each[0]):
        trigger, power = _LIKELIEST_FIRST[rank], powers[name]
        if not _is_able(table, who, attacks, reworks=trigger in ("shield", "roll")):
            continue
        stress = stress_cost(who, power, reacting=True) if who.pc else 0
        cost = f"a React{f' and {stress} stress' if stress else ''}; {power.text}".rstrip("; ")
        title = f"{who}: {name.replace('-', ' ').title()}"
        if trigger == "roll":
            uses = _interrupts(table, step, who, attacks)
        elif trigger == "shield":
            uses = _shields(table, step, who, name, attacks)
        else:
            uses = _plain_uses(table, who, trigger, attacks)
        for words, whom, to in dict.fromkeys(uses):
            line = f"power {quote(name)} by={handle(who)} {words}".rstrip()
            label = f"{title} {whom}".rstrip()
            yield Reaction(line, cost, label, to, line.endswith("="), whole_line=True, by=who.id)


def _aim(table: Table, who: Combatant) -> str:
    return as_target(table, "power", who)


def _is_able(table: Table, who: Combatant, attacks: Sequence[PlayedHit], reworks: bool) -> bool:
    """A power that reworks the hit is used before that hit lays its user low."""
    own = [hit for hit in attacks if hit.who == who.id and hit.hit]
    if reworks and own:
        return own[-1].could_react and can_react(table, who, laid_low=True)
    return can_react(table, who)


def _interrupts(
    table: Table, step: Step, who: Combatant, attacks: Sequence[PlayedHit]
) -> Iterator[Use]:
    """At an opponent whose roll came to something."""
    rollers: dict[Combatant, Occasion] = {}
    for hit in attacks:
        if (hit.hit or hit.hurts) and (roller := table.find(hit.by)):
            rollers.setdefault(roller, of_hit(table, hit))
    for roller in filter(None, (table.find(fact.who) for fact in step.facts_of(Checked))):
        rollers.setdefault(roller, of_roll(roller))
    tried = [fact.who for fact in step.facts_of(Interrupted) if fact.by == who.id]
    for roller, to in rollers.items():
        open_to_it = totals_rolled(step, roller.id) and not was_stopped(step, roller.id)
        if open_to_it and roller.side != who.side and roller.id not in tried:
            yield f"{_aim(table, roller)} answering={step.number} roll=", str(roller), to


def _shields(
    table: Table, step: Step, who: Combatant, name: str, attacks: Sequence[PlayedHit]
) -> Iterator[Use]:
    power = book(table).power[name]
    for hit in attacks:
        ally = table.find(hit.who)
        if not hit.hit or not ally or ally.side != who.side or hit.by == who.id:
            continue
        if (power.target == "self" and ally is not who) or (name == "protect" and ally is who):
            continue
        # One that names a damage type, as Aegis does, may be wanted for another.
        held = (ally.effect(grant.effect) for grant in power.always)
        if all(effect and not effect.detail for effect in held):
            continue
        if any(each.args["name"] == name for each in step.command.reactions) and all(
            ally.has(grant.effect) for grant in power.always
        ):
            continue
        number = "" if hit.alone else f"#{hit.number}"
        which = f" (hit {hit.number})" if hit.one_of_several else ""
        yield (
            f"{_aim(table, ally)} answering={step.number}{number}",
            f"for {ally}{which}",
            of_hit(table, hit),
        )


def _plain_uses(
    table: Table, who: Combatant, trigger: Trigger, attacks: Sequence[PlayedHit]
) -> Iterator[Use]:
    """These are steps of their own, and leave the attack as it was."""
    for hit in attacks:
        target, attacker = table.find(hit.who), table.find(hit.by)
        if not target or not attacker:
            continue
        on_our_side = hit.hit and target.side == who.side and attacker.side != who.side
        if trigger == "counter" and on_our_side and not table.is_dead(attacker):
            yield _aim(table, attacker), f"at {attacker}", of_hit(table, hit)
        elif trigger == "aid" and on_our_side:
            yield _aim(table, target), f"for {target}", of_hit(table, hit)
        elif trigger == "targeted" and target is who:
            if hit.missed or hit.could_react:
                yield "", "", of_hit(table, hit)
        elif trigger == "own-hit" and attacker is who and hit.hit:
            yield "", "", of_hit(table, hit)
