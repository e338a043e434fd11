"""Beacon Road's own verbs."""

from . import answers, attacks, blessings, checks, defending, health, powers, rounds
from .reacting import open_to_interrupts

_DECLARED = (
    *attacks.VERBS,
    *powers.VERBS,
    *defending.VERBS,
    *health.VERBS,
    *rounds.VERBS,
    *checks.VERBS,
    *blessings.VERBS,
    answers.GIVE,
)
VERBS = tuple(map(open_to_interrupts, _DECLARED))
