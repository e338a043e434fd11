"""Beacon Road's own verbs."""

from . import attacks, blessings, checks, consequences, defending, health, powers, rounds
from .reacting import open_to_interrupts

_DECLARED = (
    *attacks.VERBS,
    *powers.VERBS,
    *defending.VERBS,
    *health.VERBS,
    *rounds.VERBS,
    *checks.VERBS,
    *blessings.VERBS,
    consequences.GIVE,
)
VERBS = tuple(map(open_to_interrupts, _DECLARED))
