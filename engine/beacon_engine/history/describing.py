"""Turning combatants back into the fields that a sheet or the library holds."""

from attrs import evolve

from beacon_engine.model.data import Data
from beacon_engine.model.state import LATER, Effect, S, Trigger
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.long_durations import this_round
from beacon_engine.rules.protocols import Protocols
from beacon_engine.rules.table import Table
from beacon_engine.verbs.counters import counter_records
from beacon_engine.verbs.triggers.setting import as_record, own_triggers


def fields_of(game: Protocols[S, Table[S]], who: Combatant[S]) -> Data:
    """What a sheet or the library keeps of a combatant."""
    standing = {"pc": who.pc, "ally": who.side == "party" and not who.pc, "secret": who.secret}
    prepared = {
        "group": who.group,
        "arrives": "later" if who.arrives == LATER else who.arrives,
        "notes": who.notes,
        "counter": counter_records(who, game.rules.sheet_counters(who)),
    }
    return {
        "name": who.name,
        **{k: True for k, v in standing.items() if v},
        **game.rules.describe(who),
        **{name: value for name, value in prepared.items() if value},
    }


def library_entry(table: Table[S], who: Combatant[S]) -> Data:
    """Its fields and its own triggers, less its place in this one fight."""
    fields = fields_of(table.game, who)
    entry = {k: v for k, v in fields.items() if k not in ("secret", "group", "arrives")}
    triggers = [as_record(table, each, who.id) for each in own_triggers(table, who).values()]
    return entry | ({"when": triggers} if triggers else {})


def sheet_entry(table: Table[S], who: Combatant[S]) -> Data:
    """Its fields, its tags and the triggers that it brought."""
    tags = [_tag_record(table, effect) for effect in who.effects if effect.kind == "tag"]
    brought = (each for each in unspent_triggers(table) if each.owner == who.id)
    more = {"tag": tags, "when": [as_record(table, each, who.id) for each in brought]}
    return fields_of(table.game, who) | {name: value for name, value in more.items() if value}


def unspent_triggers(table: Table[S]) -> list[Trigger]:
    """Those that are set, and those whose offer has yet to be taken."""
    waiting = list(table.triggers.values())
    for offer in table.offers:
        if (unfired := evolve(offer, actors=())) not in waiting:
            waiting.append(unfired)
    return waiting


def _tag_record(table: Table[S], tag: Effect) -> Data:
    rounds = tag.ends and max(1, (tag.ends.round or 0) - this_round(table))
    record = {"text": tag.name, "secret": tag.secret, "rounds": rounds}
    return {name: value for name, value in record.items() if value}
