"""What can be looked up in BEACON."""

from collections.abc import Iterator

from beacon_engine.model.text import listing
from beacon_engine.model.views import Entry

from ..book import rulings
from ..rules.phases import NUMBERS, PHASE_ACTIONS, titled
from ..stats import Table, book


def entries(table: Table) -> Iterator[Entry]:
    for phase, actions in PHASE_ACTIONS.items():
        allowed = listing([*map(titled, actions), "Ready"]) if actions else "any action"
        number = NUMBERS[phase]
        yield Entry(phase, f"phase {number}", f"A PC may take {allowed}. Initiative {number} goes.")
    for kind, named in rulings().items():
        yield from (Entry(name, kind, text) for name, text in named.items())
    yield from (Entry(name, "weapon", str(each)) for name, each in book(table).weapon.items())
    yield from (Entry(name, "ability", str(each)) for name, each in book(table).ability.items())
