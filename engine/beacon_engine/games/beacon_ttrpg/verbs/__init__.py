"""BEACON's own verbs."""

from . import actions, fighting, health, rounds

VERBS = (*fighting.VERBS, *health.VERBS, *actions.VERBS, *rounds.VERBS)
