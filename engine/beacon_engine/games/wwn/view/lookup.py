"""What can be looked up, beside the effects."""

from collections.abc import Iterator

from beacon_engine.dice.notation import plus
from beacon_engine.model.views import Entry
from beacon_engine.rules.rulebook import read_data

from ..book import COSTS, RULEBOOK, TRAITS, Weapon, combat_actions
from ..book.classes import (
    TOP_LEVEL,
    character_classes,
    class_abilities,
    may_be_full,
    title_of,
    training,
)
from ..fields import weapon_summary
from ..rules.magic.catalog import KINDS, Known, shelf
from ..stats import Table, book
from .powers import described


def _weapon_text(weapon: Weapon) -> str:
    scores = " or ".join(map(str.capitalize, weapon.attributes))
    reach = f"range {weapon.range} feet" if weapon.range else ""
    traits = (TRAITS[trait] for trait in weapon.traits)
    return ", ".join(filter(None, (weapon_summary(weapon), scores, reach, *traits))) + "."


def _class_text(name: str) -> str:
    each = character_classes()[name]
    whole = may_be_full(name)
    first, last = (training((name,), level) for level in (1, TOP_LEVEL))
    scores = "/".join(map(str.capitalize, each.effort_scores))
    figures = (
        f"hit dice {plus('1d6', first.hit_die)}",
        f"attack +{first.attack} to +{last.attack}",
        each.effort_skill and f"Effort by {each.effort_skill.capitalize()} and {scores}",
        last.casting and f"spells up to level {last.casting.spell_level}",
        *map(title_of, first.abilities),
    )
    kind = "Full or partial. When full" if whole else "Partial only"
    return f"{each.text} {kind}: {', '.join(part for part in figures if part)}."


def _characters(table: Table) -> Iterator[Entry]:
    for name in character_classes():
        yield Entry(name, "class", _class_text(name))
    for name, text in class_abilities().items():
        yield Entry(name, "class ability", text)
    for name, focus in book(table).focus.items():
        second = focus.second_text and f" Level 2: {focus.second_text}"
        yield Entry(name, "focus", f"{focus.text}{second}")
    for kind in KINDS:
        for name, power in shelf(table, kind).items():
            yield Entry(name, kind, described(Known(name, kind, power)))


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
    yield from _characters(table)
