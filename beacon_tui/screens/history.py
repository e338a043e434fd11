"""The history: every step, the table as it stood then, and ways to mend it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import ClassVar

from textual import events
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget

from beacon_engine.history.stored_steps import text_of_step
from beacon_engine.language.completion import complete
from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import CombatantFact
from beacon_engine.model.steps import Step
from beacon_engine.model.text import unaccented
from beacon_engine.model.views import Line, Pane, Span, dim, line
from beacon_engine.report.headlines import Headlines
from beacon_engine.verbs.history import KEEP_TURNS
from beacon_saves.live_encounter import LiveEncounter

from ..lines.log import one_line, story
from ..widgets.roster import RosterView
from .dialogs import Confirm, Item, Prompt
from .pages import Browser

_SIDE_BY_SIDE = 140  # columns
_MOST_CHANGES = 8


class HistoryScreen(Browser[int]):
    """Its items are places in the list of steps, the latest first."""

    CSS_PATH = "../styles/history.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-stacked"), (_SIDE_BY_SIDE, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "amend, retract or go back", priority=True),
        Binding("down", "move(1)", "earlier", priority=True),
        Binding("shift+down", "scroll_step(2)", "scroll the step", key_display="shift+↓"),
        Binding("shift+up", "scroll_step(-2)", show=False),
        Binding("escape", "close", "back"),
    ]

    def __init__(self, live: LiveEncounter) -> None:
        if not live.history.steps:
            raise Refusal("Nothing has happened yet.")
        super().__init__("History")
        self.live, self.history = live, live.history
        self.roster = RosterView(self.history.table(), in_campaign=live.is_campaign)
        self._headlines = Headlines(self.history)

    def footer_keys(self) -> Iterator[ActiveBinding]:
        shown = {each.binding.key: each for each in super().footer_keys()}
        return (shown[key] for key in ("enter", "down", "shift+down", "escape") if key in shown)

    def on_mount(self) -> None:
        self._stop_listening = self.live.listen(lambda update: self._start_afresh())

    def on_unmount(self) -> None:
        self._stop_listening()

    def _start_afresh(self) -> None:
        """The steps have changed, so the places in the list no longer hold."""
        vars(self).pop("_texts", None)
        self.search_again()

    async def on_resize(self, event: events.Resize) -> None:
        self.list.show(self.list.items, self.row, self.list.highlighted)

    @cached_property
    def _texts(self) -> list[str]:
        return [unaccented(text_of_step(step)) for step in self.history.steps.stored]

    def find(self, query: str) -> Sequence[int]:
        places, words = range(len(self.history.steps) - 1, -1, -1), unaccented(query).split()
        if not words:
            return places
        return [place for place in places if all(word in self._texts[place] for word in words)]

    def row(self, item: int) -> Line:
        step, latest = self.history.steps[item], self.history.steps[-1]
        when = f"R{step.round}" if step.round else "prep"
        margin = f"{when:4} {step.number:>{len(str(latest.number))}} "
        width = self.app.size.width
        room = (
            (width // 2 if width >= _SIDE_BY_SIDE else width) - len(margin) - 6
        )  # the frame and scrollbar
        return line(dim(margin), one_line(self._headlines[item], room))

    def details(self) -> Widget:
        return Vertical(self.detail, self.roster, classes="then")

    def describe(self, item: int) -> Pane:
        step = self.history.steps[item]
        return Pane(f"Step {step.number}: {step.command.text}", story(step.events))

    def show_details(self, item: int | None) -> None:
        super().show_details(item)
        self.detail.scroll_home(animate=False, immediate=True)
        self.roster.visible = item is not None
        if item is not None:
            step = self.history.steps[item]
            concerned = next((fact.who for fact in step.facts_of(CombatantFact)), None)
            self.roster.heading = f"After step {step.number}"
            self.roster.show(self.history.table(self.history.before(item + 1)), aim=concerned)

    def action_scroll_step(self, lines: int) -> None:
        self.detail.scroll_relative(y=lines, animate=False, immediate=True)

    def choose(self, item: int) -> None:
        step = self.history.steps[item]
        amend = partial(self._ask_changes, step)
        retract = partial(self._confirm, f"retract {step.number}")
        rewind = partial(self._confirm, f"rewind {step.number}")
        items = [
            Item("Amend", amend, "change a roll, a target or any value", "a"),
            Item("Retract", retract, "drop it, and keep the later steps", "r"),
            Item("Go back", rewind, "drop every later step", "g"),
        ]
        self.app.push_screen(Confirm(f"Step {step.number}: {step.command.text}", items))

    def _ask_changes(self, step: Step) -> None:
        rolled = [f"{key.partition('@')[0]}={total}" for key, (_, total) in step.dice.items()]
        others = complete(f"amend {step.number} ", self.history.scope()).suggestions
        about: list[Line] = [
            [dim("Its dice came to: "), Span(" ".join(rolled) or "nothing")],
            [dim("It takes: "), Span(" ".join(suggestion.text for suggestion in others))],
        ]

        def confirm(typed: str) -> None:
            self._confirm(f"amend {step.number} {typed}")

        title = f"Amend `{step.command.text}`: type NAME=VALUE"
        self.app.push_screen(Prompt(title, confirm, about=about))

    def _confirm(self, command: str, keep_turns: bool = True) -> None:
        """If the change would move the turn, the turns are kept unless the GM says otherwise."""
        result, revision = self.history.propose(command), self.live.revision
        other_way = []
        with suppress(Refusal):  # a rewind has no later turns
            kept = self.history.propose(f"{command} {KEEP_TURNS}")
            if kept.differs != result.differs:
                label = "Let later turns move" if keep_turns else "Keep later turns as they were"
                switch = partial(self._confirm, command, not keep_turns)
                other_way = [Item(label, switch, "see what that does", "t")]
                result = kept if keep_turns else result

        def carry_out() -> None:
            self.live.commit(result, as_of=revision)
            self.action_close()

        items = [
            Item("Do it", carry_out, "one undo takes it back", "y"),
            *other_way,
            Item("Leave it", lambda: None, key="n"),
        ]
        about: list[Line] = [[Span(change)] for change in result.differs]
        if len(about) > _MOST_CHANGES:
            about[_MOST_CHANGES - 1 :] = [[dim(f"+{len(about) - _MOST_CHANGES + 1} more")]]
        self.app.push_screen(Confirm(f"{command}: what will differ now", items, about))
