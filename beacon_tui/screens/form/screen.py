"""The form: what each key does."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import Container, Grid
from textual.widgets import Input

from beacon_engine.language.declare import Field, Scope
from beacon_engine.model.data import Data
from beacon_engine.model.views import Pane, dim

from ...styles.tones import plain_content
from ...widgets.wrapped_text import WrappedText
from ..base import Page
from ..dialogs import Confirm, Item
from .choices import Choices
from .draft import Draft, Preview, Section, Slot
from .editors import Editor, EditorInput, EditorWanted
from .guide import Guide
from .picking import Picking
from .quick_entry import QuickEntry
from .section_view import SectionTabs, SectionView, Wanted, rows_of
from .slot_input import SlotInput

_WIDE = 110
_LEAST_ROWS = 6  # most sections have no more, so the panes beneath keep still
_BENEATH = 9  # lines kept for the tabs, the guide and the footer


class Form(Page):
    """`attempt` tries the values and `save` keeps them; either may refuse.

    Both get the text of every field. A `BadField` is shown beside the field that it names.
    """

    CSS_PATH = "../../styles/form.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", "save", priority=True),
        Binding("tab", "step(1)", "next field", priority=True),
        Binding("shift+tab", "step(-1)", show=False, priority=True),
        Binding("pagedown", "turn(1)", "next section", priority=True),
        Binding("ctrl+n", "turn(1)", show=False, priority=True),
        Binding("pageup", "turn(-1)", show=False, priority=True),
        Binding("ctrl+f", "quick_entry", "find field", key_display="ctrl+f"),
        Binding("down", "arrow(1)", show=False, priority=True),
        Binding("up", "arrow(-1)", show=False, priority=True),
        Binding("right", "complete", show=False, priority=True),
        Binding("space", "space", show=False, priority=True),
        Binding("comma", "comma", show=False, priority=True),
        Binding("escape", "leave", "cancel"),
    ]

    def __init__(
        self,
        title: str,
        scope: Scope,
        fields: Sequence[Field],
        values: Data,
        attempt: Callable[[Data], Preview],
        save: Callable[[Data], object],
        start: int | str = 0,
        editors: Mapping[Field, Editor] | None = None,
        card_title: str = "Card",
    ) -> None:
        """It opens on the field that is `start` presses of Tab from the first, or of that name."""
        super().__init__()
        self.draft, self._save = Draft(fields, values, scope, attempt), save
        if isinstance(start, str):
            names = [slot.field.name for slot in self.draft.stops]
            start = names.index(start) if start in names else 0
        self.slot = self.draft.stops[start]
        self._editors, self._card_title = editors or {}, card_title
        self._views = {self.section: SectionView(self.section, self._editors)}
        self._tabs = SectionTabs(self.draft.sections, self.section)
        self._tabs.display = len(self.draft.sections) > 1
        self._pane = Container(self.view, classes="pane -lit sections")
        self._pane.border_title = plain_content(title)
        self._guide, self._card = Guide(), WrappedText(classes="pane card")
        self._body = Grid(self._pane, self._guide, self._card, classes="body")
        self._picking = Picking(Choices(self.slot.field, scope), self._guide)
        self._tried_to_save = self._saved = False

    @property
    def section(self) -> Section:
        return self.draft.section_of(self.slot)

    @property
    def view(self) -> SectionView:
        return self._views[self.section]

    @property
    def input(self) -> SlotInput:
        return self.view.inputs[self.slot]

    def compose(self) -> ComposeResult:
        self._name_the_width()  # before there is anything to restyle
        yield self._tabs
        yield self._body
        yield from self.foot()

    def footer_keys(self) -> Iterator[ActiveBinding]:
        order = ("enter", "pagedown", "ctrl+f", "tab", "escape")
        keys = sorted(super().footer_keys(), key=lambda each: order.index(each.binding.key))
        has_sections = len(self.draft.sections) > 1
        return (each for each in keys if has_sections or each.binding.key != "pagedown")

    async def on_mount(self) -> None:
        self._arrange()
        await self.go_to(self.slot)

    def on_screen_resume(self) -> None:
        if self._saved:  # saving opened another screen over this one
            self.action_close()

    async def on_resize(self, event: events.Resize) -> None:
        self._arrange()

    def _name_the_width(self) -> bool:
        is_wide = self.app.size.width >= _WIDE
        self.set_class(is_wide, "-wide")
        return is_wide

    def _arrange(self) -> None:
        """The card stands beside everything on a wide screen, and else beside the guide."""
        is_wide = self._name_the_width()
        first, second = (self._card, self._guide) if is_wide else (self._guide, self._card)
        if self._body.children[-1] is not second:
            self._body.move_child(first, before=second)
        self._fit_the_section()

    def _fit_the_section(self) -> None:
        rows, height = max(_LEAST_ROWS, rows_of(self.section)), self.app.size.height
        self._body.styles.grid_rows = [str(max(3, min(rows + 2, height - _BENEATH))), "1fr"]

    # Showing

    def _error(self, slot: Slot) -> str:
        """A field not yet reached is not wrong, nor is the start of a word on the pick-list."""
        is_to_come = self.draft.preview is None and not slot.text and slot is not self.slot
        if not slot.error or ((self.draft.is_blank or is_to_come) and not self._tried_to_save):
            return ""
        return "" if slot is self.slot and self._picking.candidate else slot.error

    def _show(self) -> None:
        draft, view = self.draft, self.view
        errors = {slot: error for slot in draft.slots if (error := self._error(slot))}
        for slot, field in view.inputs.items():
            has_editor = isinstance(field, EditorInput) and slot is self.slot
            field.placeholder = "space opens" if has_editor else draft.derived(slot)
        view.show(self.slot, errors)
        self._tabs.mark(view.section, [draft.section_of(slot) for slot in errors])
        keys = self._picking.keys(self.slot.text)
        if self.slot.field in self._editors:
            keys = [("space", " open its editor")]
        self._guide.explain(self.slot, self._error(self.slot), keys)
        self._guide.sum_up(draft.sections, [slot for slot in errors if slot is not self.slot])
        self._card.show_pane(draft.preview.card if draft.preview else self._no_card())

    def _no_card(self) -> Pane:
        needed = (slot.field.label for slot in self.draft.slots if slot.error)
        return Pane(
            self._card_title,
            [[dim("It shows here as you type.")], [dim(f"Needed: {next(needed, '')}")]],
        )

    # Moving

    async def go_to(self, slot: Slot, select: bool = True) -> None:
        left, self.slot = self.view, slot
        if self.section not in self._views:
            self._views[self.section] = SectionView(self.section, self._editors)
            left.display = False
            await self._pane.mount(self.view)
        await self.view.grow()
        if self.view is not left:
            left.display, self.view.display = False, True
            self._fit_the_section()
        self.set_focus(self.input)
        if select:
            self.input.select_all()
        self._picking = Picking(Choices(slot.field, self.draft.scope_so_far), self._guide)
        self._picking.rest(slot.text)
        self._show()

    async def action_step(self, step: int) -> None:
        await self._take()
        slots, stops = self.draft.slots, self.draft.stops
        at = slots.index(self.slot)
        onward = (slots[(at + step * n) % len(slots)] for n in range(1, len(slots) + 1))
        await self.go_to(next(slot for slot in onward if slot in stops))

    async def action_turn(self, step: int) -> None:
        await self._take()
        sections = self.draft.sections
        await self.go_to(sections[(sections.index(self.section) + step) % len(sections)].slots[0])

    async def action_arrow(self, step: int) -> None:
        if self._picking.steer(step):
            self._show()
        else:
            await self.action_step(step)

    async def on_wanted(self, event: Wanted) -> None:
        with self.app.guarded("a click"):
            await self.go_to(event.slot)

    async def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        clicked = event.widget
        if clicked is self.focused and isinstance(clicked, SlotInput) and clicked is not self.input:
            with self.app.guarded("a click"):
                await self.go_to(clicked.slot, select=False)

    async def action_quick_entry(self) -> None:
        await self._take()
        self.app.push_screen(
            QuickEntry(self.draft, self.section, partial(self.call_later, self._fill_in))
        )

    async def _fill_in(self, texts: dict[Slot, str], last: Slot) -> None:
        with self.app.guarded("filling in"):
            await self._write(texts)
            await self.go_to(last)

    def on_editor_wanted(self, event: EditorWanted) -> None:
        slot = self.slot

        def write(texts: dict[Slot, str]) -> None:
            self.call_later(self._fill_in, texts, slot)

        with self.app.guarded("opening an editor"):
            self.app.push_screen(self._editors[slot.field](self.section.record_of(slot), write))
            if event.first:
                self.app.gate.put_first(event.first)

    # Typing and picking

    async def on_input_changed(self, event: Input.Changed) -> None:
        typed = event.input
        if isinstance(typed, SlotInput) and typed.value != typed.shown(typed.slot.text):
            with self.app.guarded("typing"):
                await self._write({typed.slot: typed.value})
                self._picking.narrow(self.slot.text)
                self._show()

    async def _write(self, texts: dict[Slot, str]) -> None:
        for slot, text in texts.items():
            slot.text = text
            view = self._views.get(self.draft.section_of(slot))
            if view and (field := view.inputs.get(slot)) and field.value != field.shown(text):
                field.set(field.shown(text))
        count = len(self.draft.slots)
        self.draft.check()
        if len(self.draft.slots) > count:
            self._fit_the_section()
            await self.view.grow()

    async def _set(self, text: str) -> None:
        await self._write({self.slot: text})
        self.input.action_end()
        self._picking.rest(text)
        self._show()

    async def _take(self) -> None:
        """Put the highlighted choice, if there is one, in the field."""
        if self._picking.candidate:
            await self._set(self._picking.taken(self.slot.text))

    async def action_complete(self) -> None:
        if not self.slot.text and not self._picking.candidate:
            self._picking.open("")
        if not self._picking.candidate or not self.input.cursor_at_end:
            raise SkipAction
        await self._take()

    async def action_comma(self) -> None:
        if self._picking.choices.takes_several and self.input.cursor_at_end:
            await self._take()
        raise SkipAction

    async def action_space(self) -> None:
        picking, text = self._picking, self.slot.text
        if picking.is_steered:
            await self._take()
        elif (following := picking.choices.after(text)) is not None:
            await self._set(following)
        elif self.input.cursor_at_end and picking.may_open(text, self.input.is_untouched):
            picking.open(text)
            if picking.choices.takes_several and picking.choices.split(text)[1]:
                await self._write({self.slot: f"{text},"})
            self._show()
        else:
            raise SkipAction

    async def on_pick_list_clicked(self) -> None:
        with self.app.guarded("a click"):
            self._picking.is_steered = True
            await self._take()

    # Leaving

    async def action_enter(self) -> None:
        if self._picking.candidate and (self._picking.is_steered or self.slot.error):
            await self._take()
        elif faulty := self.draft.first_error:
            self._tried_to_save = True
            await self.go_to(faulty)
        else:
            self._save(self.draft.values)
            self._saved = True
            self.action_close()

    async def action_leave(self) -> None:
        if self._picking.is_steered:
            await self._set(self.slot.text.removesuffix(","))
        elif self.draft.is_changed:
            drop = Item("Drop them", self.action_close, key="y")
            keep = Item("Keep editing", lambda: None, key="n")
            self.app.push_screen(Confirm("Drop your changes?", [drop, keep]))
        else:
            self.action_close()
