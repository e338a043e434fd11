"""BEACON, by Pirate Gonzalez Games. It is no relation to Beacon Road."""

from .game import Beacon

GAME = Beacon()
