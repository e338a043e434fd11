"""The widgets of one section, and the tabs that lead to each."""

from collections.abc import Iterator, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Grid, Horizontal, VerticalScroll
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static, Tab, Tabs

from beacon_engine.model.text import fold
from beacon_engine.model.views import Line, Span, dim

from ...lines.fitting import cells
from ...styles.tones import content, plain_content
from ...widgets.text_input import TextInput
from .draft import Records, Section, Slot


class Wanted(Message):
    """The GM has clicked on what leads to this slot."""

    def __init__(self, slot: Slot) -> None:
        super().__init__()
        self.slot = slot


class SlotInput(TextInput):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot.text)
        self.slot = slot

    @property
    def is_untouched(self) -> bool:
        """A field just reached is selected, so that typing replaces it."""
        return bool(self.value) and self.selected_text == self.value

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key not in ("space", "comma") and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if self.is_untouched and event.key in ("space", "comma", "backspace"):
            self.action_end()


class _Caption(Static):
    """A label, or the remark beside a field."""

    ALLOW_SELECT = False

    def __init__(self, slot: Slot, classes: str) -> None:
        super().__init__(classes=classes)
        self._slot = slot
        self._line: Line = ()

    def show(self, line: Line) -> None:
        if line != self._line:
            self._line = line
            self.update(content(line), layout=False)

    def on_click(self) -> None:
        self.post_message(Wanted(self._slot))


class SectionView(VerticalScroll, can_focus=False, inherit_bindings=False):
    def __init__(self, section: Section) -> None:
        super().__init__()
        self.section = section
        self.inputs: dict[Slot, SlotInput] = {}
        self._labels: dict[Slot, _Caption] = {}
        self._remarks: dict[Slot, _Caption] = {}
        self._tables: dict[Records, Grid] = {}

    def compose(self) -> ComposeResult:
        if columns := self.section.columns:
            yield Horizontal(*map(self._column, columns), classes=f"columns-{len(columns)}")
        for table in self.section.tables:
            parts = table.field.parts
            yield Static(plain_content(table.field.label), classes="heading")
            headings = [Static(plain_content(part.label), classes="part") for part in parts]
            grid = self._tables[table] = Grid(*headings, *self._new_cells(table), classes="records")
            grid.styles.grid_size_columns = 2 * len(parts)
            widths = (max(7, cells(part.label)) for part in parts[1:])
            grid.styles.grid_columns = [size for w in (12, *widths) for size in ("1", f"{w}fr")]
            yield grid

    def _column(self, slots: Sequence[Slot]) -> Grid:
        widgets: list[Widget] = []
        for slot in slots:
            self._labels[slot] = _Caption(slot, "label")
            self.inputs[slot] = SlotInput(slot)
            self._remarks[slot] = _Caption(slot, "remark")
            widgets += [self._labels[slot], self.inputs[slot], self._remarks[slot]]
        grid = Grid(*widgets, classes="fields")
        label = max(cells(slot.field.label) for slot in slots) + len("› ")
        grid.styles.grid_columns = [str(label), "3fr", "2fr"]
        return grid

    def _new_cells(self, table: Records) -> Iterator[Widget]:
        for row in table.rows:
            for slot in row:
                if slot not in self.inputs:
                    self._labels[slot] = _Caption(slot, "label")
                    self.inputs[slot] = SlotInput(slot)
                    yield from (self._labels[slot], self.inputs[slot])

    async def grow(self) -> None:
        """Give a new blank record its row."""
        for table, grid in self._tables.items():
            if widgets := list(self._new_cells(table)):
                await grid.mount_all(widgets)

    def show(self, slot: Slot, current: bool, placeholder: str, error: str) -> None:
        self.inputs[slot].placeholder = placeholder
        mark = Span("›" if current else " ", "accent strong")
        if slot not in self._remarks:  # a record's cell has room only for a mark
            self._labels[slot].show([Span("!", "bad strong") if error else mark])
            return
        label = Span(f" {slot.field.label}", "accent strong" if current else "")
        self._labels[slot].show([mark, label])
        if error:
            remark = Span(f"! {error}", "bad")
        elif slot.read and fold(slot.read) != fold(slot.text).strip(","):
            remark = dim(f"= {slot.read}")
        else:
            remark = dim(slot.field.help if len(self.section.columns) == 1 else "")
        self._remarks[slot].show([remark])


def rows_of(section: Section) -> int:
    """How many lines it takes."""
    fields = max(map(len, section.columns), default=0)
    return fields + sum(len(table.rows) + 3 for table in section.tables)


class SectionTabs(Tabs, can_focus=False):
    """The focus stays in the fields. A tab is marked while its section holds a mistake."""

    def __init__(self, sections: Sequence[Section], first: Section) -> None:
        self._tab_of = {
            section: Tab(plain_content(section.title), id=f"section-{place}")
            for place, section in enumerate(sections)
        }
        super().__init__(*self._tab_of.values(), active=self._tab_of[first].id)

    def mark(self, current: Section, faulty: Sequence[Section]) -> None:
        self.active = self._tab_of[current].id or ""
        for section, tab in self._tab_of.items():
            label = plain_content(section.title + (" !" if section in faulty else ""))
            if tab.label_text != label.plain:
                tab.label = label
                tab.set_class(section in faulty, "-faulty")

    def on_tab_clicked(self, event: Tab.Clicked) -> None:
        section = next(each for each, tab in self._tab_of.items() if tab is event.tab)
        self.post_message(Wanted(section.slots[0]))
