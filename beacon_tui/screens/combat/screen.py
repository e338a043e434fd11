"""The combat screen: what each key does to the encounter."""

import asyncio
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.command import Provider
from textual.reactive import Reactive
from textual.timer import Timer
from textual.widget import Widget

from beacon_engine.history.history import Result
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import FightEnded
from beacon_engine.model.records import Played
from beacon_engine.model.views import Line, Span, dim, line
from beacon_saves.live_encounter import Update

from ...keyboard.keymap import ACTIONS, PREPARING
from ...widgets.board import Board
from ...widgets.cue_line import CueLine
from ...widgets.key_footer import KeyFooter
from ...widgets.roster import RosterView
from ..base import CONTROLS_CSS, Page
from . import footer, other_screens
from .cue import cue, moments
from .palette import EveryAction
from .rating import LiveRating
from .session import Session

if TYPE_CHECKING:
    from .command_bar import CommandBar
    from .its_campaign import ItsCampaign
    from .offer_line import OfferLine

_RATING_SECONDS = 0.1
_POLL_SECONDS = 0.04


class CombatScreen(Page):
    AUTO_FOCUS = ""
    BLANK = True  # its widgets cover it, so it need not be painted
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)  # the bar repaints itself
    COMMANDS: ClassVar[set[type[Provider] | Callable[[], type[Provider]]]] = {EveryAction}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "unmark"),
        Binding("pageup", "jump(-10)"),
        Binding("pagedown", "jump(10)"),
        Binding("home", f"jump({-limits.COMBATANTS})"),
        Binding("end", f"jump({limits.COMBATANTS})"),
        Binding("ctrl+p", "jump(0)"),  # hides the app's palette key, if the GM has moved it
    ]

    def __init__(
        self, session: Session, campaign_screen: Callable[[Path], Page] | None = None
    ) -> None:
        """`campaign_screen` is not needed by a fight that opens over its campaign's screen."""
        super().__init__()
        self._campaign_screen = campaign_screen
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
        self._moments: Line = ()
        self._hints: footer.Hints = []
        session.on_done, session.on_not_saved = self._done, self._not_saved
        for key, name in session.keymap.names.items():
            binding = _binding(key, f"act({name!r})", name)
            self._bindings.key_to_bindings[binding.key] = [binding]

    def _find_campaign(self) -> "ItsCampaign | None":
        if not self.session.has_a_campaign:
            return None  # and none of this is loaded
        from beacon_saves.campaigns.fight import CampaignFight

        from .its_campaign import ItsCampaign

        tie = self.session.live.tie
        return ItsCampaign(self, tie, self._show) if isinstance(tie, CampaignFight) else None

    def compose(self) -> ComposeResult:
        yield self.board
        yield self.cue_line
        yield KeyFooter()

    async def on_mount(self) -> None:
        session = self.session
        session.live.listen(self._changed)
        self.app.message_changed.subscribe(self, lambda _: self._show_cue(), immediate=True)
        with self.app.guarded("opening the encounter"):
            self.app.tell(" ".join([session.live.notice, *session.keymap.problems]).strip(), "warn")
            if session.history.pending:  # the first frame shows the question
                await self._mount_bar()
            self._catch_up()
        if self._campaign:
            self._campaign.keep_looking()
        self.app.after_first_frame(self._finish_loading)

    async def _finish_loading(self) -> None:
        """What the keys need, and the first frame does not."""
        if self._bar is None:
            await self._mount_bar()
            self._catch_up()
        for name in (".menus", ".verb_keys", "beacon_saves.library.sound_homebrew", "hashlib"):
            import_module(name, __package__)

    async def _mount_bar(self) -> None:
        from .command_bar import CommandBar

        self.app.stylesheet.read(CONTROLS_CSS)
        self.app.stylesheet.parse()
        bar = CommandBar(self.session, self._show, self.act)
        await self.mount(bar, after=self._offer_line or self.cue_line)
        self._bar = bar

    @property
    def bar(self) -> "CommandBar":
        """It is there before any key or click arrives."""
        assert self._bar is not None
        return self._bar

    def on_unmount(self) -> None:
        self.app.message_changed.unsubscribe(self)
        self._rating.close()
        try:
            self.session.live.close()
        except Refusal as refusal:
            self.app.parting_words.append(str(refusal))
            self.app.tell(str(refusal), "bad")

    # Showing

    def _changed(self, update: Update) -> None:
        with self.app.guarded("showing a step"):
            self._moments = moments(self.session, update.result)
            self._catch_up()
            self.board.log_view.show_latest()

    def _catch_up(self) -> None:
        if self._bar:
            self._bar.fight_changed()
        self._restart_rating()
        self._show_offers()
        self._show()

    def _show_offers(self) -> None:
        if self._offer_line is None and self.session.history.encounter.offers:
            from .offer_line import OfferLine

            self._offer_line = OfferLine(self.session, self.act_guarded)
            self.mount(self._offer_line, after=self.cue_line)
        if self._offer_line:
            self._offer_line.show()

    def _show(self) -> None:
        session, bar = self.session, self._bar
        aim = bar.typing.aim if bar and bar.typing else None
        if bar:
            self._show_bar(bar)
        self.board.show(session.selected, session.marked, aim, session.opened)
        self._show_status()
        self._show_cue()
        self._show_footer()
        # Each widget asks for its own repaint. Let them all ask, or the last need a second frame.
        self.call_later(asyncio.sleep, 0)

    def _show_bar(self, bar: "CommandBar") -> None:
        mode = bar.mode
        if mode and (mode.listing.items or (mode is bar.asking and bar.asking.choices)):
            self.board.show_list(bar.list, bar.card)
            bar.list.show_for(mode)
        else:
            self.board.show_list(None)
        bar.show()

    def _show_status(self) -> None:
        saved = dim("saved") if self.session.saved else Span("NOT SAVED", "bad strong")
        home, within = (
            (self._campaign.words(), self._campaign.title) if self._campaign else ((), "")
        )
        self.board.show_status(line(self._rating.words(), home, saved), within)

    def _show_cue(self) -> None:
        message, mode = self.app.message, self._bar.mode if self._bar else None
        said = [message] if message else []
        if mode:
            cramped = mode.listing.items and self.app.size.height < 28
            self.cue_line.show(said or mode.preview(), most=3 if cramped and not said else 5)
        else:
            hint, keys = cue(self.session)
            first = [each for each in (self._moments, message) if each] or ([hint] if hint else [])
            self.cue_line.show(first, () if message else keys)

    def _show_footer(self) -> None:
        if self._bar and self._bar.typing:
            hints = footer.TYPING
        elif self._bar and self._bar.asking:
            from ..open_question import keys_for

            hints = keys_for(self._bar.asking)
        else:
            hints = footer.at_rest(self.session)
        if hints != self._hints:
            self._hints = hints
            self.refresh_bindings()

    def footer_keys(self) -> Iterator[ActiveBinding]:
        for key, word in self._hints:
            yield ActiveBinding(self, _binding(key, key, word), enabled=True)

    # In prep, the rating follows the roster.

    def _restart_rating(self) -> None:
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
            self._show_status()

    # After the GM's own commands

    def _done(self, result: Result) -> None:
        self.app.tell(result.summary)
        if self._campaign:  # it is met after the listeners have heard of the step
            self._show_status()
        if isinstance(result.record, Played) and result.steps[0].facts_of(FightEnded):
            self.act("summary")

    def _check_the_file(self, result: None) -> None:
        with self.app.guarded("checking the file"):
            self.session.check_saved()

    def _not_saved(self) -> None:
        from . import menus

        self._show_status()
        self.app.push_screen(menus.unsaved_menu(self.app, self.act))

    # Keys

    def action_act(self, name: str) -> None:
        if not self.bar.mode:  # so that a key which types nothing, such as F5, waits too
            self.act(name)

    def act_guarded(self, name: str) -> None:
        with self.app.guarded(name):
            self.act(name)

    def act(self, name: str) -> None:
        """An action of the app, or a verb of the game."""
        from . import menus, reacting, verb_keys  # with the dialogs, they would slow the start

        app, session = self.app, self.session
        if name == "summary" and session.has_a_campaign:
            app.push_screen(other_screens.summary(session, self._go_to_the_campaign))
        elif name in other_screens.BY_ACTION:
            back = self._check_the_file if name == "history" else None  # it writes by itself
            app.push_screen(other_screens.BY_ACTION[name](session), back)
        elif name in PREPARING:
            from . import preparing

            app.push_screen(preparing.BY_ACTION[name](app, session))
        elif name not in ACTIONS:
            verb_keys.use(app, session, session.history.game.verbs[name], self.bar.open_line)
        else:
            started = session.history.encounter.fight.started
            actions: dict[str, Callable[[], object]] = {
                "advance": lambda: (
                    session.do("next") if started else session.do("start", session.targets)
                ),
                "down": lambda: self._move(1),
                "up": lambda: self._move(-1),
                "earlier": lambda: self.board.log_view.move(-1),
                "later": lambda: self.board.log_view.move(1),
                "mark": lambda: self._select(session.mark),
                "expand": lambda: self._select(lambda: session.open_row(True)),
                "collapse": lambda: self._select(lambda: session.open_row(False)),
                "member": lambda: self._select(session.next_member),
                "menu": lambda: app.push_screen(menus.row_menu(session, self.act)),
                "rework": lambda: app.push_screen(
                    reacting.reaction_menu(session, self.bar.finish_amending)
                ),
                "rules": lambda: app.push_screen(menus.house_rules_menu(app, session)),
                "sheet": lambda: app.push_screen(menus.sheet_prompt(app, session)),
                "keep": lambda: menus.keep(app, session),
                "copy": self._play_on_in_a_copy,
                "theme": app.action_next_theme,
                "command": self.bar.open_line,
                "palette": app.action_command_palette,
                "campaign": self._go_to_the_campaign,
                "quit": self._quit,
            }
            actions[name]()

    def _move(self, step: int) -> None:
        roster = self.board.roster
        self.session.move(step, roster.stepping_order() if abs(step) == 1 else roster.order())
        self._show()

    def action_jump(self, step: int) -> None:
        if step and not self.bar.mode:
            self._move(step)

    def _select(self, change: Callable[[], None]) -> None:
        change()
        self._show()

    def action_unmark(self) -> None:
        self.session.marked, self._moments = [], ()
        self.board.log_view.show_latest()
        self._show()

    def _play_on_in_a_copy(self) -> None:
        self.app.tell(f"Playing on in {self.session.play_on_in_a_copy()}")
        self._show_status()

    def _quit(self) -> None:
        self.session.check_saved()
        self.action_close()

    def _go_to_the_campaign(self) -> None:
        if not (self._campaign and self.session.has_a_campaign):
            raise Refusal("This fight is in no campaign. On the home screen, J puts it in one.")
        self.session.check_saved()
        if self._campaign_screen:
            self._campaign.go_there(self._campaign_screen)
        else:
            self.action_close()

    def on_key(self, event: events.Key) -> None:
        key, keymap = event.character or "", self.session.keymap
        if event.is_printable and key != " " and not self.bar.mode and not keymap.name(key):
            if key in "123456789":
                event.stop()
                self._use_move(int(key))
            else:
                help_key = keymap.key("help")
                self.app.tell(f"{key} does nothing here. {help_key} lists the keys.", "dim")

    def _use_move(self, number: int) -> None:
        from .verb_keys import move_by_number

        with self.app.guarded("a key"):
            move = move_by_number(self.session, number)
            self.bar.open_line(move.start, move)

    def on_paste(self, event: events.Paste) -> None:
        """Commands are carried out, combatants are offered, and the rest goes to the importers."""
        from .pasting import screen_for

        event.stop()
        with self.app.guarded("a paste"):
            if not self.bar.mode and (screen := screen_for(self.session, event.text)):
                self.app.push_screen(screen)
            elif self.bar.mode or event.text.strip():
                self.bar.paste(event.text)

    # The mouse

    def on_roster_view_clicked(self, event: RosterView.Clicked) -> None:
        if self.bar.typing:
            return
        with self.app.guarded("a click"):
            again, self.session.selected = self.session.selected == event.id, event.id
            self._show()
            if again and not self.bar.asking:
                self.act("menu")

    def on_roster_view_toggled(self, event: RosterView.Toggled) -> None:
        with self.app.guarded("a click"):
            self.session.toggle_row(event.id)
            self._show()

    def on_pick_list_clicked(self) -> None:
        with self.app.guarded("a click"):
            self.bar.take_the_clicked()


@cache
def _binding(key: str, action: str, word: str) -> Binding:
    """Under Textual's name for the key."""
    (binding,) = Binding.make_bindings([Binding("comma" if key == "," else key, action, word)])
    return binding
