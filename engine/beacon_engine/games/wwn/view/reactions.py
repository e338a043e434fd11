"""The Instant actions that can still change an attack, for the key that reworks it."""

from collections.abc import Iterator

from beacon_engine.language.targets import handle
from beacon_engine.model.facts import Fell
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Suggestion

from ..rules.facts import AttackHit, AttackMissed, Avoidable
from ..stats import Combatant, Table


def reactions(table: Table, step: Step) -> list[Suggestion]:
    if step.round != table.round:
        return []
    return list(dict.fromkeys(_offers(table, step)))


def _has_luck(who: Combatant) -> bool:
    return who.stats.sheet.veteran and not who.stats.luck_spent


def _offers(table: Table, step: Step) -> Iterator[Suggestion]:
    felled = {fact.who for fact in step.facts_of(Fell) if fact.state in ("dying", "dead")}
    for fact in step.facts:
        if not isinstance(fact, AttackHit | AttackMissed | Avoidable):
            continue
        target, attacker = table.find(fact.who), table.find(fact.by)
        if not (target and attacker):
            continue
        at = f"@{handle(target)}=yes"
        if isinstance(fact, Avoidable):
            if target.stats.round.main:
                does = f"their Main action; no {'hit' if fact.stops == 'hit' else 'Shock'}"
                yield Suggestion(f"defend{at}", does, f"{target}: Total Defense")
            continue
        if isinstance(fact, AttackHit) and _has_luck(target):
            yield Suggestion(f"luck{at}", "once a scene; a miss", f"{target}: Veteran's Luck")
        if isinstance(fact, AttackMissed) and _has_luck(attacker) and target.id not in felled:
            yield Suggestion(
                f"luck{at}", f"once a scene; hits {target}", f"{attacker}: Veteran's Luck"
            )
        if fact.less_lethal and target.id in felled:
            yield Suggestion("nonlethal=yes", "a less lethal weapon", f"Leave {target} alive")
