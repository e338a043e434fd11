"""Worlds Without Number, by Kevin Crawford."""

from .game import GAME

__all__ = ["GAME"]
