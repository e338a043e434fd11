"""Beacon Road, by Matthew O'Connor, based on John Harper's Blades in the Dark."""

from .game import GAME

__all__ = ["GAME"]
