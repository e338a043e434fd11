"""The game's own verbs."""

from . import actions, arts, checks, health

VERBS = (*actions.VERBS, *arts.VERBS, *checks.VERBS, *health.VERBS)
