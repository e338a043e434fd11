"""One of a trigger's commands as it is typed: what can come next, and what it would do."""

import re
from contextlib import suppress

from beacon_engine.language.completion import complete
from beacon_engine.language.words import quote, straighten, unquote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import exact, search, sought
from beacon_engine.model.views import Line, Span, Suggestion, dim, line
from beacon_engine.rules.rolls_and_choices import Asked, Mode
from beacon_engine.verbs.adding import library_of
from beacon_engine.verbs.triggers.running import (
    may_be_in_a_trigger,
    read_command,
    run_command,
    run_commands,
)
from beacon_engine.verbs.triggers.setting import spare_table

from ...lines.log import story
from .draft import TriggerDraft

_LIKELIEST = ("arrive", "damage", "give", "clock", "add", "heal", "tag", "set", "reveal", "note")


class CommandLine:
    """It sees the table as the trigger's earlier commands would leave it."""

    def __init__(self, draft: TriggerDraft, place: int) -> None:
        self._draft, self._earlier = draft, draft.commands[:place]
        self._table = draft.spare()
        with suppress(Refusal):
            draft.check(self._earlier)
            armed = draft.trigger(self._earlier)
            armed.aliases.update(draft.names().ids)
            run_commands(self._table, armed, auto=True)
        self._scope = draft.scope_on(self._table)
        self.set("")

    def set(self, text: str) -> None:
        self.text = text
        self._start, self.items, self.verb = complete(text, self._scope)
        typed, verbs = sought(unquote(text[self._start :])), self._scope.game.verbs
        if self.verb is None:
            allowed = (each for each in self.items if may_be_in_a_trigger(verbs[each.text]))
            order = {name: place for place, name in enumerate(_LIKELIEST)}
            self.items = sorted(allowed, key=lambda each: order.get(each.text, len(order)))
        elif self.verb.name == "add":
            self._offer_the_library()
        elif self._wants_someone():
            several = (*self._draft.itself(), *self._draft.kinds())
            fitting = [each for each in several if sought(unquote(each.text)).startswith(typed)]
            self.items = [*fitting, *self.items]

    def _offer_the_library(self) -> None:
        verb, _, name = self.text.lstrip().partition(" ")
        count = re.match(r"\s*[0-9][0-9d+-]*[x×]? |", name)
        lead = count.end() if count else 0  # it stays, as in `add 3 Wolf`
        library, name = library_of(self._scope), unquote(straighten(name[lead:].strip()))
        if not exact(name, library) and (found := search(name, library)):
            self._start = self.text.index(verb) + len(verb) + 1 + lead
            self.items = [Suggestion(quote(each), label=each) for each in found]

    def _wants_someone(self) -> bool:
        anything = complete(self.text[: self._start], self._scope).suggestions
        everyone = {who.name for who in self._table.combatants.values()}
        return any(each.label in everyone for each in anything)

    @property
    def is_mid_word(self) -> bool:
        return bool(self.text[self._start :])

    def with_(self, item: Suggestion) -> str:
        """The line with an entry of the list taken."""
        return self.text[: self._start] + item.text + ("" if item.text.endswith("=") else " ")

    def check(self, text: str) -> list[str]:
        return self._draft.check([*self._earlier, text])

    def works(self, text: str) -> bool:
        try:
            self.check(text)
        except Refusal:
            return False
        return True

    def preview(self, text: str) -> list[Line]:
        try:
            warnings = self.check(text)
        except Refusal as refusal:
            only_the_verb = self.verb and len(text.split()) == 1
            return [[dim(self.verb.help if self.verb and only_the_verb else str(refusal))]]
        return [[Span(f"! {each}", "warn")] for each in warnings] or self._outcome(text)

    def _outcome(self, text: str) -> list[Line]:
        """As things stand, up to the first die."""
        table, names = spare_table(self._table, Mode.PREVIEW), self._draft.names()
        try:
            command = read_command(table, self._draft.trigger([text]), text, names)
            run_command(table, command, auto=False)
        except Asked as asked:
            question = asked.question
            odds = Span(f"  {question.odds}", "accent")
            return [*story(table.events), line(question.prompt, odds)]
        except Refusal as refusal:
            return [[dim(str(refusal))]]
        return story(table.events)
