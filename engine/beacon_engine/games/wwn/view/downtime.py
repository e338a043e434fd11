"""What a member has spent, and what can be done for them between fights."""

from collections.abc import Iterator

from beacon_engine.model.views import Line, Remedy, marked, used_up

from ..stats import Combatant, Table

_REST = Remedy("r", "Rest", "HP by level unless frail, 1 Strain less, all Effort", "rest")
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


def spent(who: Combatant) -> list[Line]:
    stats, sheet = who.stats, who.stats.sheet
    return [
        *marked("Strain", stats.strain, sheet.strain_limit),
        *used_up(("Effort", stats.effort, sheet.max_effort)),
    ]


def remedies(table: Table, who: Combatant) -> Iterator[Remedy]:
    stats = who.stats
    if stats.state == "dying":
        does = f"A Heal check against {stats.stabilize_difficulty}, to stop the dying"
        for medic in table.everyone:
            if medic.side == "party" and medic.stats.state == "up":
                yield _STABILIZE._replace(help=does, which=f"by {medic}", by=medic.id)
    else:
        yield _REST
    if stats.hp < stats.sheet.max_hp:
        if stats.state != "dying" and stats.strain < stats.sheet.strain_limit:
            yield _FIRST_AID
        yield _HEAL
    if "duration" in stats.committed:
        yield _RECLAIM
    for point in stats.commitments:
        if point.span == "held" and point.art:
            yield _RELEASE._replace(words=(point.art,), which=point.art, alone=True, by=who.id)
        elif point.span == "held":
            yield _RECLAIM
