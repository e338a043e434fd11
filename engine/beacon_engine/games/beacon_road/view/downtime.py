"""What a member has spent, and what can be done for them between fights."""

from collections.abc import Iterator

from beacon_engine.model.views import Line, Remedy, Span, boxes, dim, line, marked

from ..stats import BOXES, TRAUMAS, Combatant

_REST = Remedy("r", "Rest", "A night: 1 stress less, a recovery roll, wounds end", "rest")
_RECOVER = Remedy("v", "Recover", "A recovery roll for HP, at 1 stress", "recover")
_RESTORE = Remedy("b", "Restore boxes", "Every box comes back, as for a new score", "restore")
_RESIST = Remedy(
    "w", "Resist", "A roll that may cost stress, to ease it a step", "resist", aimed=False
)
_REVIVE = Remedy("e", "Revive", "At least 1 HP, no stress, and a new trauma", "revive", alone=True)
_REGENERATE = Remedy("g", "Regenerate", "Spend a special box", "regenerate", alone=True)
_MEND = Remedy("m", "Mend harm", "Rub it out", "harm")


def _marked_boxes(who: Combatant) -> list[str]:
    return [box for box in BOXES if who.stats.boxes(box) < who.stats.sheet.max_boxes(box)]


def spent(who: Combatant) -> list[Line]:
    stats, sheet = who.stats, who.stats.sheet
    return [
        *marked("stress", stats.stress, sheet.max_stress),
        *(
            line(dim(f"{box} "), boxes(stats.boxes(box), sheet.max_boxes(box)))
            for box in _marked_boxes(who)
        ),
        *([Span(trauma, "warn")] for trauma in stats.traumas),
    ]


def remedies(who: Combatant) -> Iterator[Remedy]:
    """The dying must be revived before they can do anything for themselves."""
    stats = who.stats
    if stats.state == "dying":
        new = (trauma for trauma in TRAUMAS if trauma not in stats.traumas)
        yield from (_REVIVE._replace(words=(trauma,), which=trauma) for trauma in new)
    else:
        yield _REST
        yield from _by_their_own_effort(who)
    if _marked_boxes(who) or stats.foresights:
        yield _RESTORE
    yield from (_MEND._replace(words=("0", harm.text), which=harm.text) for harm in stats.harm)


def _by_their_own_effort(who: Combatant) -> Iterator[Remedy]:
    stats = who.stats
    is_hurt = stats.hp < stats.sheet.full_hp
    wounds = {each.key: each.key.replace(":", " ") for each in who.effects if each.kind == "wound"}
    if is_hurt:
        yield _RECOVER
    for key, name in wounds.items():
        yield _RESIST._replace(words=(key,), which=name, by=who.id)
    if "regeneration" in stats.sheet.abilities and stats.special:
        for key, name in wounds.items():
            yield _REGENERATE._replace(words=(key,), which=name, help="End it, for a special box")
        if is_hurt:
            yield _REGENERATE._replace(which="HP", help="A recovery roll, for a special box")
