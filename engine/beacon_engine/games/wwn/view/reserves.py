"""How castings and Effort are shown, whether a class gives them or the sheet does."""

from collections import Counter

from beacon_engine.model.state import Counter as Uses
from beacon_engine.model.views import Line, Span, dim, joined, line, pips
from beacon_engine.rules.counters import counter_of

from ..book.classes import title_of
from ..rules.effort import CASTINGS, CLASSLESS
from ..stats import Combatant

_POOL = "-effort"
_MOST_PIPS = 4  # in the roster, where figures are narrower past that


def castings(who: Combatant) -> Uses | None:
    return counter_of(who, CASTINGS) if who.counters else None


def pools(who: Combatant) -> list[Uses]:
    """Each class's Effort, and then what `effort=` gave."""
    stats = who.stats
    found = [each for each in who.counters if each.name.endswith(_POOL)]
    if stats.sheet.max_effort or stats.committed:
        found.append(Uses(CLASSLESS, stats.effort, stats.sheet.max_effort))
    return found


def is_reserve(counter: Uses) -> bool:
    return counter.name == CASTINGS or counter.name.endswith(_POOL)


def _briefly(uses: Uses) -> Line:
    if uses.max > _MOST_PIPS:
        return [Span(f"{uses.left}/{uses.max}", "accent" if uses.left else "dim")]
    return pips(uses.left, uses.max)


def castings_cell(who: Combatant) -> Line:
    return _briefly(uses) if (uses := castings(who)) else []


def effort_cell(who: Combatant) -> Line:
    return joined(map(_briefly, pools(who)), " ")


def at_a_glance(who: Combatant) -> list[Line]:
    cells = (("Spells ", castings_cell(who)), ("Effort ", effort_cell(who)))
    return [line(dim(name), cell) for name, cell in cells if cell]


def _tied_up(who: Combatant, pool: str) -> str:
    """`healing touch (scene), 1 day`."""
    stats = who.stats
    if pool == CLASSLESS:
        return ", ".join(f"{n} {span}" for span, n in Counter(stats.committed).items())
    points = Counter((p.art, p.span) for p in stats.commitments if p.pool == pool)
    return ", ".join(
        f"{art.replace('-', ' ')}{f' ×{n}' if n > 1 else ''} ({span})" if art else f"{n} {span}"
        for (art, span), n in points.items()
    )


def reserve_lines(who: Combatant) -> list[Line]:
    """What is left of each, and what ties up the rest."""
    lines: list[Line] = []
    if uses := castings(who):
        lines.append(line(dim("Spells "), pips(uses.left, uses.max)))
    every = pools(who)
    for pool in every:
        is_named = len(every) > 1 and pool.name != CLASSLESS
        name = f"{title_of(pool.name.removesuffix(_POOL))} Effort " if is_named else "Effort "
        tied = _tied_up(who, pool.name)
        lines.append(line(dim(name), pips(pool.left, pool.max), dim(f"  {tied}" if tied else "")))
    return lines
