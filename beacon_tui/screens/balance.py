"""Building a fight to a difficulty: pick a rating, and take one of three rosters."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import ProgressBar, Static

from beacon_engine.forecast.balancing.kinds import foe_names, kinds_present
from beacon_engine.forecast.balancing.proposals import Answer, Proposal, why_not
from beacon_engine.history.history import History
from beacon_engine.history.one_step import one_step
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import listing
from beacon_engine.model.views import Line, Pane, Span, dim, joined, line

from ..balancing import Balancer
from ..lines.proposals import odds_line, roster_line, verdict
from ..styles.tones import content
from ..widgets.box import Box
from .base import Page
from .dialogs import Item, Menu

_POLL_SECONDS = 0.05
_RATINGS = {
    "e": ("easy", "A PC seldom goes down."),
    "f": ("fair", "A PC may well go down, but the party wins."),
    "h": ("hard", "A PC is likely to go down, and may die."),
    "d": ("deadly", "The party often loses, or a PC often dies."),
    "x": ("hopeless", "A fight to run from."),
}


class BalanceScreen(Page):
    CSS_PATH = "../styles/balance.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "take(0)", "take a roster", key_display="1-3"),
        Binding("2", "take(1)", show=False),
        Binding("3", "take(2)", show=False),
        Binding("enter", "take(0)", show=False),
        *(Binding(key, f"aim('{rating}')", show=False) for key, (rating, _) in _RATINGS.items()),
        Binding("w", "draw_on", "draw on a creature"),
        Binding("j,down", "scroll(1)", show=False),
        Binding("k,up", "scroll(-1)", show=False),
        Binding("q", "close", show=False),
        Binding("escape", "cancel", "cancel"),
        Binding("escape", "close", "back"),
    ]

    def __init__(
        self, history: History[object], do: Callable[[Command], object], undo_key: str = ""
    ) -> None:
        if why := why_not(history, has_names=True):
            raise Refusal(why)
        super().__init__()
        self.history, self._do, self._undo_key = history, do, undo_key
        self.rating = ""
        self.draw_on: list[str] = []
        self.run: Balancer | None = None
        self.answer: Answer | None = None
        self._choices, self._body = Static(id="choices"), VerticalScroll(can_focus=False)
        self._bar = ProgressBar(1, show_eta=False)
        self._progress = HorizontalGroup(Static("Trying rosters"), self._bar, id="progress")

    def compose(self) -> ComposeResult:
        heading = [Span(self.history.encounter.title, "strong"), dim(" · build to a difficulty")]
        yield Static(content(heading), classes="bar")
        yield self._choices
        yield self._body
        yield self._progress
        yield from self.foot()

    async def on_mount(self) -> None:
        self._timer = self.set_interval(_POLL_SECONDS, self._poll, name="poll", pause=True)
        await self._show()

    def on_unmount(self) -> None:
        if self.run:
            self.run.cancel()

    # What it shows

    async def _show(self) -> None:
        self._choices.update(content(self._choice_line()))
        self._progress.display = self.run is not None
        async with self._body.batch():
            await self._body.remove_children()
            await self._body.mount_all(map(Box, self._panes()))
        self.refresh_bindings()

    def _choice_line(self) -> Line:
        def choice(key: str, rating: str) -> Line:
            word = Span(f"[{rating}]", "strong") if rating == self.rating else dim(rating)
            return line(Span(f"{key} ", "accent strong"), word)

        ratings = [choice(key, rating) for key, (rating, _) in _RATINGS.items()]
        source = listing(self.draw_on, "and", 3) or "the library"
        return joined([*ratings, line(Span("w ", "accent strong"), dim(f"from {source}"))])

    def _panes(self) -> Iterator[Pane]:
        if self.run:
            playing = (
                f"Playing other rosters against this party, to find three that are {self.rating}."
            )
            yield Pane("Searching", [[dim(playing)]])
        elif self.answer is None:
            rows = [
                line(Span(f"{key}  ", "accent strong"), f"{rating:10}", dim(means))
                for key, (rating, means) in _RATINGS.items()
            ]
            after = dim("You get three rosters to pick from. Nothing changes until you take one.")
            yield Pane("How hard should it be?", [*rows, (), [after]])
        elif not self.answer.proposals:
            yield Pane("No roster", [[Span(self.answer.why, "warn")]])
        for number, proposal in enumerate(self._proposals, 1):
            title = f"{number} · {verdict(proposal)}"
            yield Pane(title, [roster_line(proposal), odds_line(proposal)])

    @property
    def _proposals(self) -> list[Proposal]:
        return self.answer.proposals if self.answer else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "take":
            return parameters[0] in range(len(self._proposals))
        return action != "cancel" or self.run is not None

    def action_scroll(self, lines: int) -> None:
        self._body.scroll_relative(y=lines, animate=False, immediate=True)

    # The search

    async def action_aim(self, rating: str) -> None:
        self._stop()
        self.rating, self.answer = rating, None
        if why := rating and why_not(self.history, bool(self.draw_on)):
            self.answer = Answer([], why)
        elif rating:
            self.run = Balancer(self.history, rating, self.draw_on)
            self._bar.update(progress=0)
            self._timer.resume()
        await self._show()

    async def action_cancel(self) -> None:
        await self.action_aim("")

    def _stop(self) -> None:
        if self.run:
            self.run.cancel()
        self.run = None
        self._timer.pause()

    async def _poll(self) -> None:
        if run := self.run:
            with self.app.guarded("the search for a roster"):
                run.collect()
            self._bar.update(progress=run.progress)
            if run.done:
                self._stop()
                self.rating, self.answer = self.rating if run.answer else "", run.answer
                await self._show()

    def action_draw_on(self) -> None:
        here = [kind.name for kind in kinds_present(self.history) if kind.fields is not None]
        names = dict.fromkeys([*self.draw_on, *here, *foe_names(self.history)])
        items = [
            Item(
                name, partial(self._toggle, name), "chosen; this drops it" * (name in self.draw_on)
            )
            for name in names
        ]
        self.app.push_screen(Menu("Draw on, in place of the whole library", items))

    def _toggle(self, name: str) -> None:
        others = [each for each in self.draw_on if each != name]
        self.draw_on = others if name in self.draw_on else [*others, name]
        self.call_next(self.action_aim, self.rating)

    def action_take(self, place: int) -> None:
        with self.app.guarded("taking the roster"):
            self._do(one_step(self.history, self._proposals[place].commands))
            self.action_close()
            back = f" {self._undo_key} takes that back." if self._undo_key else ""
            self.app.tell(f"The foes are now built to be {self.rating}.{back}")
