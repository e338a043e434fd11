"""What a power costs in stress, after Spellcraft and Bargain."""

from ..book import Power
from ..stats import Combatant, Table
from .budgets import take_stress


def _printed_stress(power: Power, reacting: bool) -> int:
    return power.react_stress if reacting and power.react_stress else power.stress


def _casting_action(power: Power) -> str:
    return power.roll.partition("/")[0] or "utter"


def _after_spellcraft(who: Combatant, power: Power, reacting: bool) -> int:
    sheet, cost = who.stats.sheet, _printed_stress(power, reacting)
    if power.is_spell and sheet.has("spellcraft"):
        cost -= sheet.rating(_casting_action(power))
    return max(0, cost)


def _is_bargained(who: Combatant, power: Power) -> bool:
    return who.stats.sheet.has("bargain") and (power.is_spell or power.needs_ability == "ritual")


def stress_cost(who: Combatant, power: Power, reacting: bool = False) -> int:
    if not _printed_stress(power, reacting):
        return 0
    return 0 if _is_bargained(who, power) else _after_spellcraft(who, power, reacting)


def pay_stress(table: Table, who: Combatant, power: Power, reacting: bool) -> None:
    if table.unattended:
        take_stress(table, who, stress_cost(who, power, reacting))
        return
    printed, cost = _printed_stress(power, reacting), _after_spellcraft(who, power, reacting)
    if who.pc and cost < printed:
        action = _casting_action(power)
        rating = f"{action.capitalize()} {who.stats.sheet.rating(action)}"
        table.tell(who, f"Spellcraft: {printed} stress less {rating} is {cost}.")
    if cost and _is_bargained(who, power):
        table.tell(who, f"Bargain: {who} takes no stress, and owes the pact {cost}.")
    else:
        take_stress(table, who, cost)
