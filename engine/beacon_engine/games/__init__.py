"""The games, each loaded only when it is wanted."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..text import exact, unknown

if TYPE_CHECKING:
    from ..game import Game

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


def load_game(word: str) -> "Game[Any]":
    game: Game[Any] = import_module(f"{__name__}.{game_name(word).replace('-', '_')}").GAME
    return game


def every_game() -> Iterator["Game[Any]"]:
    return map(load_game, GAMES)
