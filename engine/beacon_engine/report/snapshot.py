"""The state as one JSON object, for scripts."""

from typing import Any

from ..effects import ending
from ..state import Effect, Plain
from ..steps import Pending, Step
from ..table import Table
from .players import audience

JSON_VERSION = 1


def snapshot(
    table: Table[Any], latest: Step | None, pending: Pending | None, players: bool = False
) -> Plain:
    seen = audience(table, players)
    told = None if players else latest  # a check, like a question, may give a number away
    question = pending.question if pending and not players else None
    return {
        "version": JSON_VERSION,
        "game": table.game.name,
        "title": seen.title,
        "step": latest.number if latest else 0,
        "started": table.started,
        "round": table.round,
        "phase": table.phase,
        "active": seen.active.name if seen.active else None,
        "question": question
        and {
            "name": question.name,
            "prompt": question.prompt,
            "choices": [choice.value for choice in question.choices],
        },
        "outcome": told.outcome if told else None,
        "total": told.total if told else None,
        "warnings": told.warnings if told else [],
        "clocks": [
            {"name": c.name, "filled": c.filled, "segments": c.segments} for c in seen.clocks
        ],
        "combatants": [
            {
                "id": who.id,
                "name": who.name,
                "side": who.side,
                "pc": who.pc,
                "secret": who.secret,
                "state": table.game.state(who),
                "effects": [_effect(table, effect) for effect in seen.effects(who)],
                "stats": seen.numbers(who),
            }
            for who in seen.known
        ],
    }


def _effect(table: Table[Any], effect: Effect) -> Plain:
    source = table.find(effect.source)
    return {
        "name": effect.name,
        "kind": effect.kind,
        "level": effect.level,
        "detail": effect.detail,
        "source": source.name if source else None,
        "ends": ending(table, effect.ends),
    }
