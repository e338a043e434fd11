"""Arts that change another art's price or figures."""

from attrs import evolve

from ...book.powers import Power
from ...stats import Combatant

_TOUCHES = ("healing-touch", "swift-healer", "healers-knife")
_CHEAP_PURGE_LEVEL = 7


def improved(name: str, power: Power, who: Combatant) -> Power:
    """An art as this user has it."""
    sheet = who.stats.sheet
    if name in _TOUCHES and "empowered-healer" in sheet.arts:
        healing, damage = (dice and f"{dice}+{{level}}" for dice in (power.healing, power.damage))
        power = evolve(power, healing=healing, damage=damage)
    if name == "healing-touch" and "facile-healer" in sheet.arts:
        return evolve(power, effort="")
    if name == "purge-ailment" and sheet.rank >= _CHEAP_PURGE_LEVEL:
        return evolve(power, effort="scene")
    if name == "change-form" and "pliant-flesh" in sheet.arts:
        return evolve(power, action="on-turn", once="round")
    if name == "life-bridge" and who.has(name):
        return evolve(power, effort="")
    return power
