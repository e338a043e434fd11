"""Beacon Road's own verbs."""

from . import blessings, checks, fighting, health, rounds

VERBS = (*fighting.VERBS, *health.VERBS, *rounds.VERBS, *checks.VERBS, *blessings.VERBS)
