"""What a phone shows its own player: their numbers, effects, powers and counters."""

from beacon_engine.history.history import History
from beacon_engine.model.data import Data
from beacon_engine.model.state import Effect, S
from beacon_engine.model.views import text_of
from beacon_engine.report.players import Players, players_of
from beacon_engine.rules.effects import duration, label

from .aliases import Aliases
from .spans import spans
from .table_view import standing


def own_view(history: History[S], alias: Aliases, who_id: str, veiled: bool = False) -> Data | None:
    """None unless this is a PC of the party whom the players know of."""
    seen = players_of(history, veiled)
    who = next((each for each in seen.characters if each.id == who_id), None)
    if who is None:
        return None
    return standing(seen, alias, who) | {
        "my_turn": who in seen.acting,
        "up_next": seen.up_next == who_id,
        "panes": [
            {"title": pane.title, "lines": [spans(line) for line in pane.lines]}
            for pane in seen.own_panes(who)
        ],
        "effects": [_effect(seen, effect) for effect in seen.named_effects(who)],
        "powers": [
            {"name": move.label.text, "about": text_of(move.about).strip(" ·,")}
            for move in seen.moves(who)
        ],
        "counters": [
            {"name": each.name, "left": each.left, "max": each.max} for each in seen.counters(who)
        ],
    }


def _effect(seen: Players[S], effect: Effect) -> Data:
    table = seen.public
    lasts = duration(table, effect.ends)
    return {
        "name": label(table, effect),
        "tone": table.view.tone(effect),
        "rule": f"{seen.rule_text(effect)} {lasts and f'It lasts {lasts}.'}".strip(),
    }
