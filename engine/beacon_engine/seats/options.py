"""All that one seat may ask for at this moment."""

from collections.abc import Iterator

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


def options(history: History[S], alias: Aliases, who_id: str) -> Iterator[Option]:
    """The most pressing first. Only a PC whom the players know of has any.

    Each is worked out as it is reached, so stop reading once the fight has changed.
    """
    scene = scene_of(history)
    who = next((each for each in scene.players.characters if each.id == who_id), None)
    if who is None:
        return
    seat, given = Seat(scene, alias, who), set()
    for kind in (answers, assists, reactions, declarations, moves):
        for option in kind(seat):
            if option.id not in given:
                given.add(option.id)
                yield option
