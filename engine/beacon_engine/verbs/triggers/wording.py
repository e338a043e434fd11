"""A trigger as text, for the log, the JSON and sheets."""

import re
from collections.abc import Sequence
from typing import get_args

from beacon_engine.language.declare import vocabulary_of
from beacon_engine.language.targets import find_all, handle
from beacon_engine.language.words import quote, unquote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S, Trigger, TriggerEvent
from beacon_engine.model.text import pick, squash
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.table import Table

EACH, SELF = "each", "self"
EVENTS: tuple[TriggerEvent, ...] = get_args(TriggerEvent)
ABOUT_SOMEONE = ("start", "end", "hurt", "half", "down")


def as_it_reads(table: Table[S], trigger: Trigger, text: str, itself: str | None = None) -> str:
    """Its text, with today's name for anyone since renamed. The id `itself` is written `self`."""
    for word, ids in trigger.aliases.items():
        people = list(filter(None, map(table.find, ids)))
        if ids == (itself,):
            name = SELF
        elif people and not _still_means(table, word, people):
            name = ",".join(map(handle, people))
        else:
            continue
        typed = r"\s*".join(map(re.escape, word))
        pattern = rf'(?<=[\s,=:@])"?{typed}"?(?=$|[\s,=])'
        text = re.sub(pattern, name.replace("\\", r"\\"), text, flags=re.IGNORECASE)
    return text


def _still_means(table: Table[S], word: str, people: Sequence[Combatant[S]]) -> bool:
    try:
        return find_all(table, quote(word)) == list(people)
    except Refusal:
        return False


def event_text(table: Table[S], trigger: Trigger, itself: str | None = None) -> str:
    """Such as `round=3` or `half=Fiend`."""
    if trigger.event in ABOUT_SOMEONE:
        return as_it_reads(table, trigger, f"{trigger.event}={trigger.value}", itself)
    return f"{trigger.event}={quote(unquote(trigger.value))}"


def commands_text(table: Table[S], trigger: Trigger, itself: str | None = None) -> list[str]:
    return [
        as_it_reads(table, trigger, line, itself) if _names_combatants(table, line) else line
        for line in trigger.commands
    ]


def _names_combatants(table: Table[S], line: str) -> bool:
    """In a note or a clock's name, a word that is someone's name is only a word."""
    verbs = vocabulary_of(table).verbs
    try:
        verb = verbs[pick(line.strip().partition(" ")[0], verbs, "command")]
    except Refusal:
        return False
    return any(param.kind.load for param in verb.params)


_HAPPENS = {
    "start": "{}'s turn starts",
    "end": "{}'s turn ends",
    "hurt": "{} is hurt",
    "half": "{} is at half HP",
    "down": "{} is down",
    "full": "{} is full",
}


def event_in_words(table: Table[S], trigger: Trigger) -> str:
    """Such as `Round 3 starts` or `Fiend is at half HP`."""
    if trigger.reason:
        return trigger.reason
    if trigger.event == "round":
        return "Each round" if trigger.value == EACH else f"Round {trigger.value} starts"
    subject = unquote(event_text(table, trigger).partition("=")[2])
    if ids := trigger.aliases.get(squash(subject)):
        subject = names(list(filter(None, map(table.find, ids)))) or subject
    return _HAPPENS[trigger.event].format(subject)
