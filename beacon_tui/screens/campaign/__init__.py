"""The campaign's screen: the party as it stands, and its fights."""

from .screen import CampaignScreen

__all__ = ["CampaignScreen"]
