"""The Fights pane."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual import events
from textual.message import Message

from beacon_engine.model.views import Line
from beacon_saves.campaigns.campaign import Campaign
from beacon_saves.campaigns.entries import Fight

from ...lines.fitting import hidden_count, scroll_to, wrap_all
from ...widgets.lines_view import LinesView
from .fight_lines import is_to_be_rated, row

if TYPE_CHECKING:
    from ...fight_ratings import FightRatings, Rating

_WHEEL = 2  # rows


class FightList(LinesView):
    """It makes only the rows in sight."""

    BORDER_TITLE = "Fights"

    class Pointed(Message):
        """The mouse asks for the fight at this place."""

        def __init__(self, place: int, is_click: bool) -> None:
            super().__init__()
            self.place, self.is_click = place, is_click

    def __init__(self, campaign: Campaign, empty: Sequence[Line]) -> None:
        super().__init__(classes="pane")
        self.campaign, self._empty = campaign, empty
        self.fights, self.current = campaign.fights, campaign.current
        self.place = self.fights.index(self.current) if self.current else len(self.fights) - 1
        self.has_cursor = bool(self.fights)
        self.ratings: FightRatings | None = None
        self._top: int | None = None

    @property
    def selected(self) -> Fight | None:
        return self.fights[self.place] if self.fights else None

    @property
    def to_be_rated(self) -> list[Fight]:
        top = self._top or 0
        return list(filter(is_to_be_rated, self.fights[top : top + self.size.height]))

    def rating_of(self, fight: Fight) -> "Rating | None":
        return self.ratings.of(fight) if self.ratings and is_to_be_rated(fight) else None

    def read_again(self) -> bool:
        """The cursor stays with its fight. Returns whether anything has changed."""
        fights, was = self.campaign.fights, self.selected
        if fights == self.fights:
            return False
        self.fights, self.current = fights, self.campaign.current
        self.select(was.id if was else "")
        self.has_cursor = self.has_cursor and bool(fights)
        return True

    def select(self, fight_id: str) -> None:
        places = (place for place, fight in enumerate(self.fights) if fight.id == fight_id)
        self.go_to(next(places, self.place))

    def go_to(self, place: int) -> None:
        self.place = max(0, min(place, len(self.fights) - 1))

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        count = len(self.fights)
        first = self.place - 1 if self._top is None else self._top  # with what is to come beneath
        top = self._top = scroll_to(first, self.place, count, height)
        if (hidden := hidden_count(top, count, height)) != (self.border_subtitle or ""):
            self.border_subtitle = hidden
        if not self.fights:
            return wrap_all(self._empty, width)
        cursor = self.selected if self.has_cursor else None
        return [
            row(fight, self.rating_of(fight), fight == self.current, fight is cursor, width)
            for fight in self.fights[top : top + height]
        ]

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (place := (self._top or 0) + offset.y) < len(self.fights):
            self.post_message(self.Pointed(place, is_click=True))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Pointed(self.place + _WHEEL, is_click=False))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Pointed(self.place - _WHEEL, is_click=False))
