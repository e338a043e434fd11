"""The Instant actions that can still change an attack, and who can aid a skill check."""

from collections.abc import Iterator

from beacon_engine.language.declare import VOLLEY
from beacon_engine.language.targets import handle
from beacon_engine.model.facts import Fell
from beacon_engine.model.steps import Pending, Step
from beacon_engine.model.views import Reaction, Suggestion
from beacon_engine.rules.answering import Attempt, attempts, occasion_of

from ..rules.conditions import helpless
from ..rules.facts import AttackHit, AttackMissed, Avoidable
from ..stats import Combatant, Table


def reactions(table: Table, step: Step) -> list[Reaction]:
    if step.round != table.round:
        return []
    every = attempts(step.facts)
    offers = [offer for attempt in every for offer in _offers(table, step, attempt, every)]
    if any(who.stats.sheet.foci for who in table.everyone):
        from .sparing import sparing_foci

        offers += sparing_foci(table, step)
    sheets = (who.stats.sheet for who in table.everyone)
    if any(sheet.arts or sheet.all_powers or sheet.spells for sheet in sheets):
        from .instants import instant_arts  # a fight without magic never needs it

        offers += instant_arts(table, step)
    return offers


def _has_luck(who: Combatant) -> bool:
    return who.stats.sheet.veteran and not who.stats.luck_spent


def _avoidable(step: Step, attempt: Attempt, every: list[Attempt]) -> Avoidable | None:
    end = next((each.at for each in every if each.at > attempt.at), None)
    return next((f for f in step.facts[attempt.at : end] if isinstance(f, Avoidable)), None)


def _offers(table: Table, step: Step, attempt: Attempt, every: list[Attempt]) -> Iterator[Reaction]:
    fact = attempt.fact
    target, attacker = table.find(fact.who), table.find(fact.by)
    if not (isinstance(fact, AttackHit | AttackMissed) and target and attacker):
        return
    alone = sum(each.fact.who == target.id for each in every) == 1
    which, to = "" if alone else f"#{attempt.number}", occasion_of(table, attempt)
    at = f"{which}@{handle(target)}=yes"
    fallen = {f.who for f in step.facts_of(Fell) if f.state in ("dying", "dead")}
    # Luck turns an attack once, whoever's it was.
    if f"luck{which}@{target.id}" not in step.command.given:
        if isinstance(fact, AttackHit) and _has_luck(target):
            does = "once a scene; a miss"
            yield Reaction(f"luck{at}", does, f"{target}: Veteran's Luck", to, by=target.id)
        if isinstance(fact, AttackMissed) and _has_luck(attacker) and target.id not in fallen:
            does = f"once a scene; hits {target}"
            yield Reaction(f"luck{at}", does, f"{attacker}: Veteran's Luck", to, by=attacker.id)
    felled = target.id in fallen and attempt.fell
    if fact.less_lethal and felled and step.command.verb == "attack":
        by = None if VOLLEY in step.command.args else attacker.id  # it holds for them all
        yield Reaction("nonlethal=yes", "a less lethal weapon", f"Leave {target} alive", to, by=by)
    if (avoidable := _avoidable(step, attempt, every)) and target.stats.round.main:
        does = f"their Main action; no {'hit' if avoidable.stops == 'hit' else 'Shock'}"
        yield Reaction(f"defend{at}", does, f"{target}: Total Defense", to, by=target.id)


def assists(table: Table, pending: Pending, who: Combatant) -> Iterator[Suggestion]:
    """Comrades who have not tried yet, the PCs first."""
    command = pending.command
    if command.verb != "check" or pending.question.name != "roll":
        return
    tried = command.given.get(f"aid@{who.id}", [])
    for ally in sorted(table.everyone, key=lambda each: not each.pc):
        able = ally.stats.state == "up" and not helpless(table, ally)
        if able and ally.side == who.side and ally is not who and ally.id not in tried:
            names = [handle(each) for each in map(table.find, [*tried, ally.id]) if each]
            does = "their own check at this difficulty; a success gives +1, once"
            text = f"aid@{handle(who)}={','.join(names)}"
            yield Suggestion(text, does, f"{ally} aids", by=ally.id)
