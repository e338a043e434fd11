"""A fight on the screen: its parts, and keeping them up with the encounter."""

import asyncio
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.events import Callback
from textual.reactive import Reactive
from textual.timer import Timer
from textual.widget import Widget

from beacon_engine.model.errors import Refusal
from beacon_engine.model.views import Line, Span, dim, line
from beacon_saves.live_encounter import Update

from ...widgets.board import Board
from ...widgets.cue_line import CueLine
from ...widgets.key_footer import KeyFooter
from ..base import CONTROLS_CSS, Page
from ..offers import Offers
from . import footer
from .cue import cue, moments
from .rating import LiveRating
from .session import Session

if TYPE_CHECKING:
    from .command_bar import CommandBar
    from .its_campaign import ItsCampaign
    from .its_phones import ItsPhones
    from .offer_line import OfferLine

_RATING_SECONDS = 0.1
_POLL_SECONDS = 0.04


class FightScreen(Page):
    """All that is shown. `CombatScreen` adds what the keys and the mouse do.

    The campaign's screen builds on both, by their public methods alone.
    """

    AUTO_FOCUS = ""
    BLANK = True  # its widgets cover it, so it need not be painted
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)  # the bar repaints itself

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.cue_line = session, CueLine()
        self.board = Board(
            session.history, session.keymap.key("add"), session.keymap.key("prepared")
        )
        self._bar: CommandBar | None = None
        self._offer_line: OfferLine | None = None
        self.css_path.remove(CONTROLS_CSS)
        self._rating = LiveRating(session.history)
        self._rating_timer: Timer | None = None
        self._campaign = self._find_campaign()
        self._phones: ItsPhones | None = None
        self.offers = Offers()
        self._moments: Line = ()
        self._hints: footer.Hints = []

    def act(self, name: str) -> None:
        """An action of the app, or a verb of the game."""
        raise NotImplementedError

    def act_guarded(self, name: str) -> None:
        with self.app.guarded(name):
            self.act(name)

    def _find_campaign(self) -> "ItsCampaign | None":
        if not self.session.has_a_campaign:
            return None  # and none of this is loaded
        from beacon_saves.campaigns.fight import CampaignFight

        from .its_campaign import ItsCampaign

        tie = self.session.live.tie
        return ItsCampaign(self, tie, self.show_all) if isinstance(tie, CampaignFight) else None

    def compose(self) -> ComposeResult:
        yield self.board
        yield self.cue_line
        yield KeyFooter()

    async def on_mount(self) -> None:
        session = self.session
        session.live.listen(self.show_change)
        self.app.message_changed.subscribe(self, lambda _: self._show_cue(), immediate=True)
        with self.app.guarded("opening the encounter"):
            troubles = [session.live.first_notice, *session.keymap.problems]
            self.app.tell(" ".join(troubles).strip(), "warn")
            if session.history.pending:  # the first frame shows the question
                await self._mount_bar()
            self.catch_up()
        if self._campaign:
            self._campaign.keep_looking()
        self.app.after_first_frame(self._finish_loading)

    async def _finish_loading(self) -> None:
        """What the keys need, and the first frame does not."""
        with self.app.guarded("opening the encounter"):
            self.app.tell(self.session.live.fault_in_showing, "warn")
        if self._bar is None:
            await self._mount_bar()
            self.catch_up()
        for name in (".menus", ".verb_keys", "beacon_saves.library.sound_homebrew", "cattrs"):
            import_module(name, __package__)
        await self._rejoin_the_phones()

    async def _mount_bar(self) -> None:
        from .command_bar import CommandBar

        self.app.stylesheet.read(CONTROLS_CSS)
        self.app.stylesheet.parse()
        bar = CommandBar(self.session, self.show_all, self.act, self.offers)
        await self.mount(bar, after=self._offer_line or self.cue_line)
        self._bar = bar

    async def take_up(self, session: Session, board: Board) -> None:
        """Show a file that was opened again. Every part holds its history, so each is made anew."""
        old = [part for part in (self.board, self._bar, self._offer_line) if part]
        self.session, self.board = session, board
        self._bar, self._offer_line, self._moments = None, None, ()
        session.live.listen(self.show_change)
        with self.app.batch_update():
            await self.remove_children(old)
            await self.mount(board, before=self.cue_line)
            await self._mount_bar()
            self.tell_of_the_file()
            self.catch_up()
        await self._rejoin_the_phones()

    def tell_of_the_file(self) -> None:
        self.app.tell(self.session.live.notice, "warn")

    @property
    def bar(self) -> "CommandBar":
        """It is there before any key or click arrives."""
        assert self._bar is not None
        return self._bar

    def on_unmount(self) -> None:
        self.app.message_changed.unsubscribe(self)
        self._rating.close()
        self.leave_the_phones()
        try:
            self.session.live.close()
        except Refusal as refusal:
            self.app.parting_words.append(str(refusal))
            self.app.tell(str(refusal), "bad")

    # The players' phones

    @property
    def phones(self) -> "ItsPhones":
        from .its_phones import ItsPhones

        if self._phones is None:
            self._phones = ItsPhones(self, self.session, self._phones_changed, self._is_typing)
        return self._phones

    async def _rejoin_the_phones(self) -> None:
        """If this table is being shared, or was when it was closed. If not, little is loaded."""
        if self.session.history.margin:  # it holds the table's id
            from beacon_saves.shares import stored_share

            with self.app.guarded("sharing with the phones"):
                live, sharing = self.session.live, self.app.sharing
                share = sharing.share if sharing and sharing.share.is_for(live) else None
                if share := share or stored_share(live):
                    self.app.tell(share.take_notice(), "warn")
                    if share.on:
                        await self.phones.rejoin(share)

    def leave_the_phones(self) -> None:
        if self._phones:
            self._phones.leave()
            self._phones = None

    def _is_typing(self) -> bool:
        return self._bar is None or self._bar.is_in_use

    def _phones_changed(self) -> None:
        """It leaves the command bar, the focus and the selection alone."""
        self._show_offers()
        self.show_status()

    # Showing

    def show_change(self, update: Update) -> None:
        with self.app.guarded("showing a step"):
            self._moments = moments(self.session, update.result)
            self.catch_up()
            self.board.log_view.show_latest()

    def catch_up(self) -> None:
        if self._bar:
            self._bar.fight_changed()
        self.restart_rating()
        self._show_offers()
        self.show_all()

    async def on_screen_resume(self) -> None:
        self.offers.come_into_sight()

    def _show_offers(self) -> None:
        history = self.session.history
        waiting = self._phones.waiting if self._phones else ()
        self.offers.update(history.encounter.offers, waiting, bool(history.pending))
        if self._offer_line is None and self.offers.head:
            from .offer_line import OfferLine

            self._offer_line = OfferLine(self.session, self.offers, self.act_guarded)
            self.mount(self._offer_line, after=self.cue_line)
        if self._offer_line:
            self._offer_line.show()

    def show_all(self) -> None:
        session, bar = self.session, self._bar
        aim = bar.typing.aim if bar and bar.typing else None
        if bar:
            self._show_bar(bar)
        self.board.show(session.selected, session.marked, aim, session.opened)
        self.show_status()
        self._show_cue()
        self._show_footer()
        self.post_message(Callback(_let_all_ask))

    def _show_bar(self, bar: "CommandBar") -> None:
        mode = bar.mode
        if mode and (mode.listing.items or (mode is bar.asking and bar.asking.choices)):
            self.board.show_list(bar.list, bar.card)
            bar.list.show_for(mode)
        else:
            self.board.show_list(None)
        bar.show()

    def show_status(self) -> None:
        self.board.show_status(self.status(), self._campaign.title if self._campaign else "")

    def status(self) -> Line:
        """For the header: the rating, the phones, the campaign, and whether all is saved."""
        saved = dim("saved") if self.session.saved else Span("NOT SAVED", "bad strong")
        home = self._campaign.words() if self._campaign else ()
        phones = self._phones.words() if self._phones else ()
        return line(self._rating.words(), phones, home, saved)

    def _show_cue(self) -> None:
        message, mode = self.app.message, self._bar.mode if self._bar else None
        said = [message] if message else []
        if mode:
            cramped = mode.listing.items and self.app.size.height < 28
            self.cue_line.show(said or mode.preview(), most=3 if cramped and not said else 5)
        elif not (message or self._moments):
            self.show_what_is_next()
        else:
            _, keys = cue(self.session)
            first = [each for each in (self._moments, message) if each]
            self.cue_line.show(first, () if message else keys)

    def show_what_is_next(self) -> None:
        """The cue, while there is no news."""
        hint, keys = cue(self.session)
        self.cue_line.show([hint] if hint else [], keys)

    def keys_at_rest(self) -> footer.Hints:
        """The footer's keys, while nothing is typed or asked."""
        return footer.at_rest(self.session)

    def _show_footer(self) -> None:
        if self._bar and self._bar.typing:
            hints = footer.TYPING
        elif self._bar and self._bar.asking:
            from ..open_question import keys_for

            hints = keys_for(self._bar.asking)
        else:
            hints = self.keys_at_rest()
        if hints != self._hints:
            self._hints = hints
            self.refresh_bindings()

    def footer_keys(self) -> Iterator[ActiveBinding]:
        for key, word in self._hints:
            yield ActiveBinding(self, binding_for(key, key, word), enabled=True)

    # In prep, the rating follows the roster.

    def restart_rating(self) -> None:
        self._rating.stop()
        if self._rating_timer:
            self._rating_timer.stop()
        self._rating_timer = None
        if self.app.settings.forecast and self._rating.is_wanted:
            self._rating_timer = self.set_timer(_RATING_SECONDS, self._poll_rating)
        elif self.session.history.encounter.fight.started:
            self._rating.close()

    def _poll_rating(self) -> None:
        with self.app.guarded("forecasting"):
            if self._rating_timer and self._rating.poll():
                self._rating_timer.stop()
                self._rating_timer = self.set_timer(_POLL_SECONDS, self._poll_rating)
            self.show_status()


async def _let_all_ask() -> None:
    """Each widget asks for its own repaint. Without this wait, the last need a second frame."""
    await asyncio.sleep(0)


@cache
def binding_for(key: str, action: str, word: str) -> Binding:
    """Under Textual's name for the key."""
    (binding,) = Binding.make_bindings([Binding("comma" if key == "," else key, action, word)])
    return binding
