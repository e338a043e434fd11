"""The state as one JSON object, for scripts."""

from beacon_engine.model.data import Data
from beacon_engine.model.state import LATER, Effect, S, Trigger
from beacon_engine.model.steps import Pending, Step
from beacon_engine.model.text import on_its_lines
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.effects import ending
from beacon_engine.rules.table import Table
from beacon_engine.verbs.triggers.wording import commands_text, event_text

from .players import audience

JSON_VERSION = 1


def snapshot(
    table: Table[S], latest: Step | None, pending: Pending | None, players: bool = False
) -> Data:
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
        "acting": [who.name for who in seen.acting],
        **({} if players else _prepared(table)),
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
                "state": table.state(who),
                "effects": [_effect(table, effect) for effect in seen.effects(who)],
                "counters": [
                    {"name": c.name, "left": c.left, "max": c.max} for c in seen.counters(who)
                ],
                **({} if players else _for_the_gm(who)),
                "stats": seen.numbers(who),
            }
            for who in seen.known
        ],
    }


def _prepared(table: Table[S]) -> Data:
    def trigger(each: Trigger) -> Data:
        return {"event": event_text(table, each), "commands": commands_text(table, each)}

    return {
        "triggers": [trigger(each) for each in table.triggers.values()],
        "offers": [trigger(each) for each in table.offers],
        "brief": on_its_lines(table.brief) or None,
    }


def _for_the_gm(who: Combatant[S]) -> Data:
    arrives = "later" if who.arrives == LATER else who.arrives
    return {"notes": on_its_lines(who.notes) or None, "group": who.group, "arrives": arrives}


def _effect(table: Table[S], effect: Effect) -> Data:
    source = table.find(effect.source)
    return {
        "name": effect.name,
        "kind": effect.kind,
        "level": effect.level,
        "detail": effect.detail,
        "source": source.name if source else None,
        "ends": ending(table, effect.ends),
    }
