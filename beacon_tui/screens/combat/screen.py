"""The combat screen: what each key does to the encounter."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.command import Provider

from beacon_engine.history.history import Result
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import FightEnded
from beacon_engine.model.records import Played
from beacon_engine.model.state import Trigger

from ...keyboard.keymap import ACTIONS, PREPARING
from ...widgets.board import Board
from ...widgets.roster import RosterView
from ..base import Page
from . import other_screens
from .palette import EveryAction
from .session import Session
from .showing import FightScreen, binding_for


class CombatScreen(FightScreen):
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
        super().__init__(session)
        self._campaign_screen = campaign_screen
        session.on_done, session.on_not_saved = self._done, self.say_not_saved
        for key, name in session.keymap.names.items():
            binding = binding_for(key, f"act({name!r})", name)
            self._bindings.key_to_bindings[binding.key] = [binding]

    async def take_up(self, session: Session, board: Board) -> None:
        session.on_done, session.on_not_saved = self._done, self.say_not_saved
        await super().take_up(session, board)

    # After the GM's own commands

    def _done(self, result: Result) -> None:
        self.app.tell(result.summary)
        if self._campaign:  # it is met after the listeners have heard of the step
            self.show_status()
        if isinstance(result.record, Played) and result.steps[0].facts_of(FightEnded):
            self.act("summary")

    def _check_the_file(self, result: None) -> None:
        with self.app.guarded("checking the file"):
            self.session.check_saved()

    def say_not_saved(self) -> None:
        from . import menus

        self.show_status()
        self.app.push_screen(menus.unsaved_menu(self.app, self.act))

    # Keys

    def action_act(self, name: str) -> None:
        if not self.bar.mode:  # so that a key which types nothing, such as F5, waits too
            self.act(name)

    def act(self, name: str) -> None:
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
        elif name in ("accept", "dismiss"):
            self._answer_the_offer(name)
        elif name not in ACTIONS:
            verb_keys.use(app, session, session.history.game.verbs[name], self.bar.open_line)
        else:
            started = session.history.encounter.fight.started
            actions: dict[str, Callable[[], object]] = {
                "advance": lambda: (
                    session.do("next") if started else session.do("start", session.targets)
                ),
                "down": lambda: self.move_cursor(1),
                "up": lambda: self.move_cursor(-1),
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
                "share": lambda: self.call_later(self.phones.open),
                "theme": app.action_next_theme,
                "command": self.bar.open_line,
                "palette": app.action_command_palette,
                "campaign": self._go_to_the_campaign,
                "quit": self._quit,
            }
            actions[name]()

    def _answer_the_offer(self, verb: str) -> None:
        with self.offers.answering() as head:
            if head is None or isinstance(head, Trigger):
                self.session.do(verb)
            else:
                self.phones.answer(head, verb == "accept")

    def move_cursor(self, step: int) -> None:
        roster = self.board.roster
        self.session.move(step, roster.stepping_order() if abs(step) == 1 else roster.order())
        self.show_all()

    def action_jump(self, step: int) -> None:
        if step and not self.bar.mode:
            self.move_cursor(step)

    def _select(self, change: Callable[[], None]) -> None:
        change()
        self.show_all()

    def action_unmark(self) -> None:
        self.session.marked, self._moments = [], ()
        self.board.log_view.show_latest()
        self.show_all()

    def _play_on_in_a_copy(self) -> None:
        self.app.tell(f"Playing on in {self.session.play_on_in_a_copy()}")
        if self._phones and self._phones.sharing:
            self._phones.sharing.share.move_to(self.session.live)
        self.show_status()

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
                self.use_numbered_move(int(key))
            else:
                help_key = keymap.key("help")
                self.app.tell(f"{key} does nothing here. {help_key} lists the keys.", "dim")

    def use_numbered_move(self, number: int) -> None:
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
            self.show_all()
            if again and not self.bar.asking:
                self.act("menu")

    def on_roster_view_toggled(self, event: RosterView.Toggled) -> None:
        with self.app.guarded("a click"):
            self.session.toggle_row(event.id)
            self.show_all()

    def on_pick_list_clicked(self) -> None:
        with self.app.guarded("a click"):
            self.bar.take_the_clicked()
