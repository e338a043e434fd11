"""What has been typed into a form, and what is wrong with it. It draws nothing."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import define, evolve

from beacon_engine.language.declare import Field, Scope
from beacon_engine.language.fields import BadField, spell
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.views import Pane

_MOST_ROWS = 9  # with the hint and the card beneath, on a screen of 24 lines
_ROWS_OF_A_GRID = 4
_FIELD_NAME = re.compile(r"(?<= )[a-z_]+=(?=\d)")  # advice for the command line, as in `Give hp=10`


class Preview(NamedTuple):
    """What some values would make."""

    card: Pane
    derived: Mapping[str, object] = {}  # by `Field.derived`: what an empty field stands for


@define(eq=False)
class Slot:
    """One place to type: a field, or one part of one record."""

    field: Field
    text: str = ""
    read: str = ""  # the text as it was understood
    value: object = None  # and what it came to
    error: str = ""
    sound_text: str = ""  # the last text that could be read


class Records:
    """A field's records. The last is always blank, to be filled in."""

    def __init__(self, field: Field, values: Sequence[Data]) -> None:
        self.field = field
        self.rows = [self._row(each) for each in values]
        self.keep_one_blank()

    def _row(self, values: Data) -> list[Slot]:
        return [Slot(part, spell(values.get(part.name, ""))) for part in self.field.parts]

    def keep_one_blank(self) -> None:
        if not self.rows or _is_filled(self.rows[-1]):
            self.rows.append(self._row({}))


def _is_filled(row: Sequence[Slot]) -> bool:
    return any(slot.text for slot in row)


class Section:
    """One tab: columns of fields, and tables of records beneath them."""

    def __init__(
        self, title: str, own: Sequence[Field], beside: Sequence[Field], values: Data
    ) -> None:
        def slots(fields: Sequence[Field]) -> list[Slot]:
            return [Slot(f, spell(values.get(f.name, ""))) for f in fields if not f.parts]

        self.title = title
        self.columns = [each for each in (*_in_columns(slots(own)), slots(beside)) if each]
        self.tables = [Records(f, values.get(f.name, ())) for f in (*own, *beside) if f.parts]

    @property
    def fields(self) -> list[Slot]:
        return [slot for column in self.columns for slot in column]

    @property
    def slots(self) -> list[Slot]:
        return self.fields + [slot for table in self.tables for row in table.rows for slot in row]

    def label_of(self, slot: Slot) -> str:
        """A record's part is known by the record's name too."""
        names = (row[0].text for table in self.tables for row in table.rows if slot in row[1:])
        return f"{name}, {slot.field.label}" if (name := next(names, "")) else slot.field.label

    def record_of(self, slot: Slot) -> list[Slot]:
        """The slots of its record, or itself alone."""
        return next((row for table in self.tables for row in table.rows if slot in row), [slot])

    def stops(self) -> Iterator[Slot]:
        """Where Tab stops. A blank record takes one press."""
        yield from self.fields
        for table in self.tables:
            for row in table.rows:
                yield from row if _is_filled(row) else row[:1]


def _in_columns(slots: list[Slot]) -> list[list[Slot]]:
    if len(slots) <= _MOST_ROWS:
        return [slots]
    rows = max(_ROWS_OF_A_GRID, -(-len(slots) // 3))
    return [slots[start : start + rows] for start in range(0, len(slots), rows)]


def _sections(fields: Sequence[Field], values: Data) -> Iterator[Section]:
    """Fields that name no section stand beside those of the first."""
    loose = [field for field in fields if not field.section]
    titles = list(dict.fromkeys(field.section for field in fields if field.section))
    if not titles:
        yield Section("Fields", loose, (), values)
    for title in titles:
        own = [field for field in fields if field.section == title]
        yield Section(title, own, loose if title == titles[0] else (), values)


class Draft:
    """`attempt` tries some values without keeping anything, and may refuse them."""

    def __init__(
        self,
        fields: Sequence[Field],
        values: Data,
        scope: Scope,
        attempt: Callable[[Data], Preview],
    ) -> None:
        self.scope, self._attempt = scope, attempt
        self.sections = list(_sections(fields, values))
        self.preview: Preview | None = None
        """Of the last values that were not refused."""
        self.check()
        self._initial = self.values

    @property
    def slots(self) -> list[Slot]:
        return [slot for section in self.sections for slot in section.slots]

    @property
    def stops(self) -> list[Slot]:
        return [slot for section in self.sections for slot in section.stops()]

    @property
    def _tables(self) -> list[Records]:
        return [table for section in self.sections for table in section.tables]

    def section_of(self, slot: Slot) -> Section:
        return next(section for section in self.sections if slot in section.slots)

    @property
    def values(self) -> Data:
        """The text of each field; for records, a list of each one's texts."""
        return self._values(lambda slot: slot.text.strip())

    def _values(self, text: Callable[[Slot], str]) -> Data:
        values: Data = {s.field.name: text(s) for each in self.sections for s in each.fields}
        for table in self._tables:
            rows = filter(_is_filled, table.rows)
            values[table.field.name] = [{s.field.name: text(s) for s in row} for row in rows]
        return values

    @property
    def scope_so_far(self) -> Scope:
        """With what the fields say as its arguments, so that one's choices can follow another."""
        said = (slot for each in self.sections for slot in each.fields if slot.value is not None)
        return evolve(self.scope, args={slot.field.name: slot.value for slot in said})

    @property
    def is_changed(self) -> bool:
        return self.values != self._initial

    @property
    def is_blank(self) -> bool:
        return not any(self.values.values())

    @property
    def first_error(self) -> Slot | None:
        return next((slot for slot in self.slots if slot.error), None)

    def derived(self, slot: Slot) -> str:
        return spell(self.preview.derived.get(slot.field.derived, "")) if self.preview else ""

    def check(self) -> None:
        """Read every slot. One that cannot be read does not hold up the preview of the rest."""
        for table in self._tables:
            table.keep_one_blank()
        for slot in self.slots:
            text, slot.read, slot.error = slot.text.strip(), "", ""
            slot.value = None
            try:
                if text:
                    slot.value = slot.field.kind.read(text, self.scope)
                    slot.read = spell(slot.value)
                slot.sound_text = text
            except Refusal as refusal:
                slot.error = str(refusal)
        try:
            self.preview = self._attempt(self._values(lambda slot: slot.sound_text))
        except BadField as bad:
            blamed = self._slot_named(bad.field)
            blamed.error = blamed.error or _FIELD_NAME.sub("", bad.problem)
        except Refusal as refusal:
            self.slots[0].error = self.slots[0].error or str(refusal)

    def _slot_named(self, name: str) -> Slot:
        for table in self._tables:
            if table.field.name == name:
                unnamed = (row[0] for row in table.rows if _is_filled(row) and not row[0].text)
                return next(unnamed, table.rows[0][0])
        fields = (slot for section in self.sections for slot in section.fields)
        return next((slot for slot in fields if slot.field.name == name), self.slots[0])
