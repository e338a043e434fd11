"""A roll that an answer to a hit needs, such as a Block's. It is asked like any other."""

from beacon_engine.history.amending import roll_to_call
from beacon_engine.history.history import History
from beacon_engine.language.targets import handle
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Amendment, Question
from beacon_engine.rules.rolls_and_choices import read_total

from .open_question import OpenQuestion


class AmendingRoll(OpenQuestion):
    """Nothing is stored until the last total is called, and the whole `amend` is carried out."""

    def __init__(
        self, history: History[object], line: str, called: list[str], question: Question
    ) -> None:
        super().__init__(question)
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
        return cls(history, line, called or [], question) if question else None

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
