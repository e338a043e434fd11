"""A class's Effort and castings, which are counters, and the arts that tie Effort up."""

from collections.abc import Collection, Iterable

from beacon_engine.model.frozen import evolve
from beacon_engine.model.state import Counter
from beacon_engine.rules import counters, effects

from ..stats import Combatant, Commitment, Span, Table

CASTINGS = "spells"
CLASSLESS = "effort"
"""The pool of whoever was given `effort=`, which is no counter."""
EDUCATED = "invoker-effort"
"""An Invoker's, for the arts of whichever tradition they were schooled in."""
_SPANS = {"scene": "for the scene", "day": "for the day", "held": "until it is released"}


def pool_for(who: Combatant, classes: Iterable[str]) -> str:
    """The pool that pays for an art of these classes: of theirs, the one with most left."""
    own = filter(None, (counters.counter_of(who, f"{name}-effort") for name in classes))
    best = max(own, key=lambda counter: counter.left, default=counters.counter_of(who, EDUCATED))
    return best.name if best else CLASSLESS


def left_in(who: Combatant, pool: str) -> int:
    counter = counters.counter_of(who, pool)
    return counter.left if counter else who.stats.effort


def committed_to(who: Combatant, art: str) -> Commitment | None:
    """The point that this art ties up, if any."""
    return next((each for each in who.stats.commitments if each.art == art), None)


def commit(table: Table, who: Combatant, pool: str, span: Span, art: str = "") -> bool:
    """Tie up one point. With none left it warns, and returns False."""
    counter = counters.counter_of(who, pool)
    if not left_in(who, pool):
        table.warn(f"{who} has no {pool if counter else 'Effort'} left to commit.")
        return False
    if counter:
        _forget_repaid(who, counter)
    point = Commitment(counter.name if counter else CLASSLESS, span, art)
    who.stats = evolve(who.stats, commitments=(*who.stats.commitments, point))
    table.tell(who, f"{who} commits Effort{f' to {art}' if art else ''} {_SPANS[span]}.")
    if counter:
        counters.change(table, who, counter, -1)
    else:
        who.stats = evolve(who.stats, committed=(*who.stats.committed, _classless(span)))
    return True


def soonest(point: Commitment) -> int:
    """Sorts points by how soon they may return."""
    return ("held", "scene", "day").index(point.span)


def _forget_repaid(who: Combatant, counter: Counter) -> None:
    """Points that the GM has put back on the counter by hand must not return a second time."""
    own = [each for each in who.stats.commitments if each.pool == counter.name]
    kept = list(who.stats.commitments)
    for point in sorted(own, key=soonest)[counter.max - counter.left :]:
        kept.remove(point)
    who.stats = evolve(who.stats, commitments=tuple(kept))


def unpaid(who: Combatant, committed: Iterable[str]) -> list[Commitment]:
    """The points of classless Effort that arts would lose if only these stayed committed."""
    spans, lost = list(committed), []
    for point in who.stats.commitments:
        if point.pool == CLASSLESS and _classless(point.span) in spans:
            spans.remove(_classless(point.span))
        elif point.pool == CLASSLESS:
            lost.append(point)
    return lost


def _classless(span: Span) -> str:
    return "duration" if span == "held" else span


def release(table: Table, who: Combatant, art: str = "") -> bool:
    """Take back the Effort held by an art, or by all, and end its effect. False if none is."""
    held = [p for p in who.stats.commitments if p.span == "held" and art in ("", p.art)]
    for point in held:
        table.tell(who, f"{who} releases {point.art or 'Effort'}.")
        for each in table.everyone:
            for effect in each.effects:
                if effect.source == who.id and effect.name == point.art:
                    effects.lift(table, each, effect)
    give_back(table, who, held)
    return bool(held)


def give_back(table: Table, who: Combatant, points: Iterable[Commitment]) -> None:
    for point in points:
        kept, classless = list(who.stats.commitments), list(who.stats.committed)
        kept.remove(point)
        if counter := counters.counter_of(who, point.pool):
            still = sum(each.pool == point.pool for each in kept)
            _fill(table, who, counter, min(counter.max - still, counter.left + 1))
        elif _classless(point.span) in classless:
            classless.remove(_classless(point.span))
        who.stats = evolve(who.stats, commitments=tuple(kept), committed=tuple(classless))


def _fill(table: Table, who: Combatant, counter: Counter, left: int) -> None:
    if left > counter.left:
        counters.put(table, who, evolve(counter, left=left))


def end_day(table: Table, who: Combatant) -> None:
    """All Effort returns but what an art holds."""
    held = tuple(each for each in who.stats.commitments if each.span == "held" and each.art)
    classless = tuple(_classless(each.span) for each in held if each.pool == CLASSLESS)
    who.stats = evolve(who.stats, commitments=held, committed=classless)
    for name in who.stats.sheet.classes:
        if counter := counters.counter_of(who, f"{name}-effort"):
            _fill(table, who, counter, counter.max - sum(p.pool == counter.name for p in held))


def forget_lost_pools(who: Combatant, pools: Collection[str]) -> None:
    """After a change of class, nothing stays committed from any but these."""
    kept = tuple(each for each in who.stats.commitments if each.pool in (CLASSLESS, *pools))
    who.stats = evolve(who.stats, commitments=kept)


def end_scene(table: Table, who: Combatant) -> None:
    give_back(table, who, [point for point in who.stats.commitments if point.span == "scene"])


def castings_for(who: Combatant, spell_level: int) -> int:
    """What a spell takes from the day's castings: 1, or its level from an Invoker's points."""
    casting = who.stats.sheet.training.casting
    return max(1, spell_level) if casting and casting.by_points else 1


def can_cast(who: Combatant, spell_level: int) -> bool:
    counter = counters.counter_of(who, CASTINGS)
    return counter is None or counter.left >= castings_for(who, spell_level)


def spend_casting(table: Table, who: Combatant, spell_level: int = 1) -> None:
    """For whoever counts their castings. With too few left it warns."""
    if counter := counters.counter_of(who, CASTINGS):
        counters.change(table, who, counter, -castings_for(who, spell_level))
