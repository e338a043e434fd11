"""What can be looked up, beside the effects."""

from collections.abc import Iterator

from beacon_engine.model.views import Entry
from beacon_engine.rules.rulebook import read_data

from ..book import COSTS, RULEBOOK, TRAITS, Weapon, combat_actions
from ..fields import weapon_summary
from ..stats import Table, book


def _weapon_text(weapon: Weapon) -> str:
    scores = " or ".join(map(str.capitalize, weapon.attributes))
    reach = f"range {weapon.range} feet" if weapon.range else ""
    traits = (TRAITS[trait] for trait in weapon.traits)
    return ", ".join(filter(None, (weapon_summary(weapon), scores, reach, *traits))) + "."


def entries(table: Table) -> Iterator[Entry]:
    for name, action in combat_actions().items():
        yield Entry(name, "action", f"{COSTS[action.cost]}. {action.text}")
    for name, weapon in book(table).weapon.items():
        yield Entry(name, "weapon", _weapon_text(weapon))
    for name, armor in book(table).armor.items():
        text = f"AC {armor.ac}, {armor.weight}."
        if armor.sealed:
            text += " Turns plain one-handed weapons whose Shock stops short of AC 16."
        yield Entry(name, "armor", text)
    rulings = read_data(RULEBOOK.package, "rulings.toml")
    yield from (Entry(name, "rule", text) for name, text in rulings["rule"].items())
    for code, text in rulings["trait"].items():
        yield Entry(TRAITS[code].replace(" ", "-"), "trait", f"{code}. {text}")
