"""The aftermath: the party as it stands, and the keys that mend it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType

from beacon_engine.history.history import Result
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import listing
from beacon_engine.model.views import Line, dim
from beacon_engine.report.downtime import Treatment

from ...lines.fitting import click_at
from ...widgets.fitted_pane import FittedPane
from ..base import Page
from ..dialogs import Item, Menu, Prompt
from ..open_question import keys_for
from ..pages import Reader
from .answering import Answering
from .downtime import Session, downtime_for
from .scores import ScoresScreen
from .sheet import HELP, Sheet

_LOOK_AGAIN_SECONDS = 2
_DIGITS = 9


def _by_whom(choices: Sequence[Treatment]) -> dict[str, list[Treatment]]:
    groups: dict[str, list[Treatment]] = {}
    for each in choices:
        groups.setdefault(listing(each.names, "and"), []).append(each)
    return groups


class AftermathScreen(Page):
    """For a finished fight's session, or a campaign's."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = "AftermathScreen > FittedPane { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j,tab", "move(1)", "who", key_display="↑↓"),
        Binding("up,k,shift+tab", "move(-1)", show=False),
        Binding("enter", "menu", "choose"),
        Binding("u", "undo", "undo"),
        Binding("U", "redo", show=False),
        Binding("Q", "campaign", "campaign"),
        Binding("M", "scores", "scores"),
        Binding("L", "recap", "recap"),
        Binding("question_mark,f1", "help", "help", key_display="?"),
        Binding("colon", "command", "command", key_display=":"),
        Binding("Z", "homebrew", show=False),
        Binding("q", "close", show=False),
        Binding("escape", "close", "back"),
    ]

    def __init__(self, session: Session, to_campaign: Callable[[], None] | None = None) -> None:
        super().__init__()
        self._to_campaign = to_campaign
        self.downtime = downtime_for(session)
        self.downtime.look_again()
        self.sheet, self._session = Sheet(self.downtime), session
        self._pane = FittedPane("aftermath")

    def compose(self) -> ComposeResult:
        yield self._pane
        yield from self.foot()

    def on_mount(self) -> None:
        self._show()
        self.set_interval(_LOOK_AGAIN_SECONDS, self._look_again)

    def on_screen_resume(self) -> None:
        self._look_again()

    def _look_again(self) -> None:
        if self.is_active:
            with self.app.guarded("reading the campaign"):
                self.app.tell(self.downtime.look_again())
                self._show()

    def _show(self) -> None:
        sheet, history = self.sheet, self.downtime.history
        if not history.pending:
            sheet.answering = None
        elif not sheet.answering or sheet.answering.pending != history.pending:
            sheet.answering = Answering(history, history.pending)
        if not history.shown.find(sheet.selected):
            sheet.selected = None
        self._pane.show(sheet.title, sheet.lines)
        self.refresh_bindings()

    def footer_keys(self) -> Iterator[ActiveBinding]:
        if answering := self.sheet.answering:
            hints = keys_for(answering.asked)
            return (ActiveBinding(self, Binding(key, key, word), True) for key, word in hints)
        first_of_each = {each.binding.action: each for each in reversed([*super().footer_keys()])}
        return (
            each for each in super().footer_keys() if first_of_each[each.binding.action] == each
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "campaign":
            return self._to_campaign is not None
        return action != "scores" or not self._session.live.is_campaign

    # Commands

    def _play(self, change: Callable[[], Result]) -> None:
        try:
            result = change()
            if not self.app.message:  # the session may have told of it already
                self.app.tell(result.summary)
        finally:
            self._show()
        if self._session.live.history.encounter.fight.started:
            self.action_close()

    def _do(self, line: str) -> None:
        if line:
            implied = [who.id for who in self.sheet.meant]
            self._play(lambda: self.downtime.do(line, implied))

    def _treat(self, treatment: Treatment) -> None:
        remedy = treatment.remedy
        if not remedy.asks:
            self._do(treatment.command)
            return
        title = f"{remedy.label} {listing(treatment.names, 'and')} {remedy.which}".strip()
        about: list[Line] = [[dim(remedy.asks)]]

        def done(typed: str) -> None:
            if typed:
                self._do(treatment.given(typed))

        self.app.push_screen(Prompt(title, done, remedy.suggests, about))

    def _choose(self, choices: Sequence[Treatment], title: str = "", named: bool = True) -> None:
        """Labels leave out what the title says."""
        items = []
        for each in choices:
            remedy, names = each.remedy, listing(each.names, "and", most=3)
            what = f"{'' if title else remedy.label} {remedy.which}".strip()
            label = (
                f"{names}: {what}"
                if what and named and len(self.sheet.meant) > 1
                else what or names
            )
            items.append(Item(label, partial(self._treat, each), remedy.help))
        self.app.push_screen(Menu(title or self.sheet.for_whom, items))

    def _use(self, choices: Sequence[Treatment]) -> None:
        """If there are more choices than digits, it asks for whom first."""
        label, groups = choices[0].remedy.label, _by_whom(choices)
        if len(choices) == 1:
            self._treat(choices[0])
        elif len(groups) == 1:
            self._choose(choices, f"{label} · {next(iter(groups))}", named=False)
        elif len(choices) > _DIGITS and len(choices) > len(groups):
            items = [Item(whom, partial(self._use, some)) for whom, some in groups.items()]
            self.app.push_screen(Menu(f"{label} · for whom?", items))
        else:
            self._choose(choices, label)

    # Keys

    def on_key(self, event: events.Key) -> None:
        character = event.character or "" if event.is_printable else ""
        with self.app.guarded("a key"):
            if answering := self.sheet.answering:
                event.stop()
                event.prevent_default()
                self._answer(answering, event.key, character)
            elif choices := self.sheet.by_key().get(character):
                event.stop()
                self._use(choices)
            elif character.isalpha() and event.key not in self._bindings.key_to_bindings:
                self.app.tell(f"{character} does nothing for {self.sheet.whom} now.", "dim")

    def _answer(self, answering: Answering, key: str, character: str) -> None:
        if key == "escape":
            try:
                self._do("cancel")
            except Refusal:
                self.action_close()  # the question stays in the file, and the GM is not trapped
                raise
        elif command := answering.press(key, character):
            self._do(command)
        else:
            self._show()

    def action_move(self, step: int) -> None:
        order = self.sheet.order()
        self.sheet.selected = order[(order.index(self.sheet.selected) + step) % len(order)]
        self._show()

    def action_menu(self) -> None:
        if choices := [each for some in self.sheet.by_key().values() for each in some]:
            self._choose(choices)

    def action_undo(self) -> None:
        self._play(self.downtime.undo)

    def action_redo(self) -> None:
        self._do("redo")

    def action_command(self) -> None:
        about: list[Line] = [[dim(f"Any command. One that names nobody is for {self.sheet.whom}.")]]
        self.app.push_screen(Prompt("Command", self._do, about=about))

    def action_campaign(self) -> None:
        if self._to_campaign:
            self.action_close()
            self._to_campaign()

    def action_scores(self) -> None:
        self.app.push_screen(ScoresScreen(self._session.live.history))

    def action_recap(self) -> None:
        from ..recap import RecapScreen

        self.app.push_screen(RecapScreen(self._session.live))

    def action_homebrew(self) -> None:
        """The library's alone, since a rule given in a finished fight would not go home."""
        from ..homebrew import HomebrewScreen

        self.app.push_screen(HomebrewScreen(self.downtime.history.game))

    def action_help(self) -> None:
        self.app.push_screen(Reader("The aftermath", HELP))

    def on_click(self, event: events.Click) -> None:
        cell = event.screen_offset - self._pane.content_region.offset
        click = click_at(self._pane.lines, *cell)
        if click.startswith("@"):
            self.sheet.selected = click[1:] or None
            self._show()
        elif click:
            self.app.simulate_key(click)
