"""The trigger form: an event, whom or what it is about, the commands, and how it fires."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input

from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.views import Line, Span, Suggestion, dim, line

from ...lines.fitting import cells, fit
from ...styles.tones import plain_content
from ...widgets.pick_list import PickList
from ...widgets.text_input import InputRow, TextInput
from ...widgets.wrapped_text import WrappedText
from ..base import Dialog
from ..dialogs import Confirm, Item, matching
from .command_line import CommandLine
from .draft import EVENTS, TriggerDraft

_MOST_ROWS = 7
_WIDEST_NAME = 28
_SUBJECTS = {"round": "Round", "full": "Clock"}


class Part(Enum):
    EVENT = auto()
    SUBJECT = auto()
    COMMAND = auto()
    WAY = auto()


_PROMPTS = {
    Part.EVENT: "a digit, or type to narrow",
    Part.SUBJECT: "pick, or type to narrow",
    Part.COMMAND: "a command",
    Part.WAY: "a digit, or type to narrow",
}


class TriggerForm(Dialog):
    """A row for each part. `save` gets the trigger's record, and may refuse it."""

    CSS_PATH = "../../styles/editors.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", "take", priority=True),
        Binding("tab", "complete", "complete", priority=True),
        Binding("shift+tab", "back", "row above", key_display="shift+tab", priority=True),
        Binding("ctrl+s", "save", "save", key_display="ctrl+s"),
        Binding("ctrl+x", "forget", "forget", key_display="ctrl+x", priority=True),
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("pagedown", "move(10)", show=False, priority=True),
        Binding("pageup", "move(-10)", show=False, priority=True),
        Binding("escape", "leave", "cancel"),
    ]

    def __init__(
        self,
        title: str,
        draft: TriggerDraft,
        save: Callable[[Data], object],
        forget: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self.heading, self.draft, self._save, self._forget = title, draft, save, forget
        self._initial = draft.record
        self._at = 2 if draft.event else 0
        self._typing: CommandLine | None = None
        self._text = ""
        self._first_shown = 0
        self._rows, self._said = WrappedText(classes="rows"), WrappedText(classes="said")
        self.list: PickList[Suggestion] = PickList(empty="")
        self.input = TextInput()

    def compose(self) -> ComposeResult:
        with Vertical(classes="box pane -lit") as box:
            box.border_title = plain_content(self.heading)
            yield self._rows
            yield self.list
            yield self._said
            yield InputRow("›", self.input)
        yield from self.foot()

    def on_mount(self) -> None:
        self._go_to(self._at)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "forget" or self._forget is not None

    # Where the GM is

    @property
    def _parts(self) -> list[Part]:
        return [Part.EVENT, Part.SUBJECT, *(Part.COMMAND for _ in self.draft.commands), Part.WAY]

    @property
    def part(self) -> Part:
        return self._parts[self._at]

    def _go_to(self, row: int) -> None:
        """Emptied commands close up, and there is always a blank one to fill in."""
        draft = self.draft
        emptied = sum(not each.strip() for each in draft.commands[:-1][: max(0, row - 2)])
        at_the_end = row >= len(self._parts) - 1 and bool(draft.commands)
        at_the_end = at_the_end and not draft.commands[-1].strip()
        draft.commands = [*filter(None, map(str.strip, draft.commands)), ""]
        last_allowed = 0 if not draft.event else 1 if not draft.subject else len(self._parts) - 1
        self._at = max(0, min(last_allowed if at_the_end else row - emptied, last_allowed))
        self._typing = CommandLine(draft, self._at - 2) if self.part is Part.COMMAND else None
        is_another = self._typing and self._at > 2
        another = "another command, or Enter if that is all"
        self.input.placeholder = another if is_another else _PROMPTS[self.part]
        self._write(draft.commands[self._at - 2] if self._typing else "")

    def _write(self, text: str) -> None:
        self._text = text
        if self.input.value != text:
            with self.input.prevent(Input.Changed):
                self.input.set(text)
        if self._typing:
            self.draft.commands[self._at - 2] = text
            self._typing.set(text)
            self._list(self._typing.items, 0 if text.endswith("=") else None)
        else:
            choices, chosen = self._choices()
            items = [Item(each.label or each.text, str, key=each.text) for each in choices]
            by_text = {each.text: each for each in choices}
            found = [by_text[item.key] for item in matching(text, items)]
            at = list(by_text).index(chosen) if chosen in by_text and not text else 0
            self._list(found, at)
        self._show()

    def _choices(self) -> tuple[Sequence[Suggestion], str]:
        """What this row offers, and the text of what it holds."""
        draft = self.draft
        if self.part is Part.EVENT:
            return EVENTS, draft.event
        if self.part is Part.SUBJECT:
            return draft.subjects(), draft.subject
        return [way for way, _, _ in draft.ways()], draft.way.text

    @property
    def _takes_digits(self) -> bool:
        return self.part in (Part.EVENT, Part.WAY)

    # Showing

    def _list(self, items: Sequence[Suggestion], at: int | None) -> None:
        width = min(_WIDEST_NAME, max((cells(i.label or i.text) for i in items), default=0))
        numbered = self._takes_digits and not self._text

        def row(item: Suggestion) -> Line:
            digit = Span(f"{items.index(item) + 1} " if numbered else "  ", "accent strong")
            return line(digit, fit([Span(item.label or item.text)], width), "  ", dim(item.help))

        self.list.show(items, row, at)

    def _show(self) -> None:
        draft = self.draft
        event = next((each.label for each in EVENTS if each.text == draft.event), draft.event)
        subjects = {each.text: each.label for each in draft.subjects()} if draft.event else {}
        held = [
            ("When", event),
            (_SUBJECTS.get(draft.event, "Who"), subjects.get(draft.subject) or draft.subject),
            *(("and" if place else "Do", each) for place, each in enumerate(draft.commands)),
            ("How", draft.way.text),
        ]
        rows = [
            line(Span(f"› {name:6}", "accent strong") if at == self._at else dim(f"  {name:6}"), it)
            for at, (name, it) in enumerate(held)
        ]
        self._first_shown = max(0, self._at + 2 - _MOST_ROWS)
        shown = [fit(row, self.app.size.width - 4) for row in rows[self._first_shown :]]
        self._rows.styles.height = min(len(shown), _MOST_ROWS)
        self._rows.show(shown)
        self._said.show(self._preview())

    def _preview(self) -> list[Line]:
        typing, picked = self._typing, self.list.picked
        if typing is None:
            if self.part is Part.SUBJECT and self.draft.event == "full" and not self.list.items:
                return [[dim("No such clock is here. Make it first, from the list of clocks.")]]
            return []
        if picked and picked.unfinished:
            return [[dim(picked.help)]]
        text = typing.with_(picked) if picked else typing.text
        return typing.preview(text) if text.strip() else []

    # Keys

    def on_input_changed(self) -> None:
        before, text = self._text, self.input.value
        if text == before:
            return
        with self.app.guarded("typing"):
            digits = {str(n): each for n, each in enumerate(self.list.items[:9], 1)}
            if self._takes_digits and not before and text in digits:
                self._take(digits[text])
            else:
                self._write(text)

    def action_move(self, step: int) -> None:
        if step == -1 and self.list.highlighted is None:
            self.action_back()
        else:
            self.list.move(step)
            self._show()

    def action_back(self) -> None:
        self._go_to(self._at - 1)

    def action_complete(self) -> None:
        if self._typing is None:
            self.action_enter()
        elif self.list.items:
            self._write(self._typing.with_(self.list.picked or self.list.items[0]))

    def action_enter(self) -> None:
        if self._typing:
            self._finish_the_command(self._typing)
        elif picked := self.list.picked:
            self._take(picked)
        elif self.part is Part.SUBJECT and self._text.strip():
            self._take(Suggestion(self._text.strip()))

    def _finish_the_command(self, typing: CommandLine) -> None:
        if picked := self.list.picked:
            self._write(typing.with_(picked))
            if picked.unfinished or not typing.works(typing.text):
                return
        elif typing.is_mid_word and typing.items and not typing.works(typing.text):
            self._write(typing.with_(typing.items[0]))
            return
        if typing.text.strip():
            typing.check(typing.text)
        elif not any(self.draft.commands):
            raise Refusal("Type a command, or pick one with ↓.")
        self._go_to(self._at + 1)

    def _take(self, choice: Suggestion) -> None:
        draft = self.draft
        if self.part is Part.WAY:
            draft.auto, draft.repeat = next(flags for way, *flags in draft.ways() if way == choice)
            self._write("")
            self.action_save()
            return
        if self.part is Part.SUBJECT:
            self._set_the_subject(choice.text)
        else:
            if _SUBJECTS.get(choice.text) != _SUBJECTS.get(draft.event):
                draft.subject = ""
            draft.event = choice.text
        self._go_to(self._at + 1)

    def _set_the_subject(self, subject: str) -> None:
        before, self.draft.subject = self.draft.subject, subject
        try:
            self.draft.check_subject()
        except Refusal:
            self.draft.subject = before
            raise

    def on_pick_list_clicked(self) -> None:
        with self.app.guarded("a click"):
            self.action_enter()

    def on_click(self, event: events.Click) -> None:
        if self._rows.region.contains_point(event.screen_offset):
            with self.app.guarded("a click"):
                self._go_to(self._first_shown + event.screen_y - self._rows.region.y)

    # Leaving

    def action_save(self) -> None:
        self.draft.check(self.draft.commands)
        if self.draft.record != self._initial:
            self._save(self.draft.record)
        self.action_close()

    def action_forget(self) -> None:
        if self._forget:
            self._forget()
            self.action_close()

    def action_leave(self) -> None:
        if self.draft.record != self._initial and self.draft.record["commands"]:
            drop = Item("Drop them", self.action_close, key="y")
            keep = Item("Keep editing", lambda: None, key="n")
            self.app.push_screen(Confirm("Drop your changes?", [drop, keep]))
        else:
            self.action_close()
