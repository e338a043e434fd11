"""The list of what anyone can still do about the last hits."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.widgets import Input

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import counted
from beacon_engine.model.views import Line, Reaction, Span, dim, line
from beacon_engine.report.reactions import OpenHit, open_hits

from ...lines.fitting import cells, fit
from ..dialogs import Item, Menu, matching
from .session import Session

Take = Callable[[Reaction], object]
_DIGITS = "123456789"
_FEWEST_SHOWN = 4  # of the latest hit's answers, when other hits need rows too


class ReactionMenu(Menu):
    """Letters search every answer to every hit, and a digit takes the row that shows it.

    Until something is typed, each hit but the latest is one row, which opens its answers.
    An item's `help` is the hit that it answers, so that typing finds that too.
    """

    def __init__(self, hits: Sequence[OpenHit], take: Take) -> None:
        self._take = take
        self._costs: dict[Item, str] = {}
        self._answers = [self._answer(hit, each) for hit in hits for each in hit.answers]
        self._several = len(hits) > 1
        if self._several:
            title, rows = "React to a hit", self._folded(hits)
        else:
            title, rows = f"React to step {hits[0].step}, {hits[0].occasion.text}", self._answers
        super().__init__(title, rows)
        self.filter.placeholder = "a digit takes its row; letters search every answer"
        self._opening = self.items = rows
        self._measure()

    def _answer(self, hit: OpenHit, answer: Reaction) -> Item:
        item = Item(answer.label, partial(self._take, answer), hit.occasion.text)
        self._costs[item] = answer.help
        return item

    def _folded(self, hits: Sequence[OpenHit]) -> list[Item]:
        latest, *others = hits
        if others[0].step == latest.step:  # a volley has no one hit that was just made
            return [self._hit(each) for each in hits]
        room = len(_DIGITS) - len(others)
        if len(latest.answers) <= max(room, _FEWEST_SHOWN + 1):
            return [*self._answers[: len(latest.answers)], *map(self._hit, others)]
        shown = max(room - 1, _FEWEST_SHOWN)
        return [*self._answers[:shown], self._hit(latest), *map(self._hit, others)]

    def _hit(self, hit: OpenHit) -> Item:
        if len(hit.answers) == 1:
            return self._answer(hit, hit.answers[0])
        app, take = self.app, self._take
        label = f"{counted(len(hit.answers), 'answer')} ›"
        item = Item(label, lambda: app.push_screen(ReactionMenu([hit], take)), hit.occasion.text)
        self._costs[item] = ", ".join(each.label for each in hit.answers)
        return item

    def _measure(self) -> None:
        self._label_width = max((cells(item.label) for item in self.items), default=0)
        self._hit_width = max((cells(item.help) for item in self.items), default=0)

    def row(self, item: Item) -> Line:
        first, width = self.items[: len(_DIGITS)], self.app.size.width
        digit = _DIGITS[first.index(item)] if item in first else ""
        label = fit([Span(item.label)], min(width // 2 - 4, self._label_width) + 2)
        hit = fit([Span(item.help, "accent")], self._hit_width + 2) if self._several else []
        row = line(Span(f"{digit:2}", "accent strong"), hit, label, dim(self._costs[item]))
        return fit(row, width - 6)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.prevent_default()
        before, self._query = self._query, event.value
        if self._query == before:
            return
        if self._query == " ":
            self.action_take()
            return
        found = matching(self._query, self._answers) if self._query else self._opening
        key = self._query.removeprefix(before)
        # A digit that carries on a name, as in `imp3`, narrows the list like any letter.
        if key in tuple(_DIGITS[: len(self.items)]) and not (before and found):
            self.take(self.items[_DIGITS.index(key)])
            return
        self.items = found
        self._measure()
        self.list.show(found, self.row)


def reaction_menu(session: Session, finish: Callable[[str], object]) -> Menu:
    """`finish` gets a line that still needs a total or a word."""
    history = session.history
    hits = open_hits(history.table(), history.steps)
    if not hits:
        raise Refusal("There is no hit to answer.")

    def take(answer: Reaction) -> None:
        (finish if answer.unfinished else session.do)(answer.text)

    return ReactionMenu(hits, take)
