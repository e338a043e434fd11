"""The list of the library's creatures, while `add` is being typed."""

from collections.abc import Mapping, Sequence

from beacon_engine.language.declare import Scope
from beacon_engine.language.fields import STANDING
from beacon_engine.language.reading import is_bare_yes
from beacon_engine.language.words import quote, unquote
from beacon_engine.model.data import Data
from beacon_engine.model.text import search
from beacon_engine.model.views import Suggestion
from beacon_engine.verbs.adding import COUNT

from ..listing import Listing

NEW = Suggestion("", "in a form", "New…")
SEVERAL = Suggestion("", "how many, and in which round they arrive", "  as a group or a wave…")
_NAMELESS = "Creature"
_STANDING = [field.name for field in STANDING]


def _is_likely(typed: str, name: str) -> bool:
    """Whether Enter should take this match: `Rat` is a new name, not a Ready Technician."""
    typed = typed.casefold()
    return f" {typed if len(typed) < 4 else typed[0]}" in f" {name.casefold()}"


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
        self.extras: list[str] = []
        name, counted = list(words[:1]), False
        for word in words[1:]:
            says_yes = counted and is_bare_yes(word, scope.game.verbs["add"], scope)
            if COUNT.fullmatch(word) or word.lower() in _STANDING or says_yes:
                self.extras.append(word)
                counted = counted or bool(COUNT.fullmatch(word))
            elif word != "x":  # a count half typed
                name.append(word)
        self.name = " ".join(map(unquote, name))

    def listing(self, works_as_typed: bool) -> Listing:
        found = search(self.name, self.creatures)
        likely, loose = list[Suggestion](), list[Suggestion]()
        for name in found:
            (likely if _is_likely(self.name, name) else loose).append(Suggestion(name))
        own = [NEW] if "pc" in self.extras else [NEW, *self._by_one_field]
        exact = found and found[0].casefold() == self.name.casefold()
        if self.name and not exact and works_as_typed:
            own.insert(1 if "pc" in self.extras else 0, Suggestion("", "as typed", self.name))
        if self.name and likely and "pc" not in self.extras:
            self.likeliest = likely[0].text
            likely.insert(1, SEVERAL)
        return Listing("library", [*likely, *own, *loose] if self.name else [*own, *likely], 0)

    def line_with(self, item: Suggestion) -> str:
        if item.unfinished:
            return " ".join(["add", quote(self.name or _NAMELESS), *self.extras, item.text])
        return " ".join(["add", quote(item.text or self.name), *self.extras]) + " "
