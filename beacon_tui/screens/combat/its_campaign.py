"""An open fight's campaign: following its party, going home to it, and the way to its screen."""

import time
from collections.abc import Callable
from pathlib import Path

from beacon_engine.model.errors import Refusal
from beacon_engine.model.views import Line, Span, dim
from beacon_saves.campaigns.entries import PREPARED, status_of
from beacon_saves.campaigns.fight import CampaignFight
from beacon_saves.tie import harmlessly

from ..base import Page

_LOOK_SECONDS = 0.5
_REST = 50  # times as long as a look took, so that searching for a lost campaign slows no key


class ItsCampaign:
    """It looks at the campaign from time to time, and calls `show` if there is news."""

    def __init__(self, screen: Page, fight: CampaignFight, show: Callable[[], None]) -> None:
        self._screen, self._fight, self._show = screen, fight, show

    @property
    def _is_tied(self) -> bool:
        """A copy can leave its campaign while it is open."""
        return self._fight.live.tie is self._fight

    @property
    def _is_prepared(self) -> bool:
        return status_of(self._fight.live.history) == PREPARED

    @property
    def _is_owed(self) -> bool:
        return self._is_tied and self._fight.needs_its_campaign and not self._is_prepared

    @property
    def title(self) -> str:
        return self._fight.campaign_title if self._is_tied else ""

    def words(self) -> Line:
        """For the header's right end."""
        if self._is_owed:
            return [
                Span("NOT CARRIED HOME" if self._is_over else "NOT TAKEN BACK", "warn"),
                dim(" · "),
            ]
        return [dim("carried home · ")] if self._is_tied and self._fight.is_home else ()

    @property
    def _is_over(self) -> bool:
        return not self._fight.live.history.encounter.fight.started

    def keep_looking(self, after: float = 0) -> None:
        self._screen.set_timer(max(_LOOK_SECONDS, after), self._look)

    def _look(self) -> None:
        began = time.process_time()
        # The party must not change under a form or a forecast.
        if self._is_owed or (self._is_tied and self._screen.is_active):
            with self._screen.app.guarded("looking at the campaign"):
                self._catch_up()
        self.keep_looking((time.process_time() - began) * _REST)

    def _catch_up(self) -> None:
        fight, live, was_owed = self._fight, self._fight.live, self._is_owed
        revision, news = live.revision, harmlessly(fight.catch_up)
        if not news and was_owed and not self._is_owed:  # the campaign took it in by itself
            name = live.history.encounter.title
            news = (
                f"{name} is carried home to {self.title}."
                if fight.is_home
                else f"What {name} carried home to {self.title} is taken back."
            )
        elif not news and live.revision != revision:
            news = f"This fight now has the party and house rules as they are in {self.title}."
        if news:
            self._screen.app.tell(news, "warn" if self._is_owed else "")
            self._show()

    def go_there(self, screen_for: Callable[[Path], Page]) -> None:
        """Close the fight, and show the campaign in its place."""
        app, fight = self._screen.app, self._fight
        app.tell(harmlessly(fight.meet))  # it may have been moved
        if fight.campaign_path is None:
            raise Refusal(f"The campaign {self.title} cannot be found.")
        app.replace_screen(screen_for(fight.campaign_path))
