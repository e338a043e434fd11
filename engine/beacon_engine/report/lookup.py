"""Everything that can be looked up in a game."""

from beacon_engine.game import Game
from beacon_engine.model.state import S
from beacon_engine.model.views import Entry
from beacon_engine.rules.table import Table


def entries(game: Game[S], table: Table[S]) -> list[Entry]:
    return [
        *(
            Entry(name, rule.strength, rule.text)
            for name, rule in game.rules.effects(table).items()
        ),
        *game.view.entries(table),
        *(Entry(rule.name, "house rule", rule.help) for rule in game.rules.house_rules.values()),
        *(Entry(v.name, "command", f"{v.help}. {v.usage}") for v in game.verbs.values()),
    ]
