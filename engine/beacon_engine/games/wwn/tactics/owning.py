"""Who has powers at all, which can be told without reading the tables of magic."""

from beacon_engine.model.text import exact
from beacon_engine.rules.shelf import at_hand

from ..stats import Combatant, Table, book

AFTERWARDS = {
    "hit", "missed", "felled", "struck", "spared", "hurt", "ally-hit", "foe-hurt", "ally-hurt",
    "ally-fell", "foe-fell",
}  # fmt: skip
"""The occasions on which an Instant can follow an attack, as a step of its own."""


def has_powers(table: Table, who: Combatant) -> bool:
    """If not, nothing of magic need be read. An Expert's second try is of no use in a fight."""
    sheet = who.stats.sheet
    by_foci = sheet.chosen_foci and set(sheet.all_powers) - {"masterful-expertise"}
    return bool(sheet.spells or sheet.arts or sheet.powers or by_foci or counted_powers(table, who))


def counted_powers(table: Table, who: Combatant) -> list[str]:
    """The homebrew that WHO has by a counter of its name."""
    rules = book(table)
    homebrew = [*at_hand(rules.power), *at_hand(rules.spell), *at_hand(rules.art)]
    return [name for each in who.counters if (name := exact(each.name, homebrew))]
