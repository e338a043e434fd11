"""The Elementalist's arts, where their keys are not enough."""

from beacon_engine.language.targets import handle

from ....stats import Combatant, Table
from ...moments import Blow, on_damage
from ..hooks import Cue, offered_if, on_use
from ..use import Use


@on_use("rune-of-destruction")
def _lay_or_set_off(use: Use) -> None:
    if use.targets:
        use.apply()
    else:
        use.table.say(f"When it goes off: `art {use.name} WHO by={handle(use.user)} free=yes`.")


@on_damage("thermal-shield", "steps-of-air")
def _cancel(table: Table, who: Combatant, blow: Blow) -> None:
    blow.amount = 0


@offered_if("thermal-shield")
def _is_fire_or_frost(cue: Cue) -> bool:
    return bool({"fire", "frost"} & {*cue.words})


@offered_if("steps-of-air")
def _is_a_fall(cue: Cue) -> bool:
    return bool({"fall", "falling"} & {*cue.words})
