"""BEACON, by Pirate Gonzalez Games. It is no relation to Beacon Road."""

from .game import GAME

__all__ = ["GAME"]
