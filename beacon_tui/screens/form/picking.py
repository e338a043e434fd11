"""The pick-list of the field in hand. Until typing or space wakes it, it is only for reading."""

from beacon_engine.model.views import Suggestion

from .choices import Choices
from .guide import Guide


class Picking:
    def __init__(self, choices: Choices, guide: Guide) -> None:
        self.choices, self._guide = choices, guide
        self.is_steered = False
        """Whether the GM has moved the highlight, rather than typed towards it."""
        self._is_narrowed = False

    @property
    def candidate(self) -> Suggestion | None:
        """What moving on would put in the field."""
        return self._guide.list.picked

    def rest(self, text: str) -> None:
        self._show_all(text, None)

    def open(self, text: str) -> None:
        chosen = [] if self.choices.takes_several else self.choices.chosen(text)
        if self.choices.all:
            self._show_all(text, list(self.choices.all).index(chosen[0]) if chosen else 0)

    def _show_all(self, text: str, index: int | None) -> None:
        self.is_steered, self._is_narrowed = index is not None, False
        self._guide.offer(self.choices, list(self.choices.all.values()), text, index)

    def may_open(self, text: str, is_untouched: bool) -> bool:
        """Not in the middle of an entry, where a space is only a space."""
        typed = self.choices.split(text)[1]
        is_finished = self.choices.takes_several and self.choices.is_whole(typed)
        return bool(self.choices.all) and (is_untouched or not typed or is_finished)

    def narrow(self, text: str) -> None:
        typed = self.choices.split(text)[1]
        found = self.choices.matching(typed) if typed else []
        if found:
            self.is_steered, self._is_narrowed = False, True
            index = 0 if self.choices.could_mean(typed, found[0]) else None
            self._guide.offer(self.choices, found, text, index)
        else:
            self.rest(text)

    @property
    def _can_steer(self) -> bool:
        return self.candidate is not None and len(self._guide.list.items) > 1

    def steer(self, step: int) -> bool:
        """False if there is nothing to choose between."""
        if self._can_steer:
            self._guide.list.move(step)
            self.is_steered = True
        return self._can_steer

    def taken(self, text: str) -> str:
        """The field's text with the candidate in it."""
        name = self.candidate.text if self.candidate else ""
        if self._is_narrowed or not self.choices.takes_several:
            return self.choices.split(text)[0] + name
        return self.choices.toggled(text, name)

    def keys(self, text: str) -> list[tuple[str, str]]:
        """What can be pressed now, and what it does."""
        if self.is_steered:
            has_it = self.candidate and self.candidate.text in self.choices.chosen(text)
            drops = has_it and self.choices.takes_several and not self._is_narrowed
            return [("↑↓", " choose  "), ("enter", " drop" if drops else " take")]
        if self.candidate:
            steer = [("↑↓", " choose  ")] if self._can_steer else []
            several = self.choices.takes_several
            return [*steer, (",", " take, add another") if several else ("tab", " take")]
        if self.choices.after(text) is not None:
            return [("space", " change")]
        if self.choices.all:
            return [("space", " browse, or type to narrow")]
        return [("ctrl+f", " fill in several")]
