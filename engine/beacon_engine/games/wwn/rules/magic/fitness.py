"""Whom a power suits where its keys cannot say. The forecast keeps to this; a GM need not."""

from .. import effort
from ..conditions import is_undead
from .arts.marks import has_from, was_target
from .catalog import find
from .hooks import Cue, offered_if
from .using import can_pay


def _is_tagged(cue: Cue, *tags: str) -> bool:
    return any(effect.name.lower() in tags for effect in cue.who.effects)


@offered_if(
    "bewitching-distraction",
    "devils-bargain",
    "masters-vigor",
    "sanctified-ward",
    "shattering-strike",
    "spring-trap",
    "transubstantiation",
)
def _needs_a_lull(cue: Cue) -> bool:
    """Each takes peace, time or something made ready, which a fight does not give."""
    return False


@offered_if("smite-the-dead", "turn-false-life")
def _is_undead(cue: Cue) -> bool:
    return is_undead(cue.who)


@offered_if("wind-of-the-final-repose", "enfeebling-wave", "thoughts-like-razors")
def _is_living(cue: Cue) -> bool:
    return not is_undead(cue.who)


@offered_if("decree-of-ligneous-dissolution")
def _is_a_plant(cue: Cue) -> bool:
    return _is_tagged(cue, "plant")


@offered_if("decree-of-lithic-dissolution")
def _is_of_stone(cue: Cue) -> bool:
    return _is_tagged(cue, "stone", "rock")


@offered_if("swift-healing")
def _is_their_companion(cue: Cue) -> bool:
    return has_from(cue.who, "companion", cue.user)


@offered_if("psychic-conversion")
def _has_a_casting(cue: Cue) -> bool:
    return effort.can_cast(cue.user, 1)


@offered_if("swift-healer", "healers-knife")
def _has_the_touch(cue: Cue) -> bool:
    return can_pay(cue.user, find(cue.table, "healing-touch", "art", cue.user))


@offered_if("scourging-curse")
def _curses_nobody_else(cue: Cue) -> bool:
    return not any(has_from(each, "scourged", cue.user) for each in cue.table.opponents(cue.user))


@offered_if("smite-the-wicked")
def _is_not_yet_smitten(cue: Cue) -> bool:
    return not was_target(cue.table, cue.user, "smite-the-wicked", cue.who)


@offered_if("stunning-shock")
def _is_not_yet_shocked(cue: Cue) -> bool:
    return not was_target(cue.table, cue.user, "stunning-shock", cue.who)
