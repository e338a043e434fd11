"""One line that goes to a field by its name, or fills in several: `sk2 wr1 weapon=axe`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Static

from beacon_engine.language.declare import Scope
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import fold, quoted
from beacon_engine.model.views import Line, Span, dim, joined, line

from ...lines.fitting import fit
from ...styles.tones import content
from ...widgets.pick_list import PickList
from ...widgets.text_input import InputRow, TextInput
from ..base import Dialog
from ..dialogs import LIST_KEYS
from .choices import Choices
from .draft import Draft, Section, Slot

# A name, and then `=` and any value, or a number with or without a space before it.
_ENTRY = re.compile(r"([^\s=0-9+-][^\s=0-9+]*?)(?:=(\S*)|\s*([+-]?[0-9]\S*)|(?=\s|$))|(\S+)")


class Place(NamedTuple):
    slot: Slot
    name: str
    label: str
    section: str


def _places(sections: Sequence[Section]) -> Iterator[Place]:
    for section in sections:
        for slot in section.fields:
            yield Place(slot, slot.field.name, slot.field.label, section.title)
        for table in section.tables:
            yield Place(table.rows[-1][0], table.field.name, table.field.label, section.title)


class QuickEntry(Dialog):
    """Letters that fit several fields mean one in the section in sight, if they can."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "done", "done", priority=True),
        *LIST_KEYS,
    ]

    def __init__(
        self, draft: Draft, here: Section, done: Callable[[dict[Slot, str], Slot], object]
    ) -> None:
        super().__init__()
        self._done = done
        self._places = list(_places(sorted(draft.sections, key=lambda each: each is not here)))
        self.list: PickList[Place] = PickList(empty="No field is called that.")
        self.input = TextInput(placeholder="a field's first letters")
        self._meaning, self._example = Static(classes="about"), self._make_example(draft.scope)

    def compose(self) -> ComposeResult:
        with Vertical(classes="box pane -lit") as box:
            box.border_title = "Go to a field, or fill in several"
            yield self._meaning
            yield self.list
            yield InputRow("›", self.input)
        yield from self.foot()

    def on_mount(self) -> None:
        self.on_input_changed()

    def _named(self, letters: str) -> list[Place]:
        wanted = fold(letters)

        def rank(place: Place) -> int:
            names = (fold(place.name), fold(place.label))
            ranks = (
                wanted in names,
                any(name.startswith(wanted) for name in names),
                any(fold(word).startswith(wanted) for word in place.label.split()),
            )
            return ranks.index(True) if any(ranks) else -1

        return sorted((place for place in self._places if rank(place) >= 0), key=rank)

    def _words(self) -> list[tuple[str, str | None]]:
        """The letters of each entry, and its value if it has one."""
        found = _ENTRY.finditer(self.input.value)
        return [(each[1] or each[4], each[3] or each[2]) for each in found]

    def _entries(self) -> list[tuple[Place, str | None]]:
        words, entries = self._words(), []
        for number, (letters, value) in enumerate(words or [("", None)], 1):
            is_last = number >= len(words)
            place = self.list.picked if is_last else next(iter(self._named(letters)), None)
            if place is None:
                raise Refusal(f"No field is called {quoted(letters)}.")
            if value is None and not is_last:
                raise Refusal(f"Give {place.label} a value, as in {quoted(f'{letters}=2')}.")
            entries.append((place, value))
        return entries

    def on_input_changed(self) -> None:
        words = self._words()
        self.list.show(self._named(words[-1][0] if words else ""), self._row)
        self._explain()

    def _row(self, place: Place) -> Line:
        return line(fit([Span(place.label)], 22), fit([dim(place.section)], 14), place.slot.text)

    def _explain(self) -> None:
        try:
            entries = [(place, value) for place, value in self._entries() if value is not None]
            said = joined((line(f"{p.label} ", Span(v, "strong")) for p, v in entries), " · ")
        except Refusal as refusal:
            said = [Span(f"! {refusal}", "bad")]
        self._meaning.update(content(said or self._example))

    def _make_example(self, scope: Scope) -> Line:
        """From this form's own fields, those in sight first."""
        numbers: list[str] = []
        words: list[str] = []
        for place in self._places:
            choices = Choices(place.slot.field, scope)
            starts = (place.name[:length] for length in range(2, len(place.name) + 1))
            letters = next((each for each in starts if self._named(each)[0] is place), place.name)
            if choices.all:
                words.append(f"{place.name}={next(iter(choices.all))}")
            elif isinstance(choices.read("2"), int):
                numbers.append(f"{letters}{2 + len(numbers)}")
        example = Span(" ".join(numbers[:2] + words[:1]), "strong")
        return line(dim("For example: "), example) if example.text else ()

    def action_move(self, step: int) -> None:
        self.list.move(step)
        self._explain()

    def on_pick_list_clicked(self) -> None:
        with self.app.guarded("a click"):
            self.action_done()

    def action_done(self) -> None:
        entries = self._entries()
        if self.is_active:
            self.dismiss()
            texts = {place.slot: value for place, value in entries if value is not None}
            self._done(texts, entries[-1][0].slot)
