"""All that one seat may ask for at this moment."""

from beacon_engine.history.history import History
from beacon_engine.model.state import S

from .aliases import Aliases
from .declaring import declarations
from .moves import moves
from .option import Option
from .questions import answers, assists
from .reacting import reactions
from .scene import Seat, scene_of

__all__ = ["Option", "options"]


def options(history: History[S], alias: Aliases, who_id: str) -> list[Option]:
    """The most pressing first. Only a PC whom the players know of has any."""
    scene = scene_of(history)
    who = next((each for each in scene.players.characters if each.id == who_id), None)
    if who is None:
        return []
    seat = Seat(scene, alias, who)
    found = [*answers(seat), *assists(seat), *reactions(seat), *declarations(seat), *moves(seat)]
    return list({option.id: option for option in found}.values())
