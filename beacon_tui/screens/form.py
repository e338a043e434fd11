"""A form for any game's combatant, made from its fields."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from beacon_engine.language.declare import Field, Scope
from beacon_engine.language.fields import STANDING, BadField, spell
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import fold
from beacon_engine.model.views import Line, Span, Suggestion, dim, line
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

from ..controls import Editor
from ..layout import beside, fit, frame, hidden_count, scroll_to, toned, wrap
from ..panes import details
from ..panes.bars import footer
from ..shell import Screen, Shell
from .dialogs import Item, Menu

Trial = tuple[Table[object], Combatant[object]]
_LABELS, _VALUES = 19, 22
_FEW = 8


class Box(NamedTuple):
    field: Field
    editor: Editor
    section: str
    records: Field | None = None  # the list that it is part of


class Form(Screen):
    """`attempt` makes the combatant on a spare table, and `save` for good; both may refuse."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        scope: Scope,
        fields: Sequence[Field],
        values: Data,
        attempt: Callable[[Data], Trial],
        save: Callable[[Data], object],
    ) -> None:
        super().__init__(shell)
        self.title, self.scope, self.attempt, self.save = title, scope, attempt, save
        self.fields = sorted(
            fields, key=lambda f: [each.section for each in fields].index(f.section)
        )
        self.editors = {
            f.name: Editor(spell(values.get(f.name, ""))) for f in fields if not f.parts
        }
        self.records = {
            f.name: [_record(f, each) for each in values.get(f.name, ())] for f in fields if f.parts
        }
        self.at, self.top, self.untouched = 0, 0, True
        self.trial: Trial | None = None
        self._check()
        self.initial = self.values

    def _boxes(self) -> Iterator[Box]:
        for field in self.fields:
            if not field.parts:
                yield Box(field, self.editors[field.name], field.section)
                continue
            records = self.records[field.name]
            if not records or _filled(records[-1]):  # there is always a blank one to fill in
                records.append(_record(field, {}))
            for number, record in enumerate(records, 1):
                for part in field.parts if _filled(record) else field.parts[:1]:
                    yield Box(part, record[part.name], f"{field.label} {number}", field)

    @property
    def values(self) -> Data:
        values: Data = {name: editor.text.strip() for name, editor in self.editors.items()}
        for name, records in self.records.items():
            values[name] = [
                {k: e.text for k, e in each.items()} for each in records if _filled(each)
            ]
        return values

    def _check(self) -> None:
        """Read every box, and derive what can be derived."""
        self.boxes = list(self._boxes())
        self.at = min(self.at, len(self.boxes) - 1)
        self.errors: dict[int, str] = {}
        self.read: dict[int, str] = {}
        for place, box in enumerate(self.boxes):
            try:
                if text := box.editor.text.strip():
                    self.read[place] = spell(box.field.kind.read(text, self.scope))
            except Refusal as refusal:
                self.errors[place] = str(refusal)
        if not self.errors:
            try:
                self.trial = self.attempt(self.values)
            except Refusal as refusal:
                name = refusal.field if isinstance(refusal, BadField) else ""
                place = next(
                    (n for n, b in enumerate(self.boxes) if (b.records or b.field).name == name), 0
                )
                self.errors[place] = (
                    refusal.problem if isinstance(refusal, BadField) else str(refusal)
                )

    def _offers(self) -> list[Suggestion]:
        box = self.boxes[self.at]
        stub = fold(box.editor.text.rpartition(",")[2])
        return [
            suggestion
            for suggestion in box.field.kind.suggestions(self.scope)
            if fold(suggestion.text).startswith(stub)
        ]

    @property
    def _begun(self) -> bool:
        """A blank form is not yet wrong."""
        return any(self.values.values())

    def _to_cycle(self) -> list[str]:
        """Space steps through a field's few choices, such as yes and no."""
        box = self.boxes[self.at]
        words = [suggestion.text for suggestion in box.field.kind.suggestions(self.scope)]
        return words if len(words) <= _FEW and box.editor.text in ("", *words) else []

    def press(self, key: str) -> None:
        editor = self.boxes[self.at].editor
        step = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1, "pagedown": 8, "pageup": -8}.get(
            key
        )
        if step:
            self.at, self.untouched = (self.at + step) % len(self.boxes), True
        elif key == "enter":
            self._save()
        elif key == "escape":
            self._leave()
        else:
            if (
                key == "right"
                and editor.cursor == len(editor.text)
                and (suggestions := self._offers())
            ):
                editor.set("".join(editor.text.rpartition(",")[:2]) + suggestions[0].text)
            elif key == "space" and (words := self._to_cycle()):
                editor.set(
                    words[(words.index(editor.text) + 1) % len(words)]
                    if editor.text in words
                    else words[0]
                )
            elif self.untouched and key.isalnum() and len(key) == 1:
                editor.set(key)  # typing into a field just reached replaces it
            else:
                editor.press(key)
            self.untouched = False
            self._check()

    def paste(self, text: str) -> None:
        self.boxes[self.at].editor.insert(text)
        self.untouched = False
        self._check()

    def click(self, target: str) -> None:
        if target.startswith("box:"):
            self.at, self.untouched = int(target[4:]), True

    def _save(self) -> None:
        if self.errors:
            self.at = min(self.errors)
            return
        self.save(self.values)
        self.shell.pop()

    def _leave(self) -> None:
        if self.values == self.initial:
            self.shell.pop()
            return
        items = [
            Item("Drop them", self.shell.pop, key="y"),
            Item("Keep editing", lambda: None, key="n"),
        ]
        self.shell.push(Menu(self.shell, "Drop your changes?", items))

    def _row(self, place: int, box: Box, numbers: Data) -> Line:
        chosen, text = place == self.at, box.editor.text
        derived = spell(numbers.get(box.field.derived, "")) if not text else ""
        derived = "no" if box.field in STANDING and not text else derived
        read = self.read.get(place, "")
        if chosen:
            value = box.editor.draw(_VALUES, derived)
        else:
            value = fit([Span(text), dim(derived)], _VALUES)
        aside = dim(f"= {read}" if fold(read) != fold(text) else box.field.help)
        if place in self.errors and self._begun:
            aside = Span(f"! {self.errors[place]}", "bad")
        label = fit([Span("› " if chosen else "  ", "accent"), Span(box.field.label)], _LABELS)
        return toned(
            line(label, " ", toned(value, "selected" if chosen else ""), " ", aside),
            click=f"box:{place}",
        )

    def draw(self, width: int, height: int) -> list[Line]:
        table, who = self.trial or (None, None)
        numbers = _own_numbers(table, who) if table and who else {}
        rows: list[Line] = []
        wanted = 0
        for place, box in enumerate(self.boxes):
            if box.section != (self.boxes[place - 1].section if place else ""):
                rows.append([Span(box.section.upper(), "accent strong")])
            wanted = len(rows) if place == self.at else wanted
            rows.append(self._row(place, box, numbers))
        suggestions = self._offers()
        choosing = (
            [("space", "change")]
            if self._to_cycle()
            else [("right", "complete")] * bool(suggestions)
        )
        choices = (
            "  ".join(suggestion.text for suggestion in suggestions)
            if len(suggestions) != 1
            else f"{suggestions[0].text}  {suggestions[0].help}"
        )
        note = (
            Span(f"! {self.errors[self.at]}", "bad")
            if self.at in self.errors and self._begun and not suggestions
            else dim(" · ".join(filter(None, (self.boxes[self.at].field.help, choices))))
        )
        notes = self.shell.message_lines(width) or [
            line(" ", each) for each in wrap([note], width - 2)
        ]
        foot = [
            *[*notes, ()][:2],
            footer(
                [("tab", "next field"), *choosing, ("enter", "save"), ("escape", "cancel")], width
            ),
        ]
        tall, side = height - len(foot), 42 if width >= 110 else 0
        self.top = scroll_to(
            scroll_to(self.top, max(0, wanted - 1), len(rows), tall - 2),
            wanted,
            len(rows),
            tall - 2,
        )
        more = hidden_count(self.top, len(rows), tall - 2)
        form = frame(
            self.title, rows[self.top :][: tall - 2], width - side, tall, more=more, lit=True
        )
        if side:
            form = beside(
                form,
                details.stack(table.view.panes(table, who) if table and who else (), side, tall),
            )
        return [*form, *foot]


def _record(field: Field, values: Data) -> dict[str, Editor]:
    return {part.name: Editor(spell(values.get(part.name, ""))) for part in field.parts}


def _filled(record: dict[str, Editor]) -> bool:
    return any(editor.text for editor in record.values())


def _own_numbers(table: Table[object], who: Combatant[object]) -> Data:
    """As the sheet has them, with no wound or boon counted."""
    return table.view.numbers(table, Combatant(who.id, evolve(who.freeze(), effects=())))
