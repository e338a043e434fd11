"""After a fight: how the party stands, downtime, and the scores."""

from .scores import ScoresScreen
from .screen import AftermathScreen

__all__ = ["AftermathScreen", "ScoresScreen"]
