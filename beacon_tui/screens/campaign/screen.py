"""The campaign's screen. It is the combat screen, with the fights where the turns would be."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, cast

from textual import events
from textual.binding import Binding, BindingType
from textual.command import Provider
from textual.timer import Timer

from beacon_engine.model.errors import Refusal
from beacon_engine.model.views import Line, Span
from beacon_saves import disk
from beacon_saves.campaigns.campaign import Campaign
from beacon_saves.campaigns.entries import Fight
from beacon_saves.live_encounter import Update
from beacon_saves.settings import Settings, load_settings

from ...widgets.roster import RosterView
from ..combat.footer import Hints
from ..combat.palette import EveryAction
from ..combat.screen import CombatScreen
from ..combat.session import Session
from . import hints
from .board import CampaignBoard
from .fight_list import FightList
from .keys import CampaignKeymap

_RATING_SECONDS, _LOOKING_SECONDS = 0.1, 2
_ABOUT_A_MEMBER = ("create", "details", "keep", "mark", "notes", "new-counter", "new-tag")


class _CampaignActions(EveryAction):
    def names(self) -> list[str]:
        keymap = cast(CampaignKeymap, self.combat.session.keymap)
        return [name for name in keymap.everything if name != "palette"]


def _campaign_of(session: Session) -> Campaign:
    if not isinstance(session.live.tie, Campaign):
        session.live.close()
        raise Refusal(f"{session.live.path.name} is not a campaign.")
    return session.live.tie


class CampaignScreen(CombatScreen):
    """While one of its fights is open, it lets go of its file, so that the fight can come home."""

    COMMANDS: ClassVar[set[type[Provider] | Callable[[], type[Provider]]]] = {_CampaignActions}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("shift+up", "act('sooner')"),
        Binding("shift+down", "act('postpone')"),
    ]
    board: CampaignBoard

    def __init__(self, path: Path, settings: Settings | None = None) -> None:
        settings = settings or load_settings()
        session = Session(path, settings)
        self.campaign = _campaign_of(session)
        session.keymap = self.keymap = CampaignKeymap(session.history.game, settings)
        super().__init__(session)
        self.board = CampaignBoard(self.campaign, self.keymap)
        self._away_at: Fight | None = None
        self._is_read_only = False
        self._next_poll: Timer | None = None

    @property
    def fights(self) -> FightList:
        return self.board.fights

    async def on_mount(self) -> None:
        self._check_writable()
        self.set_interval(_LOOKING_SECONDS, self.look_again)

    def on_unmount(self) -> None:
        self._stop_rating()

    def _check_writable(self) -> None:
        path, was, self._is_read_only = self.session.live.path, self._is_read_only, False
        try:
            disk.check_writable(path)
        except FileNotFoundError:
            pass  # the next change says what has become of it
        except OSError:
            self._is_read_only = True
        if self._is_read_only and not was:
            said = "so the party cannot be changed, and no fight can be carried home."
            self.app.tell(f"{path.name} is read-only, {said}", "warn")

    # Showing

    def show_change(self, update: Update) -> None:
        self._stop_rating()
        self.fights.ratings = None
        self.fights.read_again()
        super().show_change(update)

    def look_again(self) -> None:
        """Take in what the fights' files have to say, unless another screen is at work."""
        if self.is_active and not self._away_at:
            with self.app.guarded("looking at the fights"):
                self._check_writable()
                self.app.tell(self.campaign.catch_up())
                self.show_status()
                if self.fights.read_again():
                    self.catch_up()

    def status(self) -> Line:
        return [Span("READ-ONLY", "warn strong")] if self._is_read_only else super().status()

    def show_what_is_next(self) -> None:
        cue = hints.cue(self.fights, self._has_party, self.keymap)
        self.cue_line.show([cue] if cue else [])

    def keys_at_rest(self) -> Hints:
        return hints.footer(self.fights, self._has_party, self.keymap)

    @property
    def _has_party(self) -> bool:
        return bool(self.session.history.encounter.combatants)

    def say_not_saved(self) -> None:
        """No copy is offered, since the fights would not know which of the two is theirs."""
        self.show_status()

    # The ratings follow the party, and the rows in sight.

    def restart_rating(self) -> None:
        if self._next_poll:
            self._next_poll.stop()
        if self.app.settings.forecast:
            self._next_poll = self.set_timer(_RATING_SECONDS, self._poll_ratings)

    def _poll_ratings(self) -> None:
        wanted = self.fights.to_be_rated
        if self._away_at or not (wanted or self.fights.ratings):
            return
        if self.app.screen is not self and not self.app.screen.is_modal:
            self._stop_rating()  # until they can be seen again
            return
        with self.app.guarded("rating the fights"):
            from ...fight_ratings import FightRatings  # slow to import

            self.fights.ratings = self.fights.ratings or FightRatings()
            if self.fights.ratings.poll(wanted):
                self.restart_rating()
            self.board.show_ratings()

    def _stop_rating(self) -> None:
        if self.fights.ratings:
            self.fights.ratings.stop()

    async def on_resize(self, event: events.Resize) -> None:
        self.restart_rating()

    # Going to a fight, and coming back

    def open_fight(self, fight: Fight) -> None:
        if fight.is_missing:
            raise Refusal(f"{fight.title} cannot be found. It was at {fight.path}.")
        self._stop_rating()
        self._away_at = fight
        try:
            self.leave_the_phones()
            self.session.live.close()
            self.app.push_screen(CombatScreen(Session(fight.path, self.app.settings)))
        except BaseException:
            self.call_later(self._come_back)
            raise

    async def on_screen_resume(self) -> None:
        if self.is_active and self._away_at:
            await self._come_back()
        elif self.is_active:
            self.restart_rating()

    async def _come_back(self) -> None:
        fight, last, self._away_at = self._away_at, self.session, None
        if fight is None:
            return
        with self.app.guarded("opening the campaign"):
            try:
                session = Session(last.live.path, self.app.settings)
                self.campaign = _campaign_of(session)
            except Refusal as refusal:
                self._away_at = fight
                if len(self.app.screen_stack) == 1:
                    self.app.parting_words.append(str(refusal))
                self.call_later(self.action_close)
                raise
            session.keymap, session.typed = self.keymap, last.typed
            board = CampaignBoard(self.campaign, self.keymap)
            board.fights.select(fight.id)
            await self.take_up(session, board)

    def tell_of_the_file(self) -> None:
        super().tell_of_the_file()
        self._check_writable()

    # Keys

    def act(self, name: str) -> None:
        from . import actions  # with the dialogs, they would slow the start

        verb = self.session.history.game.verbs.get(name)
        if name in _ABOUT_A_MEMBER or (verb and verb.run):
            self.point(False)  # so that the GM sees whom it is for
        if name in actions.BY_NAME:
            actions.BY_NAME[name](self)
        else:
            self.act_as_in_a_fight(name)

    def act_as_in_a_fight(self, name: str) -> None:
        super().act(name)

    def point(self, at_the_fights: bool) -> None:
        """Put the cursor in one list or the other."""
        self.fights.has_cursor = bool(self.fights.fights) and (at_the_fights or not self._has_party)
        self.restart_rating()
        self.show_all()

    def move_cursor(self, step: int) -> None:
        """One step goes on from either list to the other. A jump stays in its own."""
        fights, party, chosen = self.fights, self.board.roster.order(), self.session.selected
        if abs(step) > 1:
            if fights.has_cursor:
                fights.go_to(fights.place + step)
            else:
                self.session.move(step, party)
            self.point(fights.has_cursor)
        elif count := len(party) + len(fights.fights):
            in_party = party.index(chosen) if chosen in party else 0
            at = ((len(party) + fights.place if fights.has_cursor else in_party) + step) % count
            if at < len(party):
                self.session.selected = party[at]
            else:
                fights.go_to(at - len(party))
            self.point(at >= len(party))

    def use_numbered_move(self, number: int) -> None:
        self.app.tell(
            f"{number} does nothing here. {self.keymap.key('help')} lists the keys.", "dim"
        )

    # The mouse

    def on_roster_view_clicked(self, event: RosterView.Clicked) -> None:
        if self.fights.has_cursor and not self.bar.typing:
            event.prevent_default()
            self.session.selected = event.id
            self.point(False)

    def on_fight_list_pointed(self, event: FightList.Pointed) -> None:
        if self.fights.fights and not self.bar.mode:
            with self.app.guarded("a click"):
                again = self.fights.has_cursor and event.place == self.fights.place
                self.fights.go_to(event.place)
                self.point(True)
                if again and event.is_click:
                    self.act("menu")
