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
_DIGITS = tuple("123456789")
_FEWEST_SHOWN = 4  # of the latest hit's answers, when other hits need rows too


class ReactionMenu(Menu):
    """Letters search every answer to every hit, and a digit takes the row that shows it.

    Until something is typed, each hit but the latest is one row, which opens its answers.
    """

    def __init__(self, hits: Sequence[OpenHit], take: Take) -> None:
        self._take = take
        self._columns: dict[Item, tuple[str, str]] = {}  # its hit, and what it costs and does
        self._answers = [self._answer(hit, each) for hit in hits for each in hit.answers]
        self._several = len(hits) > 1
        if self._several:
            title, rows = "React to a hit", self._folded(hits)
        else:
            title, rows = f"React to step {hits[0].step}, {hits[0].occasion.text}", self._answers
        super().__init__(title, rows)
        self.filter.placeholder = "a digit takes its row; letters search every answer"
        self._opening = rows
        self._lay_out(rows)

    def _item(self, hit: OpenHit, label: str, do: Callable[[], object], about: str) -> Item:
        # Typing finds who hit whom, but not the damage, whose digits would hide the rows'.
        item = Item(label, do, hit.occasion.text.partition(": ")[0])
        self._columns[item] = (hit.occasion.text, about)
        return item

    def _answer(self, hit: OpenHit, answer: Reaction) -> Item:
        return self._item(hit, answer.label, partial(self._take, answer), answer.help)

    def _whole_hit(self, hit: OpenHit) -> Item:
        if len(hit.answers) == 1:
            return self._answer(hit, hit.answers[0])
        kinds = dict.fromkeys(each.label.rpartition(": ")[2] for each in hit.answers)
        label = f"{counted(len(hit.answers), 'answer')} ›"
        return self._item(hit, label, partial(self._open, hit), ", ".join(kinds))

    def _open(self, hit: OpenHit) -> None:
        self.app.push_screen(ReactionMenu([hit], self._take))

    def _folded(self, hits: Sequence[OpenHit]) -> list[Item]:
        latest, *others = hits
        if others[0].step == latest.step:  # a volley has no one hit that was just made
            return list(map(self._whole_hit, hits))
        room = len(_DIGITS) - len(others)
        if len(latest.answers) <= max(room, _FEWEST_SHOWN + 1):
            return [*self._answers[: len(latest.answers)], *map(self._whole_hit, others)]
        return [*self._answers[: max(room - 1, _FEWEST_SHOWN)], *map(self._whole_hit, hits)]

    def _lay_out(self, rows: Sequence[Item], query: str = "") -> None:
        """After `imp`, a digit would carry on a name, so the rows have none."""
        self.items = rows
        in_a_name = query and any(matching(query.rstrip() + digit, rows) for digit in _DIGITS)
        self._by_digit = {} if in_a_name else dict(zip(_DIGITS, rows, strict=False))
        self._label_width = max((cells(item.label) for item in rows), default=0)
        self._hit_width = max((cells(self._columns[item][0]) for item in rows), default=0)

    def _show_count(self) -> None:
        count = len(self.items)
        self.query_one(".box").border_subtitle = f"{count} rows" if count > len(_DIGITS) else ""

    def on_mount(self) -> None:
        self._show_count()

    def row(self, item: Item) -> Line:
        digit = next((key for key, each in self._by_digit.items() if each is item), "")
        (hit, about), widest = self._columns[item], self.app.size.width // 2 - 5
        return line(
            Span(f"{digit:2}", "accent strong"),
            fit([Span(hit, "accent")], min(widest, self._hit_width) + 2) if self._several else (),
            fit([Span(item.label)], min(widest, self._label_width) + 2),
            dim(about),
        )

    def on_input_changed(self, event: Input.Changed) -> None:
        event.prevent_default()
        before, self._query = self._query, event.value
        if self._query == before:
            return
        if self._query == " ":
            self.action_take()
        elif self._query[:-1] == before and (item := self._by_digit.get(self._query[-1:])):
            self.take(item)
        else:
            found = matching(self._query, self._answers) if self._query else self._opening
            self._lay_out(found, self._query)
            self.list.show(found, self.row)
            self._show_count()


def reaction_menu(session: Session, finish: Callable[[str], object]) -> Menu:
    """`finish` gets a line that still needs a total or a word."""
    history = session.history
    hits = open_hits(history.table(), history.steps)
    if not hits:
        raise Refusal("There is no hit to answer.")

    def take(answer: Reaction) -> None:
        (finish if answer.unfinished else session.do)(answer.text)

    return ReactionMenu(hits, take)
