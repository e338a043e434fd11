"""The form, for a creature."""

from collections.abc import Callable, Sequence

from attrs import evolve

from beacon_engine.language.declare import Field, Scope
from beacon_engine.language.fields import COUNT, NAME, STANDING
from beacon_engine.model.data import Data
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

from ..lines.card import combatant_card
from .form.draft import Preview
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
    start: int = 0,
) -> Form:
    """`attempt` makes the creature on a spare table, and `save` for good; both may refuse."""
    first = next((field.section for field in fields if field.section), "")

    def placed(field: Field) -> Field:
        if field is NAME:
            return field._replace(section=first)
        return field._replace(derived=field.name) if field.name in _UNSAID else field

    def preview(typed: Data) -> Preview:
        table, who = attempt(typed)
        unaffected = Combatant(who.id, evolve(who.freeze(), effects=()))  # as its sheet has it
        return Preview(combatant_card(table, who), _UNSAID | table.view.numbers(table, unaffected))

    return Form(title, scope, [placed(field) for field in fields], values, preview, save, start)
