"""The Instant actions that can still change an attack, for the key that reworks it."""

from collections.abc import Iterator

from beacon_engine.language.targets import handle
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Suggestion

from ..stats import Combatant, Table


def reactions(table: Table, step: Step) -> list[Suggestion]:
    if step.command.verb != "attack" or step.round != table.round:
        return []
    return list(dict.fromkeys(_offers(table, step)))


def _has_luck(who: Combatant) -> bool:
    return who.stats.sheet.veteran and not who.stats.luck_spent


def _offers(table: Table, step: Step) -> Iterator[Suggestion]:
    felled = {t.who for t in step.tallies if t.kind == "damage" and t.detail in ("dying", "dead")}
    for tally in step.tallies:
        target, attacker = table.find(tally.who), table.find(tally.by)
        if not (target and attacker):
            continue
        at = f"@{handle(target)}=yes"
        if tally.kind == "avoidable" and target.stats.round.main:
            does = f"their Main action; no {tally.detail}"
            yield Suggestion(f"defend{at}", does, f"{target}: Total Defense")
        if tally.kind == "hit" and _has_luck(target):
            yield Suggestion(f"luck{at}", "once a scene; a miss", f"{target}: Veteran's Luck")
        if tally.kind == "miss" and _has_luck(attacker) and target.id not in felled:
            yield Suggestion(
                f"luck{at}", f"once a scene; hits {target}", f"{attacker}: Veteran's Luck"
            )
        if tally.kind in ("hit", "miss") and tally.detail == "LL" and target.id in felled:
            yield Suggestion("nonlethal=yes", "a less lethal weapon", f"Leave {target} alive")
