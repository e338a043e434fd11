"""An open fight's or campaign's phones: what they follow, and what they bring to the GM."""

from collections.abc import Callable, Sequence

from textual.timer import Timer

from beacon_engine.history.history import Result
from beacon_engine.model.state import Encounter
from beacon_engine.model.steps import Command
from beacon_engine.model.text import counted
from beacon_engine.model.views import Line, Span, dim, line
from beacon_saves.live_encounter import Update
from beacon_saves.shares import Share, share_of

from ...phones.sharing import Sharing
from ...phones.waiting import Waiting
from ..base import Page
from ..sharing.screen import ShareScreen
from .session import Session
from .straight_in import KeyWatch

_RETRY_SECONDS, _NETWORK_SECONDS = 0.2, 3


def _pcs(encounter: Encounter[object]) -> dict[str, str]:
    return {key: who.name for key, who in encounter.combatants.items() if who.pc}


class ItsPhones:
    """It ties a screen to the app's sharing, and calls `show` when the phones have news."""

    def __init__(
        self,
        screen: Page,
        session: Session,
        show: Callable[[], None],
        is_typing: Callable[[], bool],
    ) -> None:
        self._screen, self._app, self._session = screen, screen.app, session
        self._show, self._is_typing = show, is_typing
        self._keys = KeyWatch(lambda words: self._app.tell(words, "warn"))
        self._is_veiled = self._is_answering = False
        self._known: Sequence[Waiting] = ()
        self._said: Line = ()
        self._timers: list[Timer] = []
        session.live.listen(self._fight_changed)

    @property
    def sharing(self) -> Sharing | None:
        """While the phones follow this screen."""
        sharing = self._app.sharing
        return sharing if sharing and sharing.follower is self else None

    @property
    def waiting(self) -> Sequence[Waiting]:
        return self.sharing.room.waiting if self.sharing else ()

    def words(self) -> Line:
        """For the header's right end."""
        if not (sharing := self.sharing):
            return ()
        if sharing.is_cut_off:
            return [Span("PHONES CUT OFF", "warn"), dim(" · ")]
        veiled = [dim(", "), Span("veiled", "warn")] if self._hides_a_fight else []
        return line(Span(counted(sharing.room.phones, "phone"), "accent"), veiled, dim(" · "))

    @property
    def _hides_a_fight(self) -> bool:
        return self._is_veiled and not self._session.live.is_campaign

    # Joining and leaving

    async def open(self) -> None:
        """Share it, lift the veil, and show the link."""
        live = self._session.live
        with self._app.guarded("sharing with the phones"):
            sharing = self.sharing or await self._serve(share_of(live))
            self._follow(sharing, veiled=live.is_campaign)
            await sharing.look_at_the_network(may_move=True)
            self._app.tell(sharing.share.take_notice(), "warn")
            self._app.push_screen(ShareScreen(sharing, self._session.keymap, self._stop))

    async def rejoin(self, share: Share) -> None:
        """Its table is being shared, or was when the app last had it open."""
        app, live, key = self._app, self._session.live, self._key
        sharing = app.sharing if app.sharing and app.sharing.share is share else None
        if sharing is None:
            sharing = await self._serve(share)
            if trouble := sharing.news or ("There is no network." if sharing.is_cut_off else ""):
                app.tell(f"Phones: {trouble} {key} shows the link.", "warn")
            else:
                app.tell(f"Sharing with the phones again. {key} shows the link.")
        is_prepared = self._session.has_a_campaign and not live.history.encounter.fight.started
        self._follow(sharing, veiled=live.is_campaign or is_prepared)
        if self._hides_a_fight:
            app.tell(f"The phones see only the party until you start this fight, or press {key}.")

    @property
    def _key(self) -> str:
        return self._session.keymap.key("share") or "`share` in the palette"

    async def _serve(self, share: Share) -> Sharing:
        """One table is served at a time."""
        app = self._app
        if other := app.sharing:
            app.sharing = None
            await other.close()
            app.tell("The other table's phones wait until you open it again.")
        sharing = Sharing(share, app.settings)
        sharing.room.gm_is_served = app.gate.idle.wait
        await sharing.start()
        app.sharing = sharing
        return sharing

    def _follow(self, sharing: Sharing, veiled: bool) -> None:
        room, live = sharing.room, self._session.live
        is_new, sharing.follower = sharing.follower is not self, self
        if is_new:
            room.on_change, room.on_word = self._room_changed, self._say
            room.do, room.may_go_straight_in = self._do, self._may_go_straight_in
            self._app.lets_through = self._keys.lets_through
            self._timers = [
                self._screen.set_interval(_RETRY_SECONDS, self._try_waiting),
                self._screen.set_interval(_NETWORK_SECONDS, self._look_aside),
            ]
            self._recognise(sharing)
        if is_new or veiled != self._is_veiled:
            self._is_veiled = veiled
            room.follow(live, veiled)
        self._show()

    def leave(self) -> None:
        """The phones stay connected, and keep their last view."""
        for timer in self._timers:
            timer.stop()
        if self._app.lets_through == self._keys.lets_through:
            self._app.lets_through = None
        if sharing := self.sharing:
            sharing.follower = None
            sharing.room.follow(None)

    async def _stop(self) -> None:
        if sharing := self.sharing:
            self.leave()
            self._app.sharing = None
            self._show()
            await sharing.stop()
            self._app.tell(f"Sharing has stopped. {self._key} starts it again, with the same link.")

    def _fight_changed(self, update: Update) -> None:
        if sharing := self.sharing:
            if _pcs(update.before) != _pcs(update.after):
                self._recognise(sharing)
            if self._is_veiled and update.after.fight.started:
                self._follow(sharing, veiled=False)

    def _recognise(self, sharing: Sharing) -> None:
        with self._app.guarded("keeping the seats"):
            sharing.share.recognise(self._session.live)

    def _look_aside(self) -> None:
        """Listing the adapters can be slow, and the screen's keys would wait for its timer."""
        self._app.run_worker(self._look_at_the_network(), "network")

    async def _look_at_the_network(self) -> None:
        if sharing := self.sharing:
            was_cut_off, is_shown = sharing.is_cut_off, isinstance(self._app.screen, ShareScreen)
            with self._app.guarded("looking at the network"):
                await sharing.look_at_the_network(may_move=is_shown)
            if sharing.is_cut_off and not was_cut_off and not is_shown:
                self._say(f"The phones' address has gone. If it stays so, press {self._key}.")
            self._room_changed()

    # What the phones bring

    def _room_changed(self) -> None:
        if not self.sharing:
            return
        with self._app.guarded("showing the phones"):
            known, self._known = self._known, list(self.waiting)
            new = [each for each in self._known if all(each is not old for old in known)]
            self._show()
            if isinstance(self._app.screen, ShareScreen):
                self._app.screen.show()
            elif new and not self._screen.is_active:
                self._say(f"Waiting for you on the offer line: {new[-1].words}.")

    def _say(self, words: str) -> None:
        """In place of the phones' last word, since many can come between two keys."""
        if self.sharing:
            if self._app.message is self._said:
                self._app.message = ()
            self._app.tell(words)
            self._said = self._app.message

    def answer(self, waiting: Waiting, takes: bool) -> None:
        if sharing := self.sharing:
            self._is_answering = True
            try:
                (sharing.room.take if takes else sharing.room.drop)(waiting)
            finally:
                self._is_answering = False
                self._room_changed()

    def _do(self, command: str | Command) -> Result:
        session = self._session
        if self._is_answering:
            return session.do(command)
        was_asked, selected = session.history.pending is not None, session.selected
        result = session.live.do(command)
        if was_asked or session.history.pending or session.selected != selected:
            self._keys.hold_off(was_asked)
        return result

    def _may_go_straight_in(self) -> bool:
        is_at_rest = self._app.gate.idle.is_set() and self._keys.is_quiet
        is_amid_something = self._is_typing() or bool(self._session.marked)
        return self._screen.is_active and is_at_rest and not is_amid_something

    def _try_waiting(self) -> None:
        if (sharing := self.sharing) and sharing.room.trust and sharing.room.waiting:
            with self._app.guarded("letting a request in"):
                sharing.room.try_waiting()
