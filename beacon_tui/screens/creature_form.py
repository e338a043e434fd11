"""The form, for a creature."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve
from textual.screen import Screen

from beacon_engine.language.declare import Field, Scope
from beacon_engine.language.fields import COUNT, LONG_TEXT, NAME, NOTES, STANDING, WHEN, spell
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.views import Span
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.rulebook import merged
from beacon_engine.rules.table import Table

from ..lines.card import combatant_card
from .form.draft import Preview, Slot
from .form.editors import Editor, Write
from .form.screen import Form

Trial = tuple[Table[object], Combatant[object]]
_UNSAID = {COUNT.name: 1, **{field.name: False for field in STANDING}}


def creature_form(
    title: str,
    scope: Scope,
    fields: Sequence[Field],
    values: Data,
    attempt: Callable[[Data], Trial],
    save: Callable[[Data], object],
    start: int | str = 0,
) -> Form:
    """`attempt` makes the creature on a spare table, and `save` for good; both may refuse."""
    first = next((field.section for field in fields if field.section), "")

    def placed(field: Field) -> Field:
        if field is NAME:
            return field._replace(section=first)
        return field._replace(derived=field.name) if field.name in _UNSAID else field

    latest: Trial | None = None

    def preview(typed: Data) -> Preview:
        nonlocal latest
        table, who = latest = attempt(typed)
        unaffected = Combatant(who.id, evolve(who.freeze(), effects=()))  # as its sheet has it
        card = combatant_card(table, who)
        doubts = ([Span(f"! {warning}", "warn")] for warning in table.warnings)
        card = card._replace(lines=[*doubts, *card.lines])
        return Preview(card, _UNSAID | table.view.numbers(table, unaffected))

    def trigger_editor(slots: Sequence[Slot], write: Write) -> Screen[None]:
        if latest is None:
            raise Refusal(
                "Fill in what the creature needs first, so that a trigger can be checked."
            )
        return _trigger_editor(scope, latest, slots, write)

    editors: dict[Field, Editor] = dict.fromkeys(WHEN.parts[:2], trigger_editor)
    editors[NOTES] = partial(_notes_editor, scope)
    every = [placed(field) for field in (_for_a_pc(fields) if values.get("pc") else fields)]
    return Form(title, scope, every, values, preview, save, start, editors)


def _for_a_pc(fields: Sequence[Field]) -> list[Field]:
    """What a player character needs comes sooner than what only a creature does."""
    placed, names = list(fields), [field.name for field in fields]
    for here, field in enumerate(fields):
        if field.pc_swaps_with in names:
            there = names.index(field.pc_swaps_with)
            placed[here], placed[there] = placed[there], field
    return placed


def _notes_editor(scope: Scope, slots: Sequence[Slot], write: Write) -> Screen[None]:
    from .text_editor import TextEditor

    (slot,) = slots
    return TextEditor("Notes", slot.text, lambda text: write({slot: LONG_TEXT.read(text, scope)}))


def _trigger_editor(
    scope: Scope, trial: Trial, slots: Sequence[Slot], write: Write
) -> Screen[None]:
    from .triggers.draft import TriggerDraft
    from .triggers.form import TriggerForm

    def save(record: Data) -> None:
        write({slot: spell(record.get(slot.field.name) or "") for slot in slots})

    table, who = trial
    table.homebrew = merged(scope.table.homebrew, table.homebrew)
    record = {slot.field.name: "" if slot.read == "no" else slot.read for slot in slots}
    draft = TriggerDraft(evolve(scope, table=table), record, who.id)
    forget = partial(save, {}) if record["event"] else None
    return TriggerForm("Its own trigger", draft, save, forget)
