"""What a field suggests, narrowed by what has been typed. It draws nothing."""

from beacon_engine.language.declare import Field, Scope
from beacon_engine.language.fields import spell
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import exact, fold, search, sought
from beacon_engine.model.views import Suggestion

_FEW = 8


class Choices:
    def __init__(self, field: Field, scope: Scope) -> None:
        self._field, self._scope = field, scope
        self.all = {each.text: each for each in field.kind.suggestions(scope)}
        first = next(iter(self.all), None)
        is_list = first is not None and isinstance(self.read(first), list)
        self.takes_several = is_list or field.kind.several

    def read(self, text: str) -> object:
        """None if it has no meaning."""
        try:
            return self._field.kind.read(text, self._scope)
        except Refusal:
            return None

    def split(self, text: str) -> tuple[str, str]:
        """The entries that are finished, and the one being typed."""
        before, comma, last = text.rpartition(",") if self.takes_several else ("", "", text)
        return before + comma, last.strip()

    def matching(self, typed: str) -> list[Suggestion]:
        """Those that hold these letters, the best fit first."""
        holding = [name for name in self.all if sought(typed) in sought(name)]
        return [self.all[name] for name in search(typed, holding)]

    def could_mean(self, typed: str, choice: Suggestion) -> bool:
        """Not if it has another meaning as it stands, as `0` has beside `d10`."""
        read = self.read(typed)
        is_own_word = self.takes_several and not self.chosen(spell(read))  # a list may keep any
        if read is None or is_own_word:
            return not typed.isdecimal() or choice.text.startswith(typed)
        return read == self.read(choice.text)

    def is_whole(self, typed: str) -> bool:
        """Whether it is a choice's whole name, and the start of no other."""
        begun = [name for name in self.all if sought(name).startswith(sought(typed))]
        return len(begun) == 1 and exact(typed, begun) is not None

    def chosen(self, text: str) -> list[str]:
        entries = text.split(",") if self.takes_several else [text]
        return [name for entry in entries if (name := exact(entry, self.all))]

    def toggled(self, finished: str, name: str) -> str:
        """The text with this choice; in a list that has it already, without."""
        entries = [entry.strip() for entry in finished.split(",") if entry.strip()]
        others = [entry for entry in entries if fold(entry) != fold(name)]
        return ",".join([*entries, name] if others == entries else others)

    def after(self, text: str) -> str | None:
        """The next of a few choices, such as yes and no."""
        names = list(self.all)
        if not 0 < len(names) <= _FEW or text not in ("", *names):
            return None
        return names[(names.index(text) + 1) % len(names)] if text else names[0]
