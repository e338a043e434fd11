"""Beacon Road's own verbs."""

from . import answers, attacks, blessings, checks, defending, health, powers, rounds

VERBS = (
    *attacks.VERBS,
    *powers.VERBS,
    *defending.VERBS,
    *health.VERBS,
    *rounds.VERBS,
    *checks.VERBS,
    *blessings.VERBS,
    answers.GIVE,
)
