"""Checking a trigger, and setting it."""

from collections.abc import Mapping

from attrs import evolve

from beacon_engine.language.declare import BoundNames
from beacon_engine.language.fields import BadField, read_round_number
from beacon_engine.language.targets import NobodyLeft, find_all
from beacon_engine.language.words import cut, name_and_value, quote, unquote
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Meaningless, NotHere, Refusal
from beacon_engine.model.state import S, Trigger, order_added
from beacon_engine.model.steps import Command
from beacon_engine.model.text import LINE_BREAK, on_its_lines, pick, quoted, squash
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.rolls_and_choices import Mode, RollsAndChoices
from beacon_engine.rules.room import make_room
from beacon_engine.rules.table import Table

from ..adding import is_added_by
from .running import read_command, run_command
from .wording import ABOUT_SOMEONE, EACH, EVENTS, SELF, commands_text, event_text


def arm(table: Table[S], trigger: Trigger, key: str | None = None) -> Trigger:
    """Check a trigger and set it, in place of any that has this key.

    A creature's own may name what is not here yet.
    """
    if key is None and len(table.triggers) >= limits.TRIGGERS:
        raise Refusal(f"That is past the limit of {limits.TRIGGERS} triggers.")
    if not 1 <= len(trigger.commands) <= limits.COMMANDS_A_TRIGGER:
        raise Refusal(f"A trigger has from 1 to the limit of {limits.COMMANDS_A_TRIGGER} commands.")
    names = BoundNames({SELF: (trigger.owner,)} if trigger.owner else {}, setting=True)
    try:
        trigger = evolve(trigger, value=checked_event(table, trigger, names))
        _rehearse(table, trigger, names)
    except NotHere as missing:
        if not trigger.owner:
            raise
        table.warn(f"{table.combatants[trigger.owner]} has a trigger for later. {missing}")
    present = {word: ids for word, ids in names.ids.items() if all(map(table.find, ids))}
    trigger = evolve(trigger, aliases=present)
    make_room(table, trigger)
    step, place = order_added(next(reversed(table.triggers), "0.0"))
    key = key or f"{table.step}.{place + 1 if step == table.step else 1}"
    table.triggers = table.triggers | {key: trigger}
    return trigger


def checked_event(table: Table[S], trigger: Trigger, names: BoundNames) -> str:
    event, value = trigger.event, trigger.value
    if event == "round":
        if value != EACH and table.started and int(value) <= table.round:
            table.warn(f"Round {value} has already started, so this waits for another fight.")
        return value
    if event == "full":
        clocks = [clock.name for clock in table.clocks]
        try:
            return pick(unquote(value), clocks, "clock")
        except Meaningless as missing:
            fix = "" if clocks else f" Make it with `clock {quote(unquote(value))} 6`."
            raise NotHere(f"{missing}{fix}") from missing
    try:
        subjects = find_all(table, value, names)
    except NobodyLeft:
        return value
    if event == "half" and table.rules.health(subjects[0]) is None:
        raise Refusal(f"{table.game.title} has no hit points to halve. Use hurt= or down=.")
    return value


def _in(line: str, refusal: Refusal) -> Refusal:
    kind = NotHere if isinstance(refusal, NotHere) else Meaningless
    return kind(f"{quoted(line)}: {refusal}")


def spare_table(table: Table[S], mode: Mode = Mode.REPLAY) -> Table[S]:
    """A copy on which to try commands, with dice that are not the encounter's."""
    latest = order_added(next(reversed(table.combatants), "0.0"))[0]
    inputs = RollsAndChoices(Command(""), "", mode)
    return Table(table.game, table.freeze(), inputs, max(table.step, latest))


def _rehearse(table: Table[S], trigger: Trigger, names: BoundNames) -> None:
    """Run its commands on a spare table. What only the fight's present state forbids warns."""
    spare = spare_table(table)
    for line in trigger.commands:
        try:
            command = read_command(spare, trigger, line, names)
        except NobodyLeft:
            continue
        except Refusal as refusal:
            raise _in(line, refusal) from refusal
        try:
            run_command(spare, command, auto=True)
        except Refusal as refusal:
            if isinstance(refusal, Meaningless | BadField):
                raise _in(line, refusal) from refusal
            table.warn(f"As things stand, {quoted(line)} would be left out. {refusal}")


def read_round(word: str) -> str:
    is_word = word.strip()[:1].isalpha()
    return pick(word, [EACH], "such round as") if is_word else str(read_round_number(word))


def from_record(record: Data, library: Mapping[str, Data], owner: str | None = None) -> Trigger:
    """A trigger as a sheet or the library holds it, once its fields have been read."""
    pair = name_and_value(record.get("event", ""))
    if pair is None:
        raise Refusal('A trigger needs an event, such as event = "round=3".')
    event = EVENTS[EVENTS.index(pick(pair[0].strip(), EVENTS, "event"))]
    value = read_round(pair[1]) if event == "round" else pair[1].strip()
    commands = tuple(filter(None, on_its_lines(record.get("commands", "")).splitlines()))
    auto, repeat = record.get("auto", False), record.get("repeat", False)
    added = {name: entry for name, entry in library.items() if is_added_by(commands, name)}
    return Trigger(event, value, commands, auto, repeat, owner, library=added)


def as_record(table: Table[S], trigger: Trigger, itself: str | None = None) -> Data:
    commands = LINE_BREAK.join(commands_text(table, trigger, itself))
    flags = {name: True for name in ("auto", "repeat") if getattr(trigger, name)}
    return {"event": event_text(table, trigger, itself), "commands": commands, **flags}


def still_meant(table: Table[S], trigger: Trigger) -> Trigger | None:
    """Less its commands that name what has since been removed. None if nothing is left of it."""
    spare, names = spare_table(table), BoundNames({}, setting=True)
    kept = []
    if trigger.event in ABOUT_SOMEONE:
        gone = {word for word, ids in trigger.aliases.items() if not any(map(table.find, ids))}
        left = [part for part in cut(trigger.value, ",") if squash(unquote(part)) not in gone]
        if not left:
            return None
        trigger = evolve(trigger, value=",".join(left))
    try:
        checked_event(spare, from_record(as_record(table, trigger), {}), names)
    except Refusal:
        return None
    for line, text in zip(trigger.commands, commands_text(table, trigger), strict=True):
        try:
            run_command(spare, read_command(spare, trigger, text, names), auto=True)
        except NotHere:
            continue
        except Refusal:
            pass  # only the fight's present state forbids it
        kept.append(line)
    return evolve(trigger, commands=tuple(kept)) if kept else None


def own_triggers(table: Table[S], who: Combatant[S]) -> dict[str, Trigger]:
    """Those that it brought, and those that wait on it and name nobody else."""
    return {
        key: trigger
        for key, trigger in table.triggers.items()
        if trigger.owner == who.id
        or (
            trigger.event in ABOUT_SOMEONE
            and squash(unquote(trigger.value)) in trigger.aliases
            and set(trigger.aliases.values()) == {(who.id,)}
        )
    }
