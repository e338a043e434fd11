"""The campaign's screen. It is the combat screen, with the fights where the turns would be."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, cast

from textual import events
from textual.binding import Binding, BindingType
from textual.command import Provider
from textual.screen import Screen

from beacon_engine.model.errors import Refusal
from beacon_engine.model.views import Span, line
from beacon_saves import disk
from beacon_saves.campaigns.campaign import Campaign
from beacon_saves.campaigns.entries import DONE, Fight
from beacon_saves.live_encounter import Update
from beacon_saves.opening import open_live
from beacon_saves.settings import Settings, load_settings

from ...widgets.roster import RosterView
from ..combat import other_screens
from ..combat.palette import EveryAction
from ..combat.screen import CombatScreen
from ..combat.session import Session
from . import hints
from .board import CampaignBoard
from .fight_list import FightList
from .keys import CampaignKeymap

_RATING_SECONDS, _LOOKING_SECONDS = 0.1, 2
_ABOUT_A_MEMBER = ("edit", "create", "details", "keep", "mark", "notes", "new-counter", "new-tag")


class _CampaignActions(EveryAction):
    def _names(self) -> list[str]:
        keymap = cast(CampaignKeymap, self._combat.session.keymap)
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

    @property
    def fights(self) -> FightList:
        return self.board.fights

    async def on_mount(self) -> None:
        self._check_writable()
        self.set_interval(_LOOKING_SECONDS, self.look_again)

    def on_unmount(self) -> None:
        self._stop_rating()

    def _check_writable(self) -> None:
        path, self._is_read_only = self.session.live.path, False
        try:
            with disk.refusing(path.name):
                disk.check_writable(path)
        except Refusal:
            self._is_read_only = True
            said = "so the party cannot be changed, and no fight can be carried home."
            self.app.tell(f"{path.name} is read-only, {said}", "warn")

    # Showing

    def _changed(self, update: Update) -> None:
        self._stop_rating()
        self.fights.ratings = None
        self.fights.read_again()
        super()._changed(update)

    def look_again(self) -> None:
        """Take in what the fights' files have to say, unless another screen is at work."""
        if self.is_active and not self._away_at:
            with self.app.guarded("looking at the fights"):
                self.app.tell(self.campaign.catch_up())
                if self.fights.read_again():
                    self._catch_up()

    def _show_status(self) -> None:
        if self._is_read_only:
            self.board.show_status(line(Span("READ-ONLY", "warn strong")))
        else:
            super()._show_status()

    def _show_cue(self) -> None:
        if self.app.message or self._moments or (self._bar and self._bar.mode):
            super()._show_cue()
        else:
            cue = hints.cue(self.fights, self._has_party, self.keymap)
            self.cue_line.show([cue] if cue else [])

    def _show_footer(self) -> None:
        if self._bar and self._bar.mode:
            super()._show_footer()
        elif (keys := hints.footer(self.fights, self._has_party, self.keymap)) != self._hints:
            self._hints = keys
            self.refresh_bindings()

    @property
    def _has_party(self) -> bool:
        return bool(self.session.history.encounter.combatants)

    def _not_saved(self) -> None:
        """No copy is offered, since the fights would not know which of the two is theirs."""
        self._show_status()

    # The ratings follow the party, and the rows in sight.

    def _restart_rating(self) -> None:
        if self._rating_timer:
            self._rating_timer.stop()
        if self.app.settings.forecast:
            self._rating_timer = self.set_timer(_RATING_SECONDS, self._poll_rating)

    def _poll_rating(self) -> None:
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
                self._restart_rating()
            self.board.show_ratings()

    def _stop_rating(self) -> None:
        if self.fights.ratings:
            self.fights.ratings.stop()

    async def on_resize(self, event: events.Resize) -> None:
        self._restart_rating()

    # Going to a fight, and coming back

    def _open(self, fight: Fight) -> None:
        if fight.is_missing:
            raise Refusal(f"{fight.title} cannot be found. It was at {fight.path}.")
        self._stop_rating()
        self._away_at = fight
        try:
            self.session.live.close()
            self.app.push_screen(CombatScreen(Session(fight.path, self.app.settings)))
        except BaseException:
            self.call_later(self._come_back)
            raise

    async def on_screen_resume(self) -> None:
        if self.is_active and self._away_at:
            await self._come_back()
        elif self.is_active:
            self._restart_rating()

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
            await self._start_again(session, fight)

    async def _start_again(self, session: Session, fight: Fight) -> None:
        """Every part holds the history that it shows, so each is made anew."""
        old = [part for part in (self.board, self._bar, self._offer_line) if part]
        self.session, self._bar, self._offer_line, self._moments = session, None, None, ()
        session.on_done, session.on_not_saved = self._done, self._not_saved
        session.live.listen(self._changed)
        self.board = CampaignBoard(self.campaign, self.keymap)
        self.fights.select(fight.id)
        with self.app.batch_update():
            await self.remove_children(old)
            await self.mount(self.board, before=self.cue_line)
            await self._mount_bar()
            self.app.tell(session.live.notice, "warn")
            self._check_writable()
            self._catch_up()

    # Keys

    def act(self, name: str) -> None:
        screens: dict[str, Callable[[], Screen[None]]] = {
            "add": self._add_menu,
            "create": partial(other_screens.create, self.session, "", ["pc"]),
            "new-fight": self._title_prompt,
            "bring-in": self._bring_in_menu,
            "forecast": self._forecast,
            "help": self._help,
        }
        actions: dict[str, Callable[[], None]] = {
            "resume": self._resume,
            "menu": self._enter,
            "sooner": partial(self._reorder, -1),
            "postpone": partial(self._reorder, 1),
            "drop": self._drop,
            "pane": lambda: self._point(not self.fights.has_cursor),
            "quit": self.action_close,
        }
        if name in screens:
            self.app.push_screen(screens[name]())
        elif name in actions:
            actions[name]()
        else:
            verb = self.session.history.game.verbs.get(name)
            if name in _ABOUT_A_MEMBER or (verb and verb.run):
                self._point(False)  # so that the GM sees whom it is for
            super().act(name)

    def _point(self, at_the_fights: bool) -> None:
        self.fights.has_cursor = bool(self.fights.fights) and (at_the_fights or not self._has_party)
        self._restart_rating()
        self._show()

    def _move(self, step: int) -> None:
        """One step goes on from either list to the other. A jump stays in its own."""
        fights, party, chosen = self.fights, self.board.roster.order(), self.session.selected
        if abs(step) > 1:
            if fights.has_cursor:
                fights.go_to(fights.place + step)
            else:
                self.session.move(step, party)
            self._point(fights.has_cursor)
        elif count := len(party) + len(fights.fights):
            in_party = party.index(chosen) if chosen in party else 0
            at = ((len(party) + fights.place if fights.has_cursor else in_party) + step) % count
            if at < len(party):
                self.session.selected = party[at]
            else:
                fights.go_to(at - len(party))
            self._point(at >= len(party))

    def _use_move(self, number: int) -> None:
        self.app.tell(
            f"{number} does nothing here. {self.keymap.key('help')} lists the keys.", "dim"
        )

    def _selected(self) -> Fight:
        fight = self.fights.selected
        if fight is None:
            raise Refusal(f"There are no fights yet. {self.keymap.key('new-fight')} makes one.")
        if not self.fights.has_cursor:
            raise Refusal(f"Select a fight first. {self.keymap.key('pane')} goes to them.")
        return fight

    def _resume(self) -> None:
        self.look_again()
        if self.fights.current is None:
            raise Refusal(f"No fight is waiting. {self.keymap.key('new-fight')} makes one.")
        self._open(self.fights.current)

    def _enter(self) -> None:
        from .menus import member_menu

        if self.fights.has_cursor:
            self._open(self._selected())
        else:
            self.app.push_screen(member_menu(self.session, self.keymap, self.act))

    def _reorder(self, by: int) -> None:
        self.campaign.move(self._selected(), by)
        self._list_again()

    def _list_again(self, select: Path | None = None) -> None:
        self.fights.read_again()
        for fight in self.fights.fights if select else ():
            if select and fight.path == select.resolve():
                self.fights.select(fight.id)
        self._point(True)

    def _drop(self) -> None:
        from beacon_saves.campaigns.leaving import leave

        from .menus import drop_question

        def drop(fight: Fight) -> None:
            leave(self.campaign, fight)
            self.app.tell(f"{fight.title} is dropped from {self.campaign.title}.")
            self._list_again()

        if self.fights.has_cursor:
            self.app.push_screen(drop_question(self._selected(), partial(drop, self._selected())))
        else:
            self.session.do("remove", [who.id for who in self.session.need_targets()])
            self.app.tell(f"{self.keymap.key('undo')} takes that back.", "dim")

    # Other screens

    def _add_menu(self) -> Screen[None]:
        from .menus import add_menu

        self._point(False)
        return add_menu(self.session, self.act)

    def _title_prompt(self) -> Screen[None]:
        from beacon_saves.campaigns.making import new_fight

        from ..dialogs import Prompt

        def create(title: str) -> None:
            self._list_again(new_fight(self.session.live, title, self.app.settings))
            self._open(self._selected())

        return Prompt("Title of the fight", create, f"Fight {len(self.fights.fights) + 1}")

    def _bring_in_menu(self) -> Screen[None]:
        from beacon_saves.campaigns.making import join

        from .menus import bring_in_menu

        def bring_in(path: Path) -> None:
            self.app.tell(join(path, self.session.live))
            self._list_again(path)

        return bring_in_menu(self.campaign, bring_in)

    def _forecast(self) -> Screen[None]:
        from ..forecast import ForecastScreen

        if (fight := self._selected()).status == DONE:
            raise Refusal(f"{fight.title} is over.")
        return ForecastScreen(open_live(fight.path).history)

    def _help(self) -> Screen[None]:
        from .help import CampaignHelpScreen

        return CampaignHelpScreen(self.session.history.game, self.keymap)

    # The mouse

    def on_roster_view_clicked(self, event: RosterView.Clicked) -> None:
        if self.fights.has_cursor and not self.bar.typing:
            event.prevent_default()
            self.session.selected = event.id
            self._point(False)

    def on_fight_list_pointed(self, event: FightList.Pointed) -> None:
        if self.fights.fights and not self.bar.mode:
            with self.app.guarded("a click"):
                again = self.fights.has_cursor and event.place == self.fights.place
                self.fights.go_to(event.place)
                self._point(True)
                if again and event.is_click:
                    self._enter()
