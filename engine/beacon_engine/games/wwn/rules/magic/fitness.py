"""Whom a power suits where its keys cannot say. The forecast keeps to this; a GM need not."""

from .. import effort
from .arts.marks import has_from, was_target
from .catalog import find
from .hooks import Cue, offered_if
from .using import can_pay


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
