"""The players' screen. It only reads, and follows the file as it changes."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from beacon_engine.history.history import History
from beacon_engine.model.views import dim, line
from beacon_engine.report.at_a_glance import moments
from beacon_engine.report.players import Players
from beacon_saves.follower import Follower

from ..lines.bars import fight_bar, moment
from ..lines.fitting import width_of
from ..lines.players import banner_lines, latest_lines, side_pane_lines, side_rows
from ..styles.tones import content, paragraphs
from ..widgets.fitted_pane import FittedPane
from .base import Page

_POLL_SECONDS = 0.05
_PARTY_SECONDS = 1  # between looks at a prepared fight's campaign
_SHORT = 24  # rows, below which there are no large letters
_TALL = 30  # rows, from which the name is at its largest
_SPACED = 44  # rows, from which the combatants are spaced out


class WatchScreen(Page):
    """It shows no notices, since the words of an error could give a secret away."""

    CSS_PATH = "../styles/watch.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape", "close", "close")]

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._follower = Follower(path)
        self._bar, self._banner = Static(id="bar"), Static(id="banner")
        self._moments, self._trouble = Static(id="moments"), Static(id="trouble")
        self._party, self._foes = FittedPane("party"), FittedPane("foes")
        self._latest = FittedPane("latest")

    @property
    def history(self) -> History[object]:
        return self._follower.live.history

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._banner, self._moments, self._trouble)
        with Vertical():
            yield self._party
            yield Horizontal(self._foes, self._latest)

    def on_mount(self) -> None:
        self._show()
        self.set_interval(_POLL_SECONDS, self._poll)
        self.set_interval(_PARTY_SECONDS, self._follow_the_party)

    async def on_resize(self, event: events.Resize) -> None:
        self._show()

    def _poll(self) -> None:
        with self.app.guarded("following the fight"):
            if self._follower.catch_up():
                trouble = self._follower.trouble
                self._trouble.update(f"! The file {trouble}. This is how the fight last stood.")
                self._trouble.display = bool(trouble)
                self._show()

    def _follow_the_party(self) -> None:
        if self._follower.catch_up_with_the_party():
            self._show()

    def _show(self) -> None:
        (width, height), steps = self.app.size, self.history.steps
        with self.app.guarded("showing the fight"):
            seen = Players(self.history.table(), steps)
            now, hint = moment(seen.table, steps), [dim("q closes")]
            self._bar.update(content(fight_bar(seen.public, seen.title, now, hint, width)))
            plain = self.app.settings.ascii or height < _SHORT
            banner = banner_lines(seen, width - 2, height >= _TALL, plain)
            centred = (line(" " * ((width - width_of(each)) // 2), each) for each in banner)
            self._banner.update(paragraphs(centred))
            self._moments.update(content(moments(seen)))
            party = side_rows(seen, "party", width - 4)
            spaced = height >= _SPACED
            gaps = len(party) + 1 if spaced else 0
            self._party.styles.height = max(1, sum(map(len, party)) + gaps) + 2
            self._party.show("Party", partial(side_pane_lines, seen, "party", spaced))
            self._foes.show("Foes", partial(side_pane_lines, seen, "foes", spaced))
            self._latest.show("Latest", partial(latest_lines, seen))
