"""Worlds Without Number's own verbs."""

from . import checks, fighting, health, maneuvers, rounds

VERBS = (*fighting.VERBS, *health.VERBS, *rounds.VERBS, *checks.VERBS, *maneuvers.VERBS)
