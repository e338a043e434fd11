"""What can be looked up in Aspects of Nature."""

from collections.abc import Iterator

from beacon_engine.model.views import Entry
from beacon_engine.rules.rulebook import read_data

from ..book import RULEBOOK, STRESSES
from ..stats import Table, book


def entries(table: Table) -> Iterator[Entry]:
    for kind, named in read_data(RULEBOOK.package, "rulings.toml").items():
        yield from (Entry(name, kind, text) for name, text in named.items())
    for name, art in book(table).art.items():
        kind = f"{' and '.join(art.aspects)} art".strip()
        yield Entry(name, kind, f"{art.text} ({art.figures})".strip() if art.figures else art.text)
    for kind in STRESSES:
        rows = (f"{n} {book(table).injury_tables[kind, n]}" for n in range(1, 7))
        yield Entry(f"{kind}-injuries", "rule", f"By a d6: {', '.join(rows)}.")
