"""The foci by which someone can still escape what a step did to them."""

from collections.abc import Iterator

from beacon_engine.language.targets import handle
from beacon_engine.model.facts import Damaged, Fell, PowerUsed
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Occasion, Reaction
from beacon_engine.rules.answering import Attempt, attempts, occasion, occasion_of

from ..rules.conditions import helpless
from ..rules.focus_uses import SPARED, SPARED_VERBS, SPARING, can_use
from ..rules.magic.catalog import find, spoken
from ..stats import Combatant, Table

_HELP = {
    "impervious-defense": "once a day; ignores the blow",
    "lucky": "once a week; it comes to nothing",
    "nullifier": "once a day; the magic does not touch them",
}


def sparing_foci(table: Table, step: Step) -> Iterator[Reaction]:
    if step.command.verb not in SPARED_VERBS:
        return
    every = attempts(step.facts)
    for who in table.everyone:
        if not any(can_use(who, *each) for each in SPARING.items()):
            continue
        if step.command.verb in ("attack", "execute"):
            yield from _against_attacks(table, who, [a for a in every if a.fact.who == who.id])
        elif not any(key.startswith(f"{SPARED}@{who.id}") for key in step.command.given):
            yield from _against_the_rest(table, step, who)


def _against_attacks(table: Table, who: Combatant, suffered: list[Attempt]) -> Iterator[Reaction]:
    for attempt in suffered:
        if attempt.damage:
            foci = ["impervious-defense", *(["lucky"] if attempt.fell else [])]
            which = f"#{attempt.number}" if suffered[1:] else ""
            yield from _offers(who, foci, occasion_of(table, attempt), which)


def _against_the_rest(table: Table, step: Step, who: Combatant) -> Iterator[Reaction]:
    """Plain damage, and spells, arts and powers."""
    damage = sum(fact.amount for fact in step.facts_of(Damaged) if fact.who == who.id)
    fell = next((fact.state for fact in step.facts_of(Fell) if fact.who == who.id), "")
    used = next((fact for fact in step.facts if isinstance(fact, PowerUsed)), None)
    user = table.find(used.who) if used else None
    if used:
        power = find(table, used.name).power
        aimed = step.command.args.get("who")
        is_target = who.id in aimed if aimed else power.targets == "foes"
        if not (damage or (is_target and user and user.side != who.side)):
            return
        is_magic, what = not power.mundane, f"{user}'s {spoken(used.name)} reaches {who}"
    elif damage:
        is_magic, what = "magic" in step.command.args.get("type", ()), f"{who} is hurt"
    else:
        return
    foci = ["nullifier"] if is_magic else ["impervious-defense"] if damage else []
    if fell or (used and helpless(table, who)):
        foci.append("lucky")
    yield from _offers(who, foci, occasion(what, (who, user), 0, damage, fell))


def _offers(who: Combatant, foci: list[str], to: Occasion, which: str = "") -> Iterator[Reaction]:
    for focus in foci:
        if can_use(who, focus, SPARING[focus]):
            text = f"{SPARED}{which}@{handle(who)}={focus}"
            yield Reaction(text, _HELP[focus], f"{who}: {spoken(focus).title()}", to, by=who.id)
