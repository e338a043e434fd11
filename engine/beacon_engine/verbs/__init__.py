"""The verbs that every game has."""

from typing import TYPE_CHECKING, Any

from ..language.declare import Verb
from . import conditions, flow, past, roster, scene

if TYPE_CHECKING:
    from ..game import Game


def shared_verbs(game: "Game[Any]") -> list[Verb]:
    return [
        *flow.VERBS,
        *roster.verbs(game),
        *conditions.VERBS,
        *scene.verbs(game),
        *past.VERBS,
    ]
