"""The game's own verbs."""

from . import actions, checks, health

VERBS = (*actions.VERBS, *checks.VERBS, *health.VERBS)
