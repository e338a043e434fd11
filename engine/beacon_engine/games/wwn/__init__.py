"""Worlds Without Number, by Kevin Crawford."""

from .game import WorldsWithoutNumber

GAME = WorldsWithoutNumber()
