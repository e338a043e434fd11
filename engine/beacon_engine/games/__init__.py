"""The games, each loaded only when it is wanted."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from beacon_engine.model.text import exact, unknown

if TYPE_CHECKING:  # so that naming the games loads none of the rules
    from beacon_engine.game import Game

GAMES = {
    "beacon-road": "Beacon Road",
    "wwn": "Worlds Without Number",
    "beacon-ttrpg": "BEACON",
    "aspects": "Aspects of Nature",
}
DEFAULT_GAME = "beacon-road"


def game_name(word: str) -> str:
    """The game that a word names, by its short name or its title."""
    for name, title in GAMES.items():
        if exact(word, (name, title)):
            return name
    raise unknown(word, GAMES, "game")


def load_game(word: str) -> "Game[object]":
    game: Game[object] = import_module(f"{__name__}.{game_name(word).replace('-', '_')}").GAME
    game.every_game = every_game
    return game


def every_game() -> Iterator["Game[object]"]:
    return map(load_game, GAMES)
