"""What an Interrupt does to the action that set it off. `reaction_powers` rolls it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..stats import Combatant, Table
from .budgets import break_invisibility
from .facts import Interrupted, Spared

ACTION_ROLLS = ("roll", "prowl", "survey")
"""The names of the rolls that can set off an Interrupt."""
INTERRUPT = "interrupt"
"""The choice that plays an Interrupt at an action's first roll, before it has done anything."""
HINDERED = "hindered"
"""The choice that marks which of the action's rolls is made again if the Interrupt misses."""
GOES_ON = "goes-on"
"""The choice by which a stopped roll merely fails, because others' rolls may follow it."""


class ActionLost(Exception):
    """Unwinds an action that has been paid for, and has done nothing yet."""

    def __init__(self, who: Combatant, total: int) -> None:
        super().__init__(f"{who} loses the action.")
        self.who, self.total = who, total


def is_stopped(table: Table, who: Combatant, total: int) -> bool:
    """Play each Interrupt that waits for this roll, until one hits."""
    while table.react(INTERRUPT, who, against=total):
        fact = table.facts[-1]
        if isinstance(fact, Interrupted) and fact.who == who.id and fact.stopped:
            if table.supplied(GOES_ON, who):
                return True
            raise ActionLost(who, total)
    return False


@contextmanager
def open_to_interrupts(table: Table, outcome: str, targets: Sequence[Combatant]) -> Iterator[None]:
    """Around one action. If it is lost, its costs stay paid and the step has this outcome."""
    at_risk = table.everyone if table.reactions else ()  # only a reaction can stop it
    stances = {who: [e for e in who.effects if e.kind == "stance"] for who in at_risk}
    try:
        yield
    except ActionLost as lost:
        who = lost.who
        table.record_check(outcome, lost.total)
        for target in targets:
            table.report(Spared(target.id, who.id, gm_only=True))
        if [e for e in who.effects if e.kind == "stance"] != stances[who]:
            who.effects = (*(e for e in who.effects if e.kind != "stance"), *stances[who])
            table.announce(f"{who} does not change stance.", who)
        if table.is_acting(who):
            break_invisibility(table, who)
