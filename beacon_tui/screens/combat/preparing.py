"""Preparing a set piece without its syntax: triggers, the brief, notes, tags and waves."""

from collections.abc import Callable
from functools import partial

from textual.screen import Screen

from beacon_engine.language.fields import LONG_TEXT, TAG
from beacon_engine.language.words import quote
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import LINE_BREAK
from beacon_engine.rules.combatant import names
from beacon_engine.verbs.triggers.setting import as_record
from beacon_engine.verbs.triggers.wording import commands_text, event_in_words

from ...app import BeaconApp
from ..dialogs import Item, Menu, TwoWayMenu
from . import ticking
from .session import Session
from .small_forms import handles, line_form

_ROUNDS_LISTED = 7


def triggers(app: BeaconApp, session: Session) -> Screen[None]:
    table = session.history.table()
    if not table.triggers:
        return _trigger_form(session)

    def edit(key: str | None = None) -> None:
        app.push_screen(_trigger_form(session, key))

    items, forgetting = [Item("New trigger…", edit)], {}
    for key, trigger in table.triggers.items():
        how = ("runs" if trigger.auto else "offers") + (" each time" if trigger.repeat else "")
        does = f"{how}: {'; '.join(commands_text(table, trigger))}"
        items.append(Item(event_in_words(table, trigger), partial(edit, key), does))
        forgetting[items[-1].do] = partial(_forget, session, key)
    title = "Triggers: choose one to change it"
    # From 0, so that each trigger has the number that `forget` takes.
    return TwoWayMenu(title, items, "ctrl+x", "forget", forgetting, first_digit=0)


def _number(session: Session, key: str) -> int:
    waiting = list(session.history.encounter.triggers)
    if key not in waiting:
        raise Refusal("That trigger is no longer set.")
    return waiting.index(key) + 1


def _forget(session: Session, key: str) -> None:
    session.do(f"forget {_number(session, key)}")


def _trigger_form(session: Session, key: str | None = None) -> Screen[None]:
    from ..triggers.draft import TriggerDraft
    from ..triggers.form import TriggerForm

    def save(record: Data) -> None:
        lines = (
            '"' + each.replace('"', '""') + '"' for each in record["commands"].split(LINE_BREAK)
        )
        words = ["when", record["event"], *lines, *(f for f in ("auto", "repeat") if record[f])]
        if key:
            words.append(f"replaces={_number(session, key)}")
        session.do(" ".join(words))

    scope = session.history.scope()
    if key is None:
        return TriggerForm("New trigger", TriggerDraft(scope, {}, likely=session.targets[:1]), save)
    trigger = scope.table.triggers[key]
    draft = TriggerDraft(scope, as_record(scope.table, trigger, trigger.owner), trigger.owner)
    owner = scope.table.find(trigger.owner)
    title = f"{owner}'s trigger" if owner else "Trigger"
    return TriggerForm(title, draft, save, partial(_forget, session, key))


def brief(app: BeaconApp, session: Session) -> Screen[None]:
    from ..text_editor import TextEditor

    def save(text: str) -> None:
        read = LONG_TEXT.read(text, session.history.scope())
        session.do(Command("brief", "brief", {"text": read}))

    encounter = session.history.encounter
    return TextEditor(f"Brief: {encounter.title}", encounter.brief, save)


def notes(app: BeaconApp, session: Session) -> Screen[None]:
    """Of several, those whose notes differ from the first one's keep their own."""
    from ..text_editor import TextEditor

    first, *others = session.need_targets()
    alike = [first, *(each for each in others if each.notes == first.notes)]

    def save(text: str) -> None:
        read = LONG_TEXT.read(text, session.history.scope())
        args = {"who": [each.id for each in alike], "notes": read}
        session.do(Command("set", f"set {handles(alike)} notes=", args))

    return TextEditor(f"Notes: {names(alike)}", first.notes, save)


def new_tag(app: BeaconApp, session: Session) -> Screen[None]:
    who = session.need_targets()
    return line_form(
        session,
        f"New tag on {names(who)}",
        TAG.parts,
        {"text": lambda text: f"tag {handles(who)} {quote(text)}"},
    )


def wave(app: BeaconApp, session: Session) -> Screen[None]:
    who, table = session.need_targets(), session.history.shown
    if not session.marked and who[0].group:  # a group arrives together
        who = [each for each in table.combatants.values() if each.group == who[0].group]

    def item(label: str, arrives: object, help: str = "") -> Item:
        return Item(label, partial(session.do, f"set {handles(who)} arrives={arrives}"), help)

    first = table.round + 1 if table.started else 2
    items = [item("When called", "later", f"with {session.keymap.key('arrive')}, or by a trigger")]
    items += [item(f"Round {n}", n) for n in range(first, first + _ROUNDS_LISTED)]
    if any(each.is_waiting for each in who):
        items.append(item("Now", "now"))
    return Menu(f"{names(who)}: arriving when?", items)


BY_ACTION: dict[str, Callable[[BeaconApp, Session], Screen[None]]] = {
    "triggers": triggers,
    "briefing": brief,
    "notes": notes,
    "clocks": ticking.clocks_and_counters,
    "new-clock": ticking.new_clock,
    "new-counter": ticking.new_counter,
    "new-tag": new_tag,
    "wave": wave,
}
