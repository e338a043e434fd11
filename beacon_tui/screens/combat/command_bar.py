"""The foot of the combat screen, where commands are typed and questions answered."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input, Static

from beacon_engine.model.views import Pane, Suggestion

from ...app import BeaconApp
from ..offers import Offers
from ..open_question import OpenQuestion, assists_for
from . import other_screens
from .adding import SEVERAL
from .amending_roll import AmendingRoll
from .attacking import Chosen
from .line_input import LineInput
from .session import Session
from .suggestions import SuggestionList, picked_card
from .typed_line import TypedLine

_WHILE_ASKED = ("help", "lookup", "quit", "details", "share")


class CommandBar(Widget):
    """It holds the line being typed and the open question. `changed` redraws the screen."""

    app: BeaconApp
    DEFAULT_CSS = """
    CommandBar { height: 1; layout: horizontal; display: none; }
    CommandBar > Static { width: 3; padding: 0 1; color: $text-primary; text-style: bold; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", priority=True),
        Binding("tab", "complete"),
        Binding("escape", "back"),
        Binding("backspace", "rub_out", priority=True),
        Binding("down", "move(1)", priority=True),
        Binding("up", "move(-1)", priority=True),
        Binding("pagedown", "move(10)", priority=True),
        Binding("pageup", "move(-10)", priority=True),
    ]

    def __init__(
        self,
        session: Session,
        changed: Callable[[], None],
        act: Callable[[str], None],
        offers: Offers,
    ) -> None:
        super().__init__()
        self.session, self._changed, self._act = session, changed, act
        self._offers = offers
        self.typing: TypedLine | None = None
        self.asking: OpenQuestion | None = None
        self.input = LineInput(lambda event: self._hotkey(event) is not None, self._typed)
        self.list = SuggestionList()
        self._prompt = Static("›")
        # Nothing listens for these, and each would bubble up to the app ahead of the frame.
        self.input.disable_messages(Input.Blurred)
        self.disable_messages(events.DescendantBlur, events.DescendantFocus)

    def compose(self) -> ComposeResult:
        yield self._prompt
        yield self.input

    @property
    def mode(self) -> TypedLine | OpenQuestion | None:
        return self.typing or self.asking

    @property
    def is_in_use(self) -> bool:
        """Whether a change to the fight would cut into what the GM has begun."""
        if self.typing or isinstance(self.asking, AmendingRoll):
            return True
        return bool(self.asking and self.input.value)

    @property
    def card(self) -> Pane | None:
        return picked_card(self.typing) if self.typing else None

    def fight_changed(self) -> None:
        history, self.asking = self.session.history, None
        if pending := history.pending:
            answered = bool(pending.command.answers)
            self.asking = OpenQuestion(
                pending.question, history.so_far(), answered, assists_for(history)
            )
        if self.typing:
            self.typing.fight_changed()

    def show(self) -> None:
        """Bring the input and the focus in line with what is open."""
        mode = self.mode
        self.display = mode is not None
        self.screen.set_focus(self.input if mode else None, scroll_visible=False)
        if mode is None:
            return
        if self.input.value != mode.text:
            with self.input.prevent(Input.Changed):
                self.input.set(mode.text)
        prompt, placeholder = "›", ""
        if isinstance(mode, OpenQuestion):
            prompt, placeholder = "?", "a digit, or type to narrow" if mode.choices else "the total"
        if placeholder != self.input.placeholder:
            self._prompt.update(prompt, layout=False)
            self.input.placeholder = placeholder

    def open_line(self, text: str = "", move: Chosen | None = None) -> None:
        self.session.live.library.refresh()
        self.typing = TypedLine(self.session, text, move)
        self._changed()

    def finish_amending(self, line: str) -> None:
        """Ask for the roll that an amendment lacks, or open the line for what else it does."""
        self.asking = AmendingRoll.first(self.session.history, line)
        if self.asking:
            self._changed()
        else:
            self.open_line(line)

    def submit(self, text: str) -> None:
        """A refusal leaves the line open, as it was typed."""
        typing, self.typing = self.typing, None
        try:
            if text.strip():
                self.session.do(text, typing.implied if typing else ())
                self.session.typed.append(text.strip())
            else:
                self._changed()
        except Exception:
            self.typing = typing
            self._changed()
            raise

    # Keys

    def _typed(self) -> None:
        with self.app.guarded("typing"):
            if self.mode and self.mode.text != self.input.value:
                self.mode.set(self.input.value)
                self._changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "rub_out" or not self.input.value

    def action_enter(self) -> None:
        typing = self.typing
        if typing is None:
            self._answer()
        elif typing.adding and typing.wants_a_form:
            adding = typing.adding
            if typing.listing.picked == SEVERAL:
                form = other_screens.several(self.session, adding.likeliest, adding.extras)
            else:
                form = other_screens.create(self.session, adding.name, adding.extras)
            self.action_back()
            self.app.push_screen(form)
        elif (text := typing.enter()) is not None:
            self.submit(text)
        else:
            self._changed()

    def _answer(self, choice: Suggestion | None = None) -> None:
        asked = self.asking
        if not isinstance(asked, AmendingRoll):
            if asked:
                self.session.do(asked.answer(choice))
        elif following := asked.assisted(choice) or asked.following():
            self.asking = following
            self._changed()
        else:
            self.session.do(asked.amendment())

    def action_complete(self) -> None:
        if self.typing and self.typing.take_the_move():
            self._changed()
        elif self.mode and self.mode.listing.items:
            item = self.mode.listing.picked or self.mode.listing.items[0]
            if self.typing:
                self.typing.take(item)
            else:
                self.mode.set(item.text)
            self._changed()

    def action_back(self) -> None:
        if self.typing:
            self.typing = None
            self._changed()
        elif self.asking and self.asking.assists and self.asking.listing.items:
            self.asking.set("")
            self._changed()
        elif isinstance(self.asking, AmendingRoll):
            self.asking = None
            self._changed()
        elif self.asking:
            self.session.do("cancel")

    def action_rub_out(self) -> None:
        """Backspace with nothing typed."""
        if self.typing:
            self.action_back()
        elif self.asking and self.asking.follows_an_answer:
            self.session.do("answer back")

    def action_move(self, step: int) -> None:
        typing = self.typing
        if not typing and self.asking and self.asking.list_assists():
            self._changed()
            return
        if typing and abs(step) == 1 and (typing.recalled or (step < 0 and _is_blank(typing))):
            typing.recall(-step)
        elif self.mode and self.mode.listing.items:
            self.list.move(step)
            self.mode.pick(self.list.highlighted)
        self._changed()

    def take_the_clicked(self) -> None:
        if self.mode:
            self.mode.pick(self.list.highlighted)
            self.action_enter()

    # A few of the screen's keys still work while a question is open.

    def on_key(self, event: events.Key) -> None:
        if hotkey := self._hotkey(event):
            event.stop()
            with self.app.guarded("a key"):
                hotkey()

    def _hotkey(self, event: events.Key) -> Callable[[], object] | None:
        asked = self.asking
        if self.typing or asked is None or event.key in ("enter", "tab", "backspace"):
            return None
        key = event.character if event.is_printable and event.key != "space" else event.key
        name = self.session.keymap.name(key or "") or ""
        if name in ("accept", "dismiss") and self._is_for_a_phone(asked):
            return lambda: self._act(name)
        if not key or (asked.text and (len(key) == 1 or asked.choices)):
            return None
        if choice := asked.by_digit(key):
            return lambda: self._answer(choice)
        if len(key) == 1 and (key.isdigit() or asked.begins_a_choice(key)):
            return None
        if key == "space" or name == "advance":
            return self.action_enter
        if asked.text:
            return None
        if name == "undo":
            return self.action_back
        if name in ("up", "down") and asked.choices and key != name:
            return lambda: self.action_move(1 if name == "down" else -1)
        if name in _WHILE_ASKED:
            return lambda: self._act(name)
        if isinstance(asked, AmendingRoll):  # `answer` is for the encounter's own questions
            return None
        if name == "command":
            return lambda: self.open_line("answer ")
        if len(key) == 1 and key.isalpha() and not asked.choices:
            return lambda: self.open_line(f"answer {key}")
        return None

    def _is_for_a_phone(self, asked: OpenQuestion) -> bool:
        """Whether the offer line's keys are its own just now, and not letters of an answer."""
        is_in_a_word = any(map(str.isalpha, asked.text))
        return self._offers.cuts_in and not is_in_a_word and not isinstance(asked, AmendingRoll)

    # Pasting

    def paste(self, text: str) -> None:
        """Whole lines are commands or answers, up to the first refusal."""
        *whole, last = text.split("\n")
        for line in whole:
            if line.strip() or self.typing:
                self._insert(line)
                if self.typing:
                    self.submit(self.typing.text)
                else:
                    self.action_enter()
        if last:
            self._insert(last)

    def _insert(self, text: str) -> None:
        first = "".join(text.split()[:1]).lower()
        is_an_answer = self.asking and first not in ("answer", "cancel", "undo")
        if not self.typing and not is_an_answer:
            self.open_line()
        self.input.paste(text)
        if self.mode:
            self.mode.set(self.input.value)
        self._changed()


def _is_blank(typing: TypedLine) -> bool:
    return not typing.text and not typing.listing.picked
