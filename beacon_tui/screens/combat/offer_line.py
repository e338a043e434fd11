"""The line above the command line that holds what a trigger or a phone offers."""

from collections.abc import Callable, Sequence

from textual import events

from beacon_engine.model.state import Trigger
from beacon_engine.model.views import Line, Span, dim, joined, line
from beacon_engine.verbs.triggers.wording import commands_text, event_in_words

from ...lines.fitting import fit, spread, width_of, wrap
from ...widgets.lines_view import LinesView
from ..offers import Offers
from .session import Session

_MOST_ROWS = 2


class OfferLine(LinesView):
    """The first offer, a count of the rest, and the keys. `act` gets the verb that is clicked."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "OfferLine { height: 1; padding: 0 1; background: $panel; }"

    def __init__(self, session: Session, offers: Offers, act: Callable[[str], None]) -> None:
        super().__init__()
        self._session, self._offers, self._act = session, offers, act
        self._words: Line = ()
        self._keys: Line = ()
        self._height = 1

    def show(self) -> None:
        history, offer = self._session.history, self._offers.head
        self.display = offer is not None
        if offer is None:
            return
        keys = [self._key("accept"), self._key("dismiss")]
        if isinstance(offer, Trigger):
            self._words = line(
                Span(f"{event_in_words(history.shown, offer)}: ", "warn strong"),
                "; ".join(commands_text(history.shown, offer)) + "?",
            )
        else:
            self._words = [Span(offer.words, "accent strong")]
            if history.pending and not self._offers.cuts_in:
                keys = [[dim("after the question")]]
        more = [[dim(f"+{others} more")]] if (others := len(self._offers) - 1) else []
        self._keys = line("  ", joined([*more, *keys]))
        self._fit()

    def _key(self, action: str, word: str = "") -> Line:
        key = self._session.keymap.key(action)
        return [Span(key, "accent strong", action), Span(f" {word or action}", "", action)]

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        height = len(self.make_lines(self.app.size.width - 2, _MOST_ROWS))
        if height != self._height:
            self.styles.height = self._height = height
        self.redraw()

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        room = width - width_of(self._keys)
        if width_of(self._words) <= room:
            return [spread(self._words, self._keys, width)]
        first, *rest = wrap(self._words, width)
        tail = [span for row in rest for span in row]
        has_more = width_of(tail) > room and isinstance(self._offers.head, Trigger)
        whole = line("  ", self._key("prepared", "read all")) if has_more else ()
        return [fit(first, width), spread(tail, line(whole, self._keys), width)]

    def on_click(self, event: events.Click) -> None:
        if action := self.clicked(event):
            self._act(action)
