"""The pane that helps with the field in hand: its hint, its fault, and its pick-list.

A field with nothing to pick leaves room for all that the form holds so far.
"""

import re
from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from beacon_engine.model.text import LINE_BREAK, counted
from beacon_engine.model.views import Line, Span, Suggestion, dim, joined, line

from ...lines.fitting import cells, fit
from ...styles.tones import paragraphs, plain_content
from ...widgets.pick_list import PickList
from ...widgets.wrapped_text import WrappedText
from .choices import Choices
from .draft import Section, Slot

_SHORT_HELP = 18  # it fits beside its name on any screen


def _held_in(section: Section) -> list[Line]:
    """Each field that is filled in, and each record by its name."""
    fields = [
        line(
            dim(f"{slot.field.label} "),
            re.sub(r",(?=\S)", ", ", slot.read.replace(LINE_BREAK, " / ")),
        )
        for slot in section.fields
        if slot.read
    ]
    rows = (row for table in section.tables for row in table.rows)
    return [*fields, *(line(row[0].read) for row in rows if row[0].read)]


class Guide(Vertical):
    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.list: PickList[Suggestion] = PickList(empty="")
        self._hint, self._entry = Static(), WrappedText(classes="entry")
        self._overview = WrappedText(classes="overview")
        self._said: Sequence[Line] = ()
        self._titles: object = None
        self._listed: object = None

    def compose(self) -> ComposeResult:
        yield self._hint
        yield self.list
        yield self._entry
        yield self._overview

    def explain(self, slot: Slot, error: str, keys: Sequence[tuple[str, str]]) -> None:
        said: list[Line] = [[Span(slot.field.help)]] if slot.field.help else []
        if error:
            said.append([Span(f"! {error}", "bad")])
        if said != self._said:
            self._said = said
            self._hint.update(paragraphs(said))
        self._hint.display = bool(said)
        count = f" · {counted(len(self.list.items), 'choice')}" if self.list.items else ""
        title = plain_content(slot.field.label + count)
        subtitle = paragraphs([[s for k, does in keys for s in line(Span(k, "accent"), dim(does))]])
        if (title, subtitle) != self._titles:
            self.border_title, self.border_subtitle = self._titles = title, subtitle
        picked = self.list.picked
        self._entry.show([[Span(picked.help)]] if picked else ())

    def sum_up(self, sections: Sequence[Section], faults: Sequence[Slot]) -> None:
        """The mistakes in other fields, whole, and then what each section holds."""
        said: list[Line] = [
            [Span(f"! {section.label_of(slot)}: {slot.error}", "bad")]
            for section in sections
            for slot in section.slots
            if slot in faults
        ]
        for section in sections:
            if filled := _held_in(section):
                said.append(line(Span(f"{section.title}  ", "strong"), joined(filled, " · ")))
        self._overview.show([(), *said] if self._said else said)

    def offer(
        self, choices: Choices, found: Sequence[Suggestion], text: str, index: int | None
    ) -> None:
        chosen = choices.chosen(text)
        if (listed := (found, chosen)) == self._listed:
            self.list.highlighted = index
            return
        self._listed = listed
        width = min(24, max((cells(each.label or each.text) for each in found), default=0))

        def row(choice: Suggestion) -> Line:
            mark = Span("✓ " if choice.text in chosen else "  ", "good")
            name = fit([Span(choice.label or choice.text)], width)
            return line(mark, name, "  ", dim(choice.help))

        self.list.show(found, row, index)
        self.list.display, self._overview.display = bool(choices.all), not choices.all
        self._entry.display = any(len(each.help) > _SHORT_HELP for each in choices.all.values())
