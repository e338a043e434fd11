"""The list of the library's creatures, while `add` is being typed."""

from collections.abc import Mapping, Sequence

from beacon_engine.language.declare import Scope
from beacon_engine.language.newcomers import name_among, sort_words
from beacon_engine.language.words import quote, unquote
from beacon_engine.model.data import Data
from beacon_engine.model.text import search, unaccented
from beacon_engine.model.views import Suggestion

from ..listing import Listing

NEW = Suggestion("", "in a form", "New…")
SEVERAL = Suggestion("", "how many, and in which round they arrive", "  as a group or a wave…")
_NAMELESS = "Creature"


def _is_likely(typed: str, name: str) -> bool:
    """Whether Enter should take this match: `Rat` is a new name, not a Ready Technician."""
    typed = unaccented(typed)
    return f" {typed if len(typed) < 4 else typed[0]}" in f" {unaccented(name)}"


class Adding:
    """The words after `add`, as a name and extras such as `x3` or `pc`."""

    def __init__(self, words: Sequence[str], creatures: Mapping[str, Data], scope: Scope) -> None:
        self.creatures = creatures
        self.likeliest = ""  # whom SEVERAL stands for
        self._by_one_field = [
            Suggestion(f"{field.name}=", field.help, f"By {field.label}…", unfinished=True)
            for field in scope.game.fields
            if field.makes_creature
        ]
        if words[1:] and words[-1] == "x":  # a count half typed
            words = words[:-1]
        typed = sort_words(words, lambda name: name_among(name, creatures), scope)
        self.name, self.extras, self.has_fields = (
            unquote(typed.name),
            typed.extras,
            typed.has_fields,
        )

    def listing(self, works_as_typed: bool) -> Listing:
        found = search(self.name, self.creatures)
        likely, loose = list[Suggestion](), list[Suggestion]()
        for name in found:
            (likely if _is_likely(self.name, name) else loose).append(Suggestion(name))
        own = [NEW] if "pc" in self.extras else [NEW, *self._by_one_field]
        exact = found and unaccented(found[0]) == unaccented(self.name)
        if self.name and not exact and works_as_typed:
            own.insert(1 if "pc" in self.extras else 0, Suggestion("", "as typed", self.name))
        if self.name and likely and "pc" not in self.extras:
            self.likeliest = likely[0].text
            likely.insert(1, SEVERAL)
        return Listing("library", [*likely, *own, *loose] if self.name else [*own, *likely], 0)

    def line_with(self, item: Suggestion) -> str:
        if item.unfinished:
            return " ".join(["add", quote(self.name or _NAMELESS), *self.extras, item.text])
        name = quote(item.text or self.name)
        return " ".join(["add", name, *self.extras]) + " "
