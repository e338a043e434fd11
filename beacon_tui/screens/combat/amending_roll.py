"""A roll that an answer to a hit needs, such as a Block's. It is asked like any other."""

from collections.abc import Sequence

from beacon_engine.history.amending import roll_to_call
from beacon_engine.history.history import History
from beacon_engine.language.targets import handle
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Amendment, Pending, Question
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.rolls_and_choices import read_total

from ..open_question import OpenQuestion, assists_for


class AmendingRoll(OpenQuestion):
    """Nothing is stored until the last total is called, and the whole `amend` is carried out."""

    def __init__(
        self,
        history: History[object],
        line: str,
        called: list[str],
        question: Question,
        assists: Sequence[Suggestion] = (),
    ) -> None:
        super().__init__(question, assists=assists)
        self._history, self._line, self._called = history, line, called

    @classmethod
    def first(
        cls, history: History[object], line: str, called: list[str] | None = None
    ) -> "AmendingRoll | None":
        """`line` ends in the `=` or comma of what is missing. None if that is no roll."""
        try:
            amendment = history.resolve(line)
            if not isinstance(amendment, Amendment):
                return None
            question = roll_to_call(history, amendment, called or [])
        except Refusal:
            return None
        if question is None or amendment.command is None:
            return None
        asked = Pending(amendment.command, question)
        assists = assists_for(history, asked) if line.startswith("amend ") else []
        return cls(history, line, called or [], question, assists)

    def assisted(self, choice: Suggestion | None) -> "AmendingRoll | None":
        """The same roll with a helper, if one has been picked."""
        choice = choice or self.listing.picked
        choice = choice or next((each for each in self.assists if each.text == self.text), None)
        if choice is None:
            return None
        verb, step, rest = self._line.split(" ", 2)
        return self.first(self._history, f"{verb} {step} {choice.text} {rest}", self._called)

    def amendment(self) -> str:
        """The command, with this total in it."""
        total = read_total(self.text)
        if self._line.endswith(("=", ",")):
            return self._line + total
        name, _, rest = self.question.key.partition("@")
        who = self._history.table().find(rest.rpartition("#")[0])
        return (
            f"{self._line} {name}@{handle(who)}={total}" if who else f"{self._line} {name}={total}"
        )

    def following(self) -> "AmendingRoll | None":
        """The roll that this total leads to, such as a counterattack's damage."""
        return self.first(self._history, self.amendment(), [*self._called, self.question.key])
