"""The toy game, which is no part of the product."""

import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from beacon_engine import GAMES, games
from beacon_saves.encounters import starting

TOY = "brawl"
TOY_FOLDER = Path(__file__).parent / "toy_game"


@contextmanager
def toy_registered():
    """The toy game as docs/adding-a-game.md has it: a package, a line of GAMES and an example."""
    package = f"{games.__name__}.{TOY}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(games, "__path__", [*games.__path__, str(TOY_FOLDER)])
        patch.setitem(GAMES, TOY, "Tavern Brawl")
        patch.setattr(starting, "get_data", lambda _, name: (TOY_FOLDER / name).read_bytes())
        try:
            yield
        finally:
            vars(games).pop(TOY, None)
            for name in [name for name in sys.modules if name.startswith(package)]:
                del sys.modules[name]
