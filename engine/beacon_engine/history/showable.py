"""Whether a state can be shown. One that cannot is never saved, since it would hide the fight."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Encounter, S
from beacon_engine.model.views import Pane
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table


class CannotShow(Refusal):
    """A fault of ours, in a rule or a view. Its `__cause__` belongs in the error log."""


@lru_cache(maxsize=8)
def panes_of(table: Table[S], who: Combatant[S]) -> Sequence[Pane]:
    """For a table that is only read. The check and the screen ask for the same ones."""
    return table.view.panes(table, who)


def showing_error(table: Table[S], people: Iterable[Combatant[S]]) -> Exception | None:
    """What goes wrong in showing the roster's order and these combatants, if anything does."""
    view, last = table.view, None
    in_roster = (view.cells, view.peril, view.notes, view.innate)
    parts = (view.numbers, *in_roster, panes_of, view.vitals, view.condition)
    try:
        if table.started != (table.phase in table.rules.phases(table)):
            raise ValueError("the fight is in no phase")
        view.sections(table)
        view.prompt(table)
        for who in people:
            looks = (who.stats, who.effects, who.pc, who.side)
            if looks != last:  # one of a run of copies stands for all
                for part in parts:
                    part(table, who)
            last = looks
    except Exception as error:
        return error
    return None


def changed_since(before: Encounter[S], table: Table[S]) -> list[Combatant[S]]:
    """Those who may look different now. A house rule or new homebrew can change anyone."""
    if (before.options, before.homebrew) != (table.options, table.homebrew):
        return list(table.combatants.values())
    return [
        who for who in table.combatants.values() if who.stored is not before.combatants.get(who.id)
    ]
