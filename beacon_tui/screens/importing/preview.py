"""What an import found, the doubtful first, beside a card for the one that is picked."""

from collections import Counter
from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen

from beacon_engine.language.fields import COUNT, sheet_fields, spell
from beacon_engine.model.data import Data
from beacon_engine.model.text import clean
from beacon_engine.model.views import Line, Pane, Span, dim, line
from beacon_saves.importers import telling
from beacon_saves.importers.finds import Find
from beacon_saves.importers.review import Fate, Review

from ...lines.card import creature_card
from ...lines.fitting import fit
from ...widgets.pick_list import PickList
from ..pages import TextPane

_TONES: dict[Fate, str] = {
    "new": "good",
    "already there": "dim",
    "differs": "warn",
    "repeated": "warn",
    "dropped": "dim",
    "skipped": "bad",
}
_IN_THE_TALLY = {"differs": "unlike the library's"}
_EXPLAINED = {
    "differs": "The library has another of this name. You will be asked which to keep.",
    "repeated": "An earlier one has this name. To keep this one, rename it or drop that.",
    "dropped": "It will not be imported.",
}
_MOST_PRINTED = 80  # characters of one value


def summary(review: Review) -> list[Line]:
    result, count = review.result, Counter(review.fates.values())
    tally = [
        Span(f"{count[fate]:,} {_IN_THE_TALLY.get(fate, fate)}  ", tone)
        for fate, tone in _TONES.items()
        if count[fate]
    ]
    if noted := sum(bool(find.notes) and not find.problem for find in review.finds):
        tally.append(Span(f"! {noted:,} with notes", "warn"))
    read = [*telling.what_was_read(result, 1), *telling.what_was_passed_over(result)]
    sources = [[Span(" ".join(read))]] if read else []
    return [*sources, tally, *([dim(each)] for each in result.remarks())]


class Preview(Horizontal):
    """Its rows are finds, and then the notes that are about no one creature."""

    review: Review

    def __init__(self) -> None:
        super().__init__(classes="split")
        self.list: PickList[Find | str] = PickList(classes="pane -lit")
        self.list.border_title = "Read"
        self.card = TextPane(classes="detail")
        self.card.can_focus = False
        self._width = 0

    def compose(self) -> ComposeResult:
        yield self.list
        yield self.card

    @property
    def find(self) -> Find | None:
        return self.list.picked if isinstance(self.list.picked, Find) else None

    def show(self, review: Review) -> None:
        self.review = review
        self._width = max(map(len, {"dropped", *review.fates.values()}))
        self.list.show([*review.finds, *review.result.other_notes], self._row)
        self.show_card()

    def show_again(self) -> None:
        """After a find was mended or dropped, which may change its namesakes too."""
        self._width = max(self._width, *map(len, set(self.review.fates.values())))
        self.list.redraw()
        self.show_card()

    def move(self, step: int) -> None:
        self.list.move(step)
        self.show_card()

    def show_card(self) -> None:
        if isinstance(row := self.list.picked, Find):
            self.card.show(self._card(row))
        elif row:
            self.card.show(Pane("Note", [[Span(clean(row))]]))
        self.card.scroll_home(animate=False, immediate=True)

    def turn_page(self) -> None:
        """Down a long card, and from its end back to its top."""
        card = self.card
        below = 0 if card.scroll_y >= card.max_scroll_y else card.scroll_y + card.size.height - 1
        card.scroll_to(y=below, animate=False, immediate=True)

    def _row(self, row: Find | str) -> Line:
        if isinstance(row, str):
            return line(fit([dim("note")], self._width), "   ", clean(row).partition(": ")[2])
        fate, is_mended = self.review.fates[row], row in self.review.mended
        mark = Span(" ✓ ", "good") if is_mended else Span(" ! " if row.notes else "   ", "warn")
        name = Span(_title(row), "dim" if fate == "dropped" else "")
        return line(fit([Span(fate, _TONES[fate])], self._width), mark, name)

    def _card(self, find: Find) -> Pane:
        review = self.review
        said: list[Line] = [[Span(find.problem, "bad")]] if find.problem else []
        if explained := _EXPLAINED.get(review.fates[find]):
            said.append([Span(explained)])
        tone = "dim" if find in review.mended else "warn"
        said += [[Span("! ", tone), Span(clean(note))] for note in find.notes]
        card = Pane(_title(find), ())
        if not find.problem:
            room = self.app.size.width * 3 // 5 - 6  # less the borders and the scrollbar
            card = creature_card(
                review.library, find.name, find.fields, review.result.homebrew, room
            )
        numbers, sheet = card.lines[:1], card.lines[1:]  # in sight, however long its notes
        parts = ([*numbers, *said], sheet, [[dim(find.where)], *_as_printed(find)])
        return card._replace(lines=[each for part in parts if part for each in (*part, ())][:-1])

    def form(self, find: Find, mended: Callable[[], object]) -> Screen[None]:
        """The creature form, open on the field at fault if there is one."""
        from ..creature_form import creature_form

        review, values = self.review, find.fields

        def save(typed: Data) -> None:
            review.mend(find, {key: value for key, value in typed.items() if value})
            mended()

        fields = [
            field
            for field in sheet_fields(review.library.game)
            if field.name in values
            or (field.in_form and field is not COUNT and not field.makes_creature)
        ]
        return creature_form(
            _title(find),
            review.scope,
            fields,
            values,
            lambda typed: review.library.tried(typed, review.result.homebrew),
            save,
            find.problem.partition(": ")[0],
        )


def _title(find: Find) -> str:
    return clean(find.name) or find.where.replace("\\", "/").rpartition("/")[2]


def _as_printed(find: Find) -> list[Line]:
    values = find.printed or (find.fields.items() if find.problem else ())
    shown = [f"{label} {spell(text)[:_MOST_PRINTED]}" for label, text in values if label != "name"]
    return [[dim(clean(f"Written: {' · '.join(shown)}"))]] if shown else []
