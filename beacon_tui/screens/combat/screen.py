"""The combat screen: what each key does to the encounter."""

from textual.app import ComposeResult
from textual.binding import Binding

from beacon_saves.live_encounter import Update

from ...widgets.board import Board
from ..base import Page
from .session import Session


class CombatScreen(Page):
    AUTO_FOCUS = ""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.board = session, Board(session.history)
        for key, name in session.keymap.names.items():
            written = Binding("comma" if key == "," else key, f"act({name!r})", name, show=False)
            for binding in Binding.make_bindings([written]):
                self._bindings.key_to_bindings[binding.key] = [binding]

    def compose(self) -> ComposeResult:
        yield self.board
        yield from self.foot()

    def on_mount(self) -> None:
        self.session.live.listen(self._changed)
        self._show()

    def on_unmount(self) -> None:
        self.session.live.close()

    def _changed(self, update: Update) -> None:
        self._show()
        self.board.log_view.show_latest()

    def _show(self) -> None:
        self.board.show(self.session.selected, self.session.marked)

    def action_act(self, name: str) -> None:
        session = self.session
        if name == "advance":
            session.do("next" if session.history.encounter.fight.started else "start")
        elif name in ("up", "down") and (order := self.board.roster.order()):
            at = order.index(session.selected) if session.selected in order else -1
            session.selected = order[(at + (1 if name == "down" else -1)) % len(order)]
            self._show()
        elif name in ("earlier", "later"):
            self.board.log_view.move(1 if name == "later" else -1)
        elif name == "quit":
            self.action_close()
