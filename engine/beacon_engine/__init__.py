"""The rules of Beacon TUI: no files, no clock, no global random and no screen."""

from .errors import Refusal
from .games import GAMES

__all__ = ["GAMES", "Refusal"]
