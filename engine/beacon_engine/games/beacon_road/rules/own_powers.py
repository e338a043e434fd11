"""A character's own version of a power: `interrupt:hunt`, `haunt:utter/will`, `bash:upgraded`."""

from collections.abc import Collection

from attrs import evolve

from ..book import ACTIONS, ATTRIBUTES, Power
from ..stats import Sheet


def _own(sheet: Sheet, name: str, among: Collection[str]) -> str:
    detail = sheet.power(name)
    return next((word for word in detail.split("/") if word in among), "") if detail else ""


def own_action(sheet: Sheet, name: str) -> str:
    return _own(sheet, name, ACTIONS)


def own_attribute(sheet: Sheet, name: str) -> str:
    return _own(sheet, name, ATTRIBUTES)


def has_upgrade(sheet: Sheet, name: str) -> bool:
    return bool(_own(sheet, name, ("upgraded",)))


def rolled_with(power: Power, action: str, attribute: str) -> Power:
    """The power with another action or attribute. An empty one stays as printed."""
    if not power.roll or not (action or attribute):
        return power
    printed = power.roll.split("/")
    roll = f"{action or printed[0]}/{attribute or printed[1]}"
    return power if roll == power.roll else evolve(power, roll=roll, spell=power.is_spell)


def own_version(sheet: Sheet, name: str, power: Power) -> Power:
    """What it needs of the printed action or attribute, it needs of the sheet's instead."""
    own = rolled_with(power, own_action(sheet, name), own_attribute(sheet, name))
    if own is power:
        return power
    instead = dict(zip(power.roll.split("/"), own.roll.split("/"), strict=True))
    return evolve(own, needs={instead.get(need, need): n for need, n in power.needs.items()})
