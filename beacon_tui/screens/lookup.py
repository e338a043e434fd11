"""Looking up a rule by a few letters."""

from collections.abc import Sequence

from beacon_engine.model.text import search, unaccented
from beacon_engine.model.views import Entry, Line, Pane, Span, dim

from .pages import Browser


def find_entries(query: str, entries: Sequence[Entry]) -> list[Entry]:
    """By name first, and then by any words of the text."""
    names = search(query, dict.fromkeys(entry.name for entry in entries))
    ranks = {name: rank for rank, name in enumerate(names)}
    named = sorted((e for e in entries if e.name in ranks), key=lambda e: ranks[e.name])
    return named + [
        entry
        for entry in entries
        if entry.name not in ranks and unaccented(query) in unaccented(f"{entry.kind} {entry.text}")
    ]


class LookupScreen(Browser[Entry]):
    def __init__(self, entries: Sequence[Entry]) -> None:
        super().__init__("Rules")
        self.entries = entries

    def find(self, query: str) -> Sequence[Entry]:
        return find_entries(query, self.entries)

    def row(self, item: Entry) -> Line:
        return [Span(item.name), dim(f"  {item.kind}")]

    def describe(self, item: Entry) -> Pane:
        return Pane(item.name, [[dim(item.kind)], (), [Span(item.text)]])
