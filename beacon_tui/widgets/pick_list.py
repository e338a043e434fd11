"""A list to pick from, of any length, that is steered from elsewhere."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from textual import events
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from beacon_engine.model.views import Line, dim

from ..styles.tones import content

T = TypeVar("T")
_LONGEST_TO_GO_ROUND = 500


class PickList(OptionList, Generic[T], can_focus=False):
    """The focus stays in the input that filters it. Rows are made only as they come near."""

    class Clicked(Message):
        """A row has been clicked, and is now highlighted. `again`: it already was."""

        def __init__(self, again: bool) -> None:
            super().__init__()
            self.again = again

    def __init__(self, empty: str = "Nothing matches.", classes: str = "") -> None:
        super().__init__(classes=classes, markup=False)
        self.items: Sequence[T] = ()
        self._row: Callable[[T], Line] = lambda item: ()
        self._empty = empty

    @property
    def picked(self) -> T | None:
        return self.items[self.highlighted] if self.items and self.highlighted is not None else None

    def show(self, items: Sequence[T], row: Callable[[T], Line], index: int | None = 0) -> None:
        """With no `index`, nothing is highlighted."""
        self.items, self._row = items, row
        self.set_options([] if items else [Option(content([dim(self._empty)]), disabled=True)])
        self._make_rows(index or 0)
        if items and index is not None:
            self.highlighted = min(index, len(items) - 1)
        self._count_hidden()

    def redraw(self) -> None:
        """Make the rows again where they are, after their items have changed."""
        for index, option in enumerate(self.options if self.items else ()):
            row = content(self._row(self.items[index]))
            if row != option.prompt:
                self.replace_option_prompt_at_index(index, row)

    def move(self, step: int) -> None:
        """One step goes round the ends; a page stops at them."""
        if not self.items:
            return
        last = len(self.items) - 1
        goes_round = abs(step) == 1 and last < _LONGEST_TO_GO_ROUND
        if self.highlighted is None:
            index = last if step < 0 and goes_round else 0
        elif goes_round:
            index = (self.highlighted + step) % (last + 1)
        else:
            index = max(0, min(self.highlighted + step, last))
        self._make_rows(index)
        self.highlighted = index

    def _make_rows(self, near: int) -> None:
        """Up to a screenful past this one."""
        if more := self.items[self.option_count : near + self.app.size.height]:
            self.add_options([Option(content(self._row(item))) for item in more])

    def _count_hidden(self) -> None:
        room, above = self.scrollable_content_region.height, round(self.scroll_y)
        below = len(self.items) - above - room if room else 0
        counts = (f"{arrow} +{count}" for arrow, count in (("↑", above), ("↓", below)) if count > 0)
        self.border_subtitle = " ".join(counts)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._make_rows(round(new_value))
        self._count_hidden()

    def on_resize(self) -> None:
        self._make_rows(round(self.scroll_y))
        self._count_hidden()

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        index = event.style.meta.get("option")
        if index is not None and self.items:
            again, self.highlighted = index == self.highlighted, index
            self.post_message(self.Clicked(again))
