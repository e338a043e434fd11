"""Writing sheets, and changing entries of one without losing its comments."""

import json
import re
from collections.abc import Mapping
from typing import Any

from beacon_engine.history.describing import sheet_entry, unspent_triggers
from beacon_engine.model.data import Data, to_data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew, Trigger
from beacon_engine.model.text import LINE_BREAK, exact
from beacon_engine.rules.table import Table
from beacon_engine.verbs.triggers.setting import as_record, still_meant
from beacon_engine.verbs.triggers.wording import commands_text, event_text

from .sheets import Sheet

_as_json = json.JSONEncoder(ensure_ascii=False).encode
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def toml_value(value: object) -> str:
    if type(value) is int:
        return str(value)
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(k)} = {toml_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    if isinstance(value, str) and LINE_BREAK in value:
        lines = (_as_json(line)[1:-1] for line in value.split(LINE_BREAK))
        return '"""\n' + "\n".join(lines) + '"""'
    return _as_json(value)


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else toml_value(key)


def table_text(heading: str, values: Mapping[str, object]) -> str:
    return "".join(
        [f"\n{heading}\n", *(f"{_key(k)} = {toml_value(v)}\n" for k, v in values.items())]
    )


def entry_text(fields: Data, table: str = "combatant") -> str:
    """One `[[combatant]]`, with its records (such as attacks) beneath it."""
    records = {
        k: v for k, v in fields.items() if isinstance(v, list) and v and isinstance(v[0], dict)
    }
    text = table_text(f"[[{table}]]", {k: v for k, v in fields.items() if k not in records})
    return text + "".join(
        table_text(f"[[{table}.{k}]]", each) for k in records for each in records[k]
    )


def homebrew_text(homebrew: Homebrew) -> str:
    return "".join(
        table_text(f"[{table}.{_key(name)}]", entry)
        for table, entries in sorted(homebrew.items())
        for name, entry in sorted(entries.items())
    )


def _trigger_text(table: Table[object], trigger: Trigger) -> str:
    """What names something since removed becomes a comment, so that the sheet still loads."""
    meant, text = still_meant(table, trigger), ""
    kept = commands_text(table, meant) if meant else []
    if lost := [line for line in commands_text(table, trigger) if line not in kept]:
        event = event_text(table, trigger)
        text += f"\n# Left out, for naming what is no longer here: {toml_value([event, *lost])}\n"
    if meant:
        text += table_text("[[when]]", as_record(table, meant) | {"commands": kept})
    return text


def sheet_text(table: Table[object]) -> str:
    """An encounter as it would be before any harm."""
    text = f"game = {toml_value(table.game.name)}\ntitle = {toml_value(table.title)}\n"
    text += "library = false  # everyone is written out in full, so no name is looked up\n"
    text += f"brief = {toml_value(table.brief)}\n" if table.brief else ""
    text += table_text("[options]", table.options) if table.options else ""
    text += "".join(table_text("[[clock]]", to_data(clock)) for clock in table.clocks)
    text += "".join(entry_text(sheet_entry(table, who)) for who in table.combatants.values())
    creatures: dict[str, Data] = {}
    for trigger in unspent_triggers(table):
        creatures |= trigger.library
        if trigger.owner is None:
            text += _trigger_text(table, trigger)
    text += "".join(entry_text(entry, "creature") for entry in creatures.values())
    return text + homebrew_text(table.homebrew)


def revised(sheet: Sheet, entries: Mapping[int, Data | None]) -> str:
    """The sheet's text with the entries at these places changed, or with None taken out."""
    import tomlkit  # slow to import and to run, so only edits use it

    try:
        document = tomlkit.parse(sheet.text)
        held: Any = document[exact("combatant", document) or "combatants"]
        tables = {place: held[place] for place in sorted(entries, reverse=True)}
    except (ValueError, LookupError) as error:
        raise Refusal(
            f"{sheet.name} is not laid out as [[combatant]] entries. Edit it by hand."
        ) from error
    for place, table in tables.items():
        if (entry := entries[place]) is None:
            del held[place]
            continue
        fresh: Any = tomlkit.parse(entry_text(entry))["combatant"]
        for key in [key for key in table if key not in entry]:
            del table[key]
        for key, value in entry.items():
            if table.get(key) != value:
                table[key] = fresh[0][key]
    return tomlkit.dumps(document)
