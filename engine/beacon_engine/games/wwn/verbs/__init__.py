"""Worlds Without Number's own verbs."""

from . import checks, effort, fighting, health, magic, maneuvers, rounds

_MODULES = (fighting, health, rounds, magic, effort, checks, maneuvers)
VERBS = tuple(
    health.with_sparing(magic.with_instants(verb)) for module in _MODULES for verb in module.VERBS
)
