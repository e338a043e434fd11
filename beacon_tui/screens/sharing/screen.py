"""The screen that the players scan: the link and its code, the seats, and who asks for one."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Trigger
from beacon_engine.model.text import counted
from beacon_engine.model.views import Span
from beacon_saves.settings import remember

from ...keyboard.keymap import Keymap
from ...lines.fitting import spread
from ...phones.sharing import Sharing
from ...widgets.header import FightHeader
from ...widgets.key_footer import KeyFooter
from ..base import Page
from ..dialogs import Confirm, Item
from ..offers import Offers
from .sheet import ShareSheet


class ShareScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "copy link"),
        Binding("t", "trust", "trust"),
        Binding("s", "stop", "stop"),
        Binding("r", "revoke", "revoke"),
        Binding("n", "renew", "new link"),
        Binding("m", "move", "move address"),
        Binding("escape", "close", "back"),
        Binding("q,enter", "close", show=False),
        Binding("down,j", "select(1)", show=False),
        Binding("up,k", "select(-1)", show=False),
    ]

    def __init__(
        self, sharing: Sharing, keymap: Keymap, stop: Callable[[], Awaitable[None]]
    ) -> None:
        super().__init__()
        self._sharing, self._room, self._keymap, self._stop = sharing, sharing.room, keymap, stop
        self._claims = Offers()
        self._header, self._sheet = FightHeader(), ShareSheet(sharing, keymap, self._claims)
        self._selected: str | None = None  # a digest, so that seats can come and go around it

    def compose(self) -> ComposeResult:
        yield self._header
        yield self._sheet  # it shows the app's message too, which must never cut into the code
        yield KeyFooter()

    def on_mount(self) -> None:
        self.app.message_changed.subscribe(self, lambda _: self.show(), immediate=True)
        self.show()

    def on_unmount(self) -> None:
        self.app.message_changed.unsubscribe(self)

    def on_screen_resume(self) -> None:
        self.show()

    async def on_resize(self, event: events.Resize) -> None:
        self.show()

    def show(self) -> None:
        room, digests = self._room, self._digests()
        self._claims.update((), [each for each in room.waiting if each.kind == "seat"])
        if self._selected not in digests:
            self._selected = next(iter(digests), None)
        self._sheet.selected = digests.index(self._selected) if self._selected else None
        self._sheet.redraw()
        title, count = Span("The players' phones", "strong"), counted(room.phones, "phone")
        self._header.show([spread([title], [Span(count, "accent")], self.app.size.width - 2)])

    def _digests(self) -> list[str]:
        return [seat.digest for seat in self._room.seats]

    # Keys

    def on_key(self, event: events.Key) -> None:
        """The fight's own keys for these, whatever the GM has made them."""
        name = self._keymap.name(event.character or "") or self._keymap.name(event.key)
        if name == "share":
            self.action_close()
        elif name in ("accept", "dismiss") and self._claims.head:
            event.prevent_default()
            event.stop()
            with self.app.guarded("a seat"), self._claims.answering() as claim:
                if claim and not isinstance(claim, Trigger):
                    (self._room.take if name == "accept" else self._room.drop)(claim)
                    self.show()

    def action_select(self, step: int) -> None:
        if digests := self._digests():
            self._selected = digests[((self._sheet.selected or 0) + step) % len(digests)]
            self.show()

    def action_revoke(self) -> None:
        seat = next((each for each in self._room.seats if each.digest == self._selected), None)
        if seat is None:
            raise Refusal("Nobody has a seat.")
        self._room.revoke(seat)
        self.app.tell(f"{seat.name}'s seat is free. That phone can still watch; n shuts it out.")

    def action_renew(self) -> None:
        def renew() -> None:
            self._room.renew()
            self._sharing.news = ""
            self.app.tell("The link is new, and the old one is dead.")

        about = [[Span("Every phone is shut out and every seat freed, until they scan again.")]]
        items = [Item("Keep this link", lambda: None, key="n"), Item("Make one", renew, key="y")]
        self.app.push_screen(Confirm("Make a new link?", items, about))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._sharing.link)
        self.app.tell("Copied the link, if your terminal allows it.")

    def action_trust(self) -> None:
        self._room.trust = self.app.settings.phones.trust = not self._room.trust
        self.show()
        remember(self._room.trust, "phones", "trust")

    async def action_move(self) -> None:
        await self._sharing.move()
        self.show()

    async def action_stop(self) -> None:
        try:
            await self._stop()
        finally:
            self.action_close()
