"""Tavern Brawl: a toy game, which proves docs/adding-a-game.md."""

from .game import GAME

__all__ = ["GAME"]
