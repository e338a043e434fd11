"""The widgets of one section, and the tabs that lead to each."""

from collections.abc import Callable, Container, Iterator, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Grid, Horizontal, VerticalScroll
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static, Tab, Tabs

from beacon_engine.language.declare import Field
from beacon_engine.model.text import fold
from beacon_engine.model.views import Line, Span, dim

from ...lines.fitting import cells, fit, width_of
from ...styles.tones import plain_content
from ...widgets.lines_view import LinesView
from .draft import Records, Section, Slot
from .editors import EditorInput
from .slot_input import SlotInput


class Wanted(Message):
    """The GM has clicked on what leads to this slot."""

    def __init__(self, slot: Slot) -> None:
        super().__init__()
        self.slot = slot


class _Captions(LinesView):
    """What stands beside some inputs, a line for each. One widget is far quicker than many."""

    ALLOW_SELECT = False

    def __init__(self, slots: Sequence[Slot], caption: Callable[[Slot, int], Line]) -> None:
        super().__init__()
        self._slots, self._caption = slots, caption
        self.styles.row_span = len(slots)

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        return [fit(self._caption(slot, width), width) for slot in self._slots]

    def on_click(self, event: events.Click) -> None:
        if 0 <= event.y < len(self._slots):
            self.post_message(Wanted(self._slots[event.y]))


class SectionView(VerticalScroll, can_focus=False, inherit_bindings=False):
    def __init__(self, section: Section, with_editors: Container[Field]) -> None:
        super().__init__()
        self.section, self._with_editors = section, with_editors
        self.inputs: dict[Slot, SlotInput] = {}
        self._captions: list[_Captions] = []
        self._current: Slot | None = None
        self._errors: dict[Slot, str] = {}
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
            widths = (24 if part.multiline else max(7, cells(part.label)) for part in parts[1:])
            grid.styles.grid_columns = [size for w in (12, *widths) for size in ("1", f"{w}fr")]
            yield grid

    def _input(self, slot: Slot) -> SlotInput:
        return EditorInput(slot) if slot.field in self._with_editors else SlotInput(slot)

    def _beside(self, slots: Sequence[Slot], caption: Callable[[Slot, int], Line]) -> _Captions:
        self._captions.append(_Captions(slots, caption))
        return self._captions[-1]

    def _column(self, slots: Sequence[Slot]) -> Grid:
        self.inputs |= {slot: self._input(slot) for slot in slots}
        first, *others = (self.inputs[slot] for slot in slots)
        labels, remarks = self._beside(slots, self._label), self._beside(slots, self._remark)
        grid = Grid(labels, first, remarks, *others, classes="fields")
        label = max(cells(slot.field.label) for slot in slots) + len("› ")
        is_alone = len(self.section.columns) == 1  # then there is room for hints
        grid.styles.grid_columns = [str(label), "3fr", "4fr" if is_alone else "2fr"]
        return grid

    def _new_cells(self, table: Records) -> Iterator[Widget]:
        for row in table.rows:
            for slot in row:
                if slot not in self.inputs:
                    self.inputs[slot] = self._input(slot)
                    yield from (self._beside([slot], self._mark), self.inputs[slot])

    async def grow(self) -> None:
        """Give a new blank record its row."""
        for table, grid in self._tables.items():
            if widgets := list(self._new_cells(table)):
                await grid.mount_all(widgets)

    def show(self, current: Slot, errors: dict[Slot, str]) -> None:
        self._current, self._errors = current, errors
        for captions in self._captions:
            captions.redraw()

    def _mark(self, slot: Slot, width: int) -> Line:
        """All that a record's cell has room for."""
        if slot in self._errors:
            return [Span("!", "bad strong")]
        return [Span("›", "accent strong")] if slot is self._current else ()

    def _label(self, slot: Slot, width: int) -> Line:
        if slot is self._current:
            return [Span(f"› {slot.field.label}", "accent strong")]
        return [Span(f"  {slot.field.label}")]

    def _remark(self, slot: Slot, width: int) -> Line:
        """A hint shows whole or not at all: the guide has it too."""
        if slot in self._errors:
            return [Span(f"! {self._errors[slot]}", "bad")]
        if slot.read and fold(slot.read) != fold(slot.text).strip(","):
            return [dim(f"= {slot.read}")]
        hint = [dim(slot.field.help)]
        return hint if len(self.section.columns) == 1 and width_of(hint) <= width else ()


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
