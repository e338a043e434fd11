"""A Foundry VTT actor: its own figures, its items, and the bonuses that its effects give."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from attrs import Factory, define

from beacon_engine.importing.documents import list_at, system_of, text_at, value_at
from beacon_engine.model.text import quoted

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")
_ADDS = ("2", "add")  # the mode of a change that adds, in old and new versions


@define(slots=False)
class Actor:
    document: Any
    said: list[str] = Factory(list)  # what was converted or left out

    @property
    def system(self) -> Any:
        return system_of(self.document)

    def text(self, *paths: str) -> str:
        return text_at(self.system, *paths)

    def items(self, *kinds: str) -> list[Any]:
        every = list_at(self.document, "items")
        return [item for item in every if not kinds or text_at(item, "type") in kinds]

    def say(self, text: str) -> None:
        self.said.append(text)

    def number(self, what: str, holder: Any, *paths: str) -> int:
        """A whole number, or 0 if there is none. Other text is left out with a note."""
        text = text_at(holder, *paths)
        if _WHOLE.fullmatch(text):
            return int(text)
        if text:
            self.say(f"{what} {quoted(text)} is left out")
        return 0

    def bonus(self, what: str, *paths: str) -> int:
        """The sum of the modifiers at these paths, with what effects add to them."""
        return sum(self.number(what, self.system, path) + self._added[path] for path in paths)

    def unused_effects(self, used: frozenset[str]) -> list[str]:
        """The names of the effects in force that change anything but these paths."""
        names = (name for name, path, amount in self._changes() if not amount or path not in used)
        return list(dict.fromkeys(filter(None, names)))

    @cached_property
    def _added(self) -> Counter[str]:
        added: Counter[str] = Counter()
        for _, path, amount in self._changes():
            added[path] += amount
        return added

    def _changes(self) -> Iterator[tuple[str, str, int]]:
        """For each change in force: its effect's name, its path, and what it adds, if it adds."""
        effects = list(list_at(self.document, "effects"))
        for item in self.items():
            if value_at(system_of(item), "equipped") not in (False, "false"):
                effects += (each for each in list_at(item, "effects") if is_set(each, "transfer"))
        for effect in effects:
            if is_set(effect, "disabled"):
                continue
            for change in list_at(effect, "changes") or list_at(effect, "system.changes"):
                value, path = text_at(change, "value"), text_at(change, "key").partition(".")[2]
                adds = text_at(change, "mode", "type") in _ADDS and _WHOLE.fullmatch(value)
                yield text_at(effect, "name", "label"), path, int(value) if adds else 0


def is_set(holder: Any, path: str) -> bool:
    """Whether a flag is on. YAML gives it as text."""
    return value_at(holder, path) in (True, "true")
