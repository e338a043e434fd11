"""The limited uses of foci, which are counters named after them."""

from collections.abc import Iterable, Iterator

from beacon_engine.model.state import Counter, Refresh
from beacon_engine.rules import counters

from ..stats import Combatant, Table, book
from .budgets import update_round

SPARED = "spared"
"""The choice that names the focus by which someone escapes what a step does to them."""
SPARING = {"impervious-defense": 2, "lucky": 1, "nullifier": 2}
"""Each focus that can do so, and the level that it takes."""
_REFRESH: dict[str, Refresh | None] = {"scene": "fight", "day": "rest", "week": None}


def level_of(who: Combatant, focus: str) -> int:
    return who.stats.sheet.foci.get(focus, 0)


def counter_name(table: Table, focus: str, level: int) -> str:
    """Where both levels have a use, the second's counter ends in -2."""
    return f"{focus}-2" if level == 2 and book(table).focus[focus].once else focus


def _due(table: Table, who: Combatant) -> Iterator[Counter]:
    for name, has in who.stats.sheet.chosen_foci.items():
        if focus := book(table).focus.get(name):
            for level, once in enumerate((focus.once, focus.second_once)[:has], 1):
                if once:
                    yield Counter(counter_name(table, name, level), 1, 1, _REFRESH[once])


def keep_counters(table: Table, who: Combatant, had: Iterable[str] = ()) -> None:
    """Add the counters that WHO's foci call for, and drop those of the foci that they `had`."""
    due = {counter.name: counter for counter in _due(table, who)}
    gone = {name for focus in had for name in (focus, f"{focus}-2")} - due.keys()
    new = [each for name, each in due.items() if not counters.counter_of(who, name)]
    if gone or new:
        who.counters = (*(each for each in who.counters if each.name not in gone), *new)


def can_use(table: Table, who: Combatant, focus: str, level: int) -> bool:
    """Whether they have the focus at that level, and its use is not spent."""
    has_it = level_of(who, focus) >= level
    return has_it and counters.has_uses(who, counter_name(table, focus, level))


def use(table: Table, who: Combatant, focus: str, level: int) -> None:
    """Spend it. Whoever lacks it, or has used it, is warned."""
    if level_of(who, focus) < level:
        table.warn(f"{who} lacks the focus {focus}{':2' if level == 2 else ''}.")
    keep_counters(table, who)
    counters.spend_use(table, who, counter_name(table, focus, level))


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
