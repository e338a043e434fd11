"""Looking up a rule by a few letters."""

from collections.abc import Sequence

from beacon_engine.model.text import search
from beacon_engine.model.views import Entry, Line, Span, dim

from ..layout import frame, wrap
from ..shell import Shell
from .pages import Browser


class Lookup(Browser[Entry]):
    title = "Rules"

    def __init__(self, shell: Shell, entries: Sequence[Entry]) -> None:
        self.entries = entries
        super().__init__(shell)

    def find(self, query: str) -> Sequence[Entry]:
        """By name first, and then by any words of the text."""
        ranks = {
            name: n
            for n, name in enumerate(search(query, dict.fromkeys(e.name for e in self.entries)))
        }
        named = sorted((e for e in self.entries if e.name in ranks), key=lambda e: ranks[e.name])
        return named + [
            e
            for e in self.entries
            if e.name not in ranks and query.casefold() in f"{e.kind} {e.text}".casefold()
        ]

    def row(self, item: Entry) -> Line:
        return [Span(item.name), dim(f"  {item.kind}")]

    def detail(self, item: Entry, width: int, height: int) -> list[Line]:
        return frame(
            item.name, [[dim(item.kind)], (), *wrap([Span(item.text)], width - 4)], width, height
        )
