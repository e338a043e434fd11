"""The limited uses of foci, which are counters named after them."""

from beacon_engine.model.state import Counter, Refresh
from beacon_engine.rules import counters

from ..book import RULEBOOK
from ..book.foci import Focus
from ..stats import Combatant, Sheet, Table
from .budgets import update_round

SPARED = "spared"
"""The choice that names the focus by which someone escapes what a step does to them."""
SPARED_VERBS = ("attack", "execute", "damage", "cast", "art", "power")
SPARING = {"impervious-defense": 2, "lucky": 1, "nullifier": 2}
"""Each focus that can do so, and the level that it takes."""
_REFRESH: dict[str, Refresh | None] = {"scene": "fight", "day": "rest", "week": None}


def level_of(who: Combatant, focus: str) -> int:
    return who.stats.sheet.foci.get(focus, 0)


def _counters(name: str, focus: Focus) -> dict[int, Counter]:
    """By level. Where both levels have a use, the second's counter ends in -2."""
    return {
        level: Counter(f"{name}-2" if level == 2 and focus.once else name, 1, 1, _REFRESH[once])
        for level, once in enumerate((focus.once, focus.second_once), 1)
        if once
    }


def focus_counters(sheet: Sheet) -> list[Counter]:
    """Those of the book's own foci, which come and go with the sheet."""
    foci = RULEBOOK.printed.focus
    return [
        counter
        for name, has in sheet.foci.items()
        if name in foci
        for level, counter in _counters(name, foci[name]).items()
        if level <= has
    ]


def _counter(focus: str, level: int) -> Counter:
    return _counters(focus, RULEBOOK.printed.focus[focus])[level]


def can_use(who: Combatant, focus: str, level: int) -> bool:
    """Whether they have the focus at that level, and its use is not spent."""
    has_it = level_of(who, focus) >= level
    return has_it and counters.has_uses(who, _counter(focus, level).name)


def use(table: Table, who: Combatant, focus: str, level: int) -> None:
    """Spend it. Whoever lacks it, or has used it, is warned."""
    if level_of(who, focus) < level:
        table.warn(f"{who} lacks the focus {focus}{':2' if level == 2 else ''}.")
    counters.spend_use(table, who, _counter(focus, level).name)


def first_this_round(table: Table, who: Combatant, focus: str, level: int) -> bool:
    """Take up a use that comes once a round, if they have it."""
    used = who.stats.round.foci_used
    if level_of(who, focus) < level or focus in used:
        return False
    if table.started:
        update_round(who, foci_used=(*used, focus))
    return True


def is_spared(table: Table, who: Combatant) -> bool:
    """Whether the command calls on a focus to keep WHO from this harm. If so, it is spent."""
    focus = table.supplied_choice(SPARED, who)
    if focus not in SPARING:
        return False
    table.announce(f"{who} is untouched, thanks to {focus}.", who)
    use(table, who, focus, SPARING[focus])
    return True
