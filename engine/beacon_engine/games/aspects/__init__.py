"""Aspects of Nature, by itsMapleLeaf."""

from .game import GAME

__all__ = ["GAME"]
