"""Changing a number by so much: `set WHO hp=+2`, `hp-=2` and `atk+=1`."""

from contextlib import suppress

from attrs import evolve

from beacon_engine.language.declare import Field, Kind, Scope, vocabulary_of
from beacon_engine.language.fields import BadField
from beacon_engine.language.kinds import read_number
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S
from beacon_engine.model.text import quoted, squash
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

_BY = "by"  # a change is stored as {"by": 2}, so that it follows an amendment of an earlier step
_NEVER_A_BONUS = ("hp", "ac")  # a field may allow these below 0, but nobody writes them with a +


def _takes(field: Field, word: str, scope: Scope) -> bool:
    with suppress(Refusal):
        return type(field.kind.read(word, scope)) is int
    return False


def adjustable(field: Field) -> Kind:
    """The field's kind, which also takes a change if it is a number."""

    def read(word: str, scope: Scope) -> object:
        text = squash(word)
        is_change = text.startswith(("+=", "-="))
        is_number = text.startswith(("+", "-")) and _takes(field, "1", scope)
        if is_change and not is_number:
            raise Refusal(f"It is no number, so give it whole: {field.name}=VALUE.")
        if is_change:
            return {_BY: read_number(text[0] + text[2:])}
        if is_number and text[1:].isdecimal():
            is_signed = _takes(field, "-1", scope)
            if text[0] == "+" and (field.name in _NEVER_A_BONUS or not is_signed):
                return {_BY: read_number(text)}
            if text[0] == "-" and not is_signed and int(text):
                fix = "use `damage`" if field.name == "hp" else f"write {field.name}-={text[1:]}"
                raise Refusal(f"{quoted(word)} is below 0. To take {text[1:]} off, {fix}.")
        return field.kind.read(word, scope)

    return field.kind._replace(read=read, adjusts=True)


def change_in(value: object) -> int | None:
    return value[_BY] if isinstance(value, dict) and _BY in value else None


def _present_value(table: Table[S], who: Combatant[S], field: Field, scope: Scope) -> int:
    """What `set` would have to be given to change nothing, so no effect's modifier is in it."""
    shown = table.view.numbers(table, Combatant(who.id, evolve(who.freeze(), effects=())))
    is_spent = any(other.name == f"max_{field.name}" for other in scope.game.fields)
    values = shown if is_spent else shown | table.rules.describe(who)
    starts_at_0 = field.in_form and not field.makes_creature and _takes(field, "0", scope)
    with suppress(Refusal):
        starts_at_0 = starts_at_0 and field.kind.read("none", scope) == 0
    value = values.get(field.name, 0 if starts_at_0 else None)
    if type(value) is not int:
        raise Refusal(f"{who} has no number to change. Give it whole, with no sign.")
    return value


def adjusted(table: Table[S], who: Combatant[S], given: Data) -> Data:
    """The given fields, with each change worked out for this combatant."""
    scope, settled = Scope(vocabulary_of(table), table), dict(given)
    for field in scope.game.fields:
        if (change := change_in(given.get(field.name))) is not None:
            try:
                old = _present_value(table, who, field, scope)
                settled[field.name] = field.kind.read(str(old + change), scope)
            except Refusal as refusal:
                raise BadField(field.name, refusal) from refusal
            table.say(f"{who}: {field.name} {old} → {old + change}.")
    return settled
