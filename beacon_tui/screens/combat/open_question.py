"""The question that the GM is answering: a choice to pick, or a total to call. It draws nothing."""

from collections.abc import Sequence

from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Event, Question
from beacon_engine.model.text import quoted
from beacon_engine.model.views import Line, Span, Suggestion, line

from ...lines.log import story
from .listing import Listing, beginning_with


class OpenQuestion:
    def __init__(
        self, question: Question, so_far: Sequence[Event] = (), follows_an_answer: bool = False
    ) -> None:
        self.question, self.title = question, question.prompt
        self.follows_an_answer = follows_an_answer
        self.choices = [Suggestion(each.value, each.help) for each in self.question.choices]
        self._so_far = story(so_far)
        self.set("")

    def set(self, text: str) -> None:
        """Letters narrow the choices."""
        self.text = text
        if text:
            self.listing = Listing("choices", beginning_with(text, self.choices), 0)
        else:
            values = [choice.text for choice in self.choices]
            default = self.question.default
            index = values.index(default) if default in values else 0
            self.listing = Listing("choices", self.choices, index)

    def pick(self, index: int | None) -> None:
        self.listing = self.listing._replace(at=index)

    def digit_of(self, choice: Suggestion) -> str:
        """The key that takes a choice at once."""
        first = self.choices[:9]
        return str(first.index(choice) + 1) if choice in first and not self.text else ""

    def by_digit(self, key: str) -> Suggestion | None:
        return next((each for each in self.choices[:9] if self.digit_of(each) == key), None)

    def begins_a_choice(self, letter: str) -> bool:
        return letter.isalpha() and bool(beginning_with(letter, self.choices))

    def answer(self, choice: Suggestion | None = None) -> str:
        """The command that answers it."""
        if choice := choice or self.listing.picked:
            return f"answer {quote(choice.text)}"
        if self.choices and "=" not in self.text and not self.text.isdigit():
            raise Refusal(f"No choice matches {quoted(self.text)}. Esc drops the question.")
        return f"answer {self.text}"

    def preview(self) -> list[Line]:
        if self.choices:
            return self._so_far
        asked = line(Span(self.title, "strong"), Span(f"  {self.question.odds}", "accent"))
        return [*self._so_far, asked]
