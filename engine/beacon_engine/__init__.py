"""The rules of Beacon TUI: no files, no clock, no global random and no screen."""

from .games import GAMES
from .model.errors import Refusal

__all__ = ["GAMES", "Refusal"]
