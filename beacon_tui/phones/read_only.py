"""Showing phones a file as it changes, with no app. With no GM to confirm one, no seats."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from beacon_saves.campaign_follower import CampaignFollower
from beacon_saves.follower import Follower
from beacon_saves.shares import Share

from .room import Room

_POLL_SECONDS = 0.05
_POLLS_BETWEEN_LOOKS = 10  # at a campaign's other files


class ReadOnlyTable:
    """A room that follows an encounter, or whichever of a campaign's fights is under way."""

    def __init__(self, path: Path, complain: Callable[[str], None]) -> None:
        self._file, self._complain = Follower(path), complain
        self._campaign = CampaignFollower(self._file) if self._file.live.is_campaign else None
        self._trouble = ""
        self.room = Room(Share.fresh(), seating=False)
        self._show()

    @property
    def _shown(self) -> Follower:
        return self._campaign.shown if self._campaign else self._file

    async def follow(self, until: Callable[[], bool]) -> None:
        polls = 0
        while not until():
            await asyncio.sleep(_POLL_SECONDS)
            polls += 1
            with self.room.faults.caught("following the fight"):
                self.catch_up(look_around=polls % _POLLS_BETWEEN_LOOKS == 0)

    def catch_up(self, look_around: bool = True) -> None:
        has_changed = self._shown.catch_up()
        if look_around and self._campaign:
            has_changed |= self._campaign.look_around()
        elif look_around:
            has_changed |= self._file.catch_up_with_the_party()
        if has_changed:
            self._show()

    def _show(self) -> None:
        shown = self._shown
        self.room.follow(shown.live, veiled=shown.live.is_campaign or shown.is_prepared)
        if shown.trouble and shown.trouble != self._trouble:
            self._complain(f"{shown.path.name} {shown.trouble}. Phones show how it last stood.")
        self._trouble = shown.trouble
