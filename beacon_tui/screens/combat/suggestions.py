"""The list that stands in the log's place while a command is typed or a choice is open."""

from beacon_engine.model.views import Line, Pane, Span, Suggestion, dim, line

from ...lines.fitting import cells, fit
from ...lines.roster_rows import short_name
from ...styles.tones import plain_content
from ...widgets.pick_list import PickList
from ..open_question import OpenQuestion
from .typed_line import TypedLine

_MEASURED = 120
_WIDEST_NAME = 28


class SuggestionList(PickList[Suggestion]):
    def __init__(self) -> None:
        super().__init__(classes="pane -lit")
        self._shown: object = None

    def show_for(self, mode: TypedLine | OpenQuestion) -> None:
        kind, items, index = mode.listing
        self.border_title = plain_content(mode.title)
        shown = (kind, items, kind == "choices" and bool(mode.text))
        if shown == self._shown and index == self.highlighted:
            return
        self._shown = shown
        measured = items if kind == "aim" else items[:_MEASURED]
        widest = max((cells(item.label or item.text) for item in measured), default=0)

        def row(item: Suggestion) -> Line:
            name, about = item.label or item.text, line(dim(item.help))
            if kind != "choices":  # a choice must be read whole
                name = short_name(name, _WIDEST_NAME)
            padded = fit([Span(name)], max(cells(name), min(widest, _WIDEST_NAME)) + 2)
            if isinstance(mode, OpenQuestion):
                return line(Span(f"{mode.digit_of(item):2}", "accent strong"), padded, about)
            return line(padded, _numbers(mode, item) or about)

        self.show(items, row, index)


def _numbers(typing: TypedLine, item: Suggestion) -> Line:
    if not typing.adding or item.text not in typing.adding.creatures:
        return ()
    from ...lines.card import creature_numbers

    library = typing.session.live.library
    return creature_numbers(library, item.text, typing.adding.creatures[item.text])


def picked_card(typing: TypedLine) -> Pane | None:
    """The card of the creature that the library's list points at."""
    picked = typing.listing.picked
    if not (typing.adding and picked and picked.text in typing.adding.creatures):
        return None
    from ...lines.card import creature_card

    library = typing.session.live.library
    return creature_card(library, picked.text, typing.adding.creatures[picked.text])
