"""Everything that can be looked up in a game."""

from typing import Any

from ..table import Table
from ..verbs.conditions import strength
from ..view import Entry


def entries(table: Table[Any]) -> list[Entry]:
    game = table.game
    return [
        *(Entry(name, strength(rule), rule.text) for name, rule in game.effects(table).items()),
        *game.entries(table),
        *(Entry(rule.name, "house rule", rule.help) for rule in game.house_rules.values()),
        *(Entry(v.name, "command", f"{v.help}. {v.usage}") for v in game.verbs.values()),
    ]
