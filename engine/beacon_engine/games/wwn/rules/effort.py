"""A class's Effort and castings, which are counters, and the arts that tie Effort up."""

from collections.abc import Iterable

from attrs import evolve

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
    best = max(own, key=lambda counter: counter.left, default=None)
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
    point = Commitment(counter.name if counter else CLASSLESS, span, art)
    who.stats = evolve(who.stats, commitments=(*who.stats.commitments, point))
    table.tell(who, f"{who} commits Effort{f' to {art}' if art else ''} {_SPANS[span]}.")
    if counter:
        counters.change(table, who, counter, -1)
    else:
        who.stats = evolve(who.stats, committed=(*who.stats.committed, _classless(span)))
    return True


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
    _give_back(table, who, held)
    return bool(held)


def _give_back(table: Table, who: Combatant, points: Iterable[Commitment]) -> None:
    for point in points:
        kept, classless = list(who.stats.commitments), list(who.stats.committed)
        kept.remove(point)
        if counter := counters.counter_of(who, point.pool):
            counters.put(table, who, evolve(counter, left=min(counter.max, counter.left + 1)))
        elif _classless(point.span) in classless:
            classless.remove(_classless(point.span))
        who.stats = evolve(who.stats, commitments=tuple(kept), committed=tuple(classless))


def end_scene(table: Table, who: Combatant) -> None:
    _give_back(table, who, [point for point in who.stats.commitments if point.span == "scene"])


def spend_casting(table: Table, who: Combatant) -> None:
    """One of the day's castings, for whoever counts them. With none left it warns."""
    counters.spend_use(table, who, CASTINGS)
