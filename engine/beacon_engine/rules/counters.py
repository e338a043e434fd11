"""Counters: limited uses, ammunition, and what recharges."""

from beacon_engine.model.facts import CounterChanged
from beacon_engine.model.frozen import evolve
from beacon_engine.model.state import Counter, Refresh, S
from beacon_engine.model.text import fold

from .combatant import Combatant
from .table import Table

RECHARGE = "recharge"


def counter_of(who: Combatant[S], name: str) -> Counter | None:
    """The counter that an attack, a power or a spell of this name spends."""
    wanted = fold(name)
    for counter in who.counters:
        if fold(counter.name) == wanted:
            return counter
    return None


def has_uses(who: Combatant[S], name: str) -> bool:
    for counter in who.counters:
        if counter.left <= 0 and fold(counter.name) == fold(name):
            return False
    return True


def spend_use(table: Table[S], who: Combatant[S], name: str) -> None:
    """Spend one use of what has this name, if it is counted."""
    if who.counters and (counter := counter_of(who, name)):
        change(table, who, counter, -1)


def change(table: Table[S], who: Combatant[S], counter: Counter, by: int) -> None:
    """It stays between 0 and its maximum, with a warning."""
    left = min(max(counter.left + by, 0), counter.max)
    if counter.left + by < 0:
        only = f"only {counter.left}" if counter.left else "no"
        table.warn(f"{who} has {only} {counter.name} left.")
    elif counter.left + by > counter.max:
        table.warn(f"{who}'s {counter.name} stops at {counter.max}.")
    put(table, who, evolve(counter, left=left))


def put(table: Table[S], who: Combatant[S], counter: Counter) -> None:
    """Add a counter, or replace the one of its name in place."""
    who.counters = tuple({fold(each.name): each for each in (*who.counters, counter)}.values())
    if not table.keeps_facts:
        return
    table.tell(who, f"{who}'s {counter.name}: {counter.left} of {counter.max}.")
    foe = who.side != "party"
    table.report(CounterChanged(who.id, counter.name, counter.left, counter.max, gm_only=foe))


def refill(table: Table[S], who: Combatant[S], *moments: Refresh) -> None:
    for counter in who.counters:
        if counter.refresh in moments and counter.left < counter.max:
            put(table, who, evolve(counter, left=counter.max))


def after_a_rest(table: Table[S], who: Combatant[S]) -> None:
    """What comes back sooner than a rest has come back by then too."""
    refill(table, who, "turn", "round", "fight", "rest")


def turn_starts(table: Table[S], who: Combatant[S]) -> None:
    refill(table, who, "turn")
    for counter in who.counters:
        if counter.recharge and not counter.left:
            needs = f"{who}'s {counter.name} recharges on {counter.recharge} or more"
            roll = table.roll(RECHARGE, "d6", who, prompt=needs)
            table.tell(who, f"{needs}: {roll}.")
            if roll.total >= counter.recharge:
                put(table, who, evolve(counter, left=counter.max))
