"""Keeping up with whichever of a campaign's fights is under way. It takes no lock."""

from contextlib import suppress
from pathlib import Path

from beacon_engine.campaign.homecoming import carried
from beacon_engine.model.errors import Refusal

from . import disk
from .campaigns.campaign import Campaign
from .campaigns.entries import DONE, status_of
from .follower import Follower


class CampaignFollower:
    """`shown` follows the fight under way, and between fights the campaign itself."""

    def __init__(self, campaign: Follower) -> None:
        self.shown = self._campaign = campaign
        self._fights: dict[str, Follower] = {}  # by id: all that are not done, and the one shown
        self._unreadable: dict[Path, disk.Signature] = {}
        self.look_around()

    def look_around(self) -> bool:
        """Look at the campaign and its fights, and return whether there is anything new to show."""
        before = self.shown
        changed = [each for each in (self._campaign, *self._fights.values()) if each.catch_up()]
        self._fights = {
            fight.id: follower
            for fight in Campaign(self._campaign.live).fights
            if fight.status != DONE or self._fights.get(fight.id) is before
            if (follower := self._follower_of(fight.id, fight.path))
        }
        under_way = [f for f in self._fights.values() if f.live.history.encounter.fight.started]
        latest = max(under_way, key=lambda fight: fight.modified, default=None)
        self.shown = latest or self._just_over() or self._campaign
        return self.shown is not before or before in changed

    def _follower_of(self, fight_id: str, path: Path) -> Follower | None:
        known = self._fights.get(fight_id)
        if known and known.path == path:
            return known
        if self._unreadable.get(path) != (signature := disk.signature(path)):
            with suppress(Refusal):
                return Follower(path, with_its_party=False)
            self._unreadable[path] = signature
        return None

    def _just_over(self) -> Follower | None:
        """A finished fight stays in sight until the campaign has moved on from its homecoming."""
        history = self._campaign.live.history
        for key, fight in self._fights.items():
            if fight is self.shown and status_of(fight.live.history) == DONE:
                last = len(history.steps) - 1
                return fight if max(carried(history, key).values(), default=last) == last else None
        return None
