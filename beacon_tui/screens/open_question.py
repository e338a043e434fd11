"""The question that the GM is answering: a choice to pick, or a total to call. It draws nothing."""

from collections.abc import Sequence

from beacon_engine.history.history import History
from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Event, Pending, Question
from beacon_engine.model.text import quoted
from beacon_engine.model.views import Line, Span, Suggestion, dim, line

from ..lines.log import story
from .listing import Listing, beginning_with

_MOST_NAMED = 3


class OpenQuestion:
    def __init__(
        self,
        question: Question,
        so_far: Sequence[Event] = (),
        follows_an_answer: bool = False,
        assists: Sequence[Suggestion] = (),
    ) -> None:
        self.question, self.title = question, question.prompt
        self.follows_an_answer = follows_an_answer
        self.choices = [Suggestion(each.value, each.help) for each in self.question.choices]
        self.assists = assists
        self._so_far = story(so_far)
        self.set("")

    def set(self, text: str) -> None:
        """Letters narrow the choices, or bring up those who can assist."""
        self.text = text
        if self.assists:
            named = beginning_with(text, self.assists) if text[:1].isalpha() else []
            self.listing = Listing("choices", named if "=" not in text else [], 0)
        elif text:
            self.listing = Listing("choices", beginning_with(text, self.choices), 0)
        else:
            values = [choice.text for choice in self.choices]
            default = self.question.default
            index = values.index(default) if default in values else 0
            self.listing = Listing("choices", self.choices, index)

    def list_assists(self) -> bool:
        """Open that list, if there is one to open."""
        if not self.assists or self.listing.items or self.text:
            return False
        self.listing = Listing("choices", self.assists, 0)
        return True

    def pick(self, index: int | None) -> None:
        self.listing = self.listing._replace(at=index)

    def digit_of(self, choice: Suggestion) -> str:
        """The key that takes a choice at once."""
        first = self.choices[:9]
        return str(first.index(choice) + 1) if choice in first and not self.text else ""

    def by_digit(self, key: str) -> Suggestion | None:
        return next((each for each in self.choices[:9] if self.digit_of(each) == key), None)

    def begins_a_choice(self, letter: str) -> bool:
        return letter.isalpha() and bool(beginning_with(letter, self.choices or self.assists))

    def answer(self, choice: Suggestion | None = None) -> str:
        """The command that answers it."""
        if choice := choice or self.listing.picked:
            return f"answer {choice.text if self.assists else quote(choice.text)}"
        if self.choices and "=" not in self.text and not self.text.isdigit():
            raise Refusal(f"No choice matches {quoted(self.text)}. Esc drops the question.")
        return f"answer {self.text}"

    def preview(self) -> list[Line]:
        if self.choices:
            return self._so_far
        asked = line(Span(self.title, "strong"), Span(f"  {self.question.odds}", "accent"))
        if not self.assists or self.listing.items:
            return [*self._so_far, asked]
        helpers = " · ".join(each.label for each in self.assists[:_MOST_NAMED])
        if len(self.assists) > _MOST_NAMED:
            helpers += f" +{len(self.assists) - _MOST_NAMED}"
        return [*self._so_far, asked, line(Span("↓ ", "accent strong", "down"), dim(helpers))]


def assists_for(history: History[object], pending: Pending | None = None) -> list[Suggestion]:
    """Who can help with the roll that is open, or with an amendment's."""
    pending, table = pending or history.pending, history.shown
    if pending is None or pending.question.choices:
        return []
    who = table.find(pending.question.key.partition("@")[2].rpartition("#")[0])
    return list(table.view.assists(table, pending, who)) if who else []


def keys_for(asked: OpenQuestion) -> list[tuple[str, str]]:
    """For the footer."""
    if asked.choices:
        hints = [("space", "take the highlighted one"), ("down", "pick")]
    elif asked.listing.items:
        return [("enter", "take the highlighted one"), ("down", "pick"), ("escape", "back")]
    else:
        hints = [("enter", "take the total"), ("space", "tracker rolls")]
        if asked.assists:
            hints.append(("down", "assist"))
    if asked.follows_an_answer:
        hints.append(("backspace", "ask again"))
    return [*hints, ("escape", "drop")]
