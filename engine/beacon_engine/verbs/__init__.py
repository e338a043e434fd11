"""The verbs that every game has."""

from collections.abc import Iterable, Sequence

from beacon_engine.language.declare import Field, Verb
from beacon_engine.rules.protocols import HouseRule

from . import conditions, counters, flow, groups, history, homebrew, roster, scene, waves
from .triggers import verbs as triggers


def shared_verbs(fields: Sequence[Field], house_rules: Iterable[HouseRule]) -> list[Verb]:
    """`add` and `set` take a game's fields, and `option` its house rules."""
    return [
        *flow.VERBS,
        *roster.verbs(fields),
        *conditions.VERBS,
        *scene.verbs(house_rules),
        *homebrew.VERBS,
        *groups.VERBS,
        *waves.VERBS,
        *counters.VERBS,
        *triggers.VERBS,
        *history.VERBS,
    ]
