"""The screen that a saved file opens on."""

from functools import partial
from pathlib import Path

from beacon_saves.encounters.glance import holds_a_campaign
from beacon_saves.settings import Settings

from .combat.screen import CombatScreen
from .combat.session import Session


def screen_for(path: Path, settings: Settings) -> CombatScreen:
    """A campaign's screen, or a fight's."""
    if holds_a_campaign(path):
        from .campaign import CampaignScreen

        return CampaignScreen(path, settings)
    return CombatScreen(Session(path, settings), partial(screen_for, settings=settings))
