"""Aspects of Nature, by itsMapleLeaf."""

from .game import Aspects

GAME = Aspects()
