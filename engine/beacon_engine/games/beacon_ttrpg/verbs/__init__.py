"""BEACON's own verbs."""

from . import abilities, actions, checks, fighting, health, rounds

VERBS = (
    *fighting.VERBS,
    *health.VERBS,
    *actions.VERBS,
    *abilities.VERBS,
    *checks.VERBS,
    *rounds.VERBS,
)
