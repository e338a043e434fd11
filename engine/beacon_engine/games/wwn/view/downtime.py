"""What a member has spent, and what can be done for them between fights."""

from collections.abc import Iterator

from beacon_engine.model.views import Line, Remedy, marked, used_up
from beacon_engine.rules.counters import has_uses

from ..rules import effort
from ..rules.magic.catalog import Known, own, spoken
from ..stats import Combatant, Table
from .powers import summary

_REST = Remedy(
    "r", "Rest", "HP by level unless frail, 1 Strain less, all Effort and spells", "rest"
)
_SKILL = "The healer's level of Heal? It is -1 for none."
_FIRST_AID = Remedy(
    "f",
    "First aid",
    "1d6 + Heal in HP, for 1 System Strain",
    "first-aid",
    asks=_SKILL,
    asks_for="skill",
    suggests="0",
)
_STABILIZE = _FIRST_AID._replace(key="s", label="Stabilize", verb="stabilize")
_HEAL = Remedy(
    "h", "Heal", "Give back HP, at no Strain", "heal", asks="How many HP? Give a number, or dice."
)
_RECLAIM = Remedy("e", "Reclaim Effort", "1 point held for a duration", "effort", ("reclaim",))
_RELEASE = Remedy("l", "Release", "End a held art, for its Effort", "release", aimed=False)
_END_SCENE = Remedy("e", "End the scene", "Effort committed for it returns", "effort", ("end",))


def spent(who: Combatant) -> list[Line]:
    stats, sheet = who.stats, who.stats.sheet
    return [
        *marked("Strain", stats.strain, sheet.strain_limit),
        *used_up(("Effort", stats.effort, sheet.max_effort)),
    ]


def _able(table: Table) -> list[Combatant]:
    return [who for who in table.everyone if who.side == "party" and who.stats.state == "up"]


def _can_pay(who: Combatant, known: Known) -> bool:
    if known.kind == "spell":
        return has_uses(who, effort.CASTINGS)
    is_paid = known.power.effort_covers and effort.committed_to(who, known.name)
    pool = effort.pool_for(who, known.power.classes or who.stats.sheet.classes)
    return bool(not known.power.effort or is_paid or effort.left_in(who, pool))


def _healing_magic(table: Table, who: Combatant) -> Iterator[Remedy]:
    """Each spell or art of the party's that heals, while its user can pay for it."""
    for user in _able(table):
        for known in own(table, user):
            reaches = known.power.targets != "self" or user is who
            if known.power.healing and reaches and _can_pay(user, known):
                which, words = f"by {spoken(known.name)}", (known.name, who.name)
                does = f"{user} · {summary(known, user)}"
                yield Remedy("m", "Mend", does, "power", words, which, by=user.id, aimed=False)


def remedies(table: Table, who: Combatant) -> Iterator[Remedy]:
    stats = who.stats
    if stats.state == "dying":
        does = f"A Heal check against {stats.stabilize_difficulty}, to stop the dying"
        for medic in _able(table):
            skill = str(medic.stats.sheet.skills.get("heal", 0))
            yield _STABILIZE._replace(help=does, which=f"by {medic}", by=medic.id, suggests=skill)
    else:
        yield _REST
    if stats.hp < stats.sheet.max_hp:
        if stats.state != "dying" and stats.strain < stats.sheet.strain_limit:
            best = max(each.stats.sheet.skills.get("heal", 0) for each in (who, *_able(table)))
            yield _FIRST_AID._replace(suggests=str(best))
        yield from _healing_magic(table, who)
        yield _HEAL
    if any(point.span == "scene" for point in stats.commitments) or "scene" in stats.committed:
        yield _END_SCENE
    if "duration" in stats.committed:
        yield _RECLAIM
    for point in stats.commitments:
        if point.span == "held" and point.art:
            yield _RELEASE._replace(words=(point.art,), which=point.art, alone=True, by=who.id)
        elif point.span == "held":
            yield _RECLAIM
