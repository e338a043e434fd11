"""The list above the command line, as plain data."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from beacon_engine.model.text import sought
from beacon_engine.model.views import Suggestion


class Listing(NamedTuple):
    """What can come next, whom to aim at, the library's creatures, or a question's choices."""

    kind: Literal["next", "aim", "library", "choices"]
    items: Sequence[Suggestion] = ()
    at: int | None = None  # which is highlighted

    @property
    def picked(self) -> Suggestion | None:
        return self.items[self.at] if self.items and self.at is not None else None


def beginning_with(typed: str, items: Sequence[Suggestion]) -> list[Suggestion]:
    """Those that begin with the letters, and then those with a later word that does."""
    wanted = sought(typed)
    first, later = [], []
    for item in items:
        words = (item.label or item.text).replace("-", " ").split()
        tails = [sought("".join(words[place:])) for place in range(len(words))]
        if any(tail.startswith(wanted) for tail in tails[:1]):
            first.append(item)
        elif any(tail.startswith(wanted) for tail in tails):
            later.append(item)
    return sorted(first, key=lambda item: sought(item.label or item.text) != wanted) + later
