"""The form, joined to an encounter: saving it is one `add` or one `set`."""

from collections.abc import Callable, Sequence

from attrs import evolve

from beacon_engine.history.building import add_command
from beacon_engine.history.describing import fields_of
from beacon_engine.history.history import History
from beacon_engine.language.declare import Field, Scope
from beacon_engine.language.fields import (
    ARRIVES,
    COUNT,
    GROUP,
    NAME,
    STANDING,
    BadField,
    read_fields,
    sheet_fields,
    spell,
)
from beacon_engine.language.newcomers import COUNT as TYPED_COUNT
from beacon_engine.language.targets import handle
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.rules.rulebook import named_in
from beacon_engine.verbs.adding import creatures_added_by, trigger_lines
from beacon_engine.verbs.triggers.setting import as_record

from ..creature_form import Trial, creature_form
from ..form.screen import Form

Do = Callable[[Command], object]


def create_form(
    history: History[object], do: Do, name: str = "", extras: Sequence[str] = ()
) -> Form:
    values = _values(name, extras)
    fields = [field for field in sheet_fields(history.game) if field.in_form]
    if "pc" in values:
        fields = [field for field in fields if not field.makes_creature]
    return _add_form("New combatant", history, do, fields, values)


def wave_form(history: History[object], do: Do, name: str, extras: Sequence[str] = ()) -> Form:
    """For several of a library creature."""
    prepared = (field._replace(section="") for field in (ARRIVES, GROUP))
    fields = [NAME, COUNT, *prepared, *STANDING[1:]]
    values = _values(name, extras) | {"group": True}
    return _add_form("A group or a wave", history, do, fields, values)


def _values(name: str, extras: Sequence[str]) -> Data:
    values: Data = {"name": name}
    for word in extras:
        if count := TYPED_COUNT.fullmatch(word):
            values["count"] = count[1]
        elif word.isalpha():
            values[word.lower()] = True
    return values


def _add_form(
    title: str, history: History[object], do: Do, fields: Sequence[Field], values: Data
) -> Form:
    scope = history.scope()

    def command(typed: Data) -> Command:
        meant = add_command({key: value for key, value in typed.items() if value}, scope)
        if meant.args.get("group") is True and meant.args.get("count", 1) == 1:
            del meant.args["group"]  # one alone is no group
        return meant

    def attempt(typed: Data) -> Trial:
        table = history.tried(command(typed))
        return table, list(table.combatants.values())[-1]

    start = 1 if values["name"] else 0
    return creature_form(
        title, scope, fields, values, attempt, lambda typed: do(command(typed)), start
    )


def edit_form(history: History[object], do: Do, key: str) -> Form:
    scope = history.scope()
    game, who = history.game, scope.table.combatants[key]
    every = {f.name: f for f in sheet_fields(game) if f is not COUNT and not f.makes_creature}
    values, numbers = fields_of(game, who), game.view.numbers(scope.table, who)
    # Where there is a maximum too, the plain field is what is left of it.
    pools = [name for name in every if f"max_{name}" in every and name in numbers]
    values |= {name: numbers[name] for name in pools}
    own = (each for each in scope.table.triggers.values() if each.owner == key)
    values["when"] = [as_record(scope.table, each, key) for each in own]
    fields = [f for f in every.values() if f.in_form or f.name.removeprefix("max_") in pools]

    def command(typed: Data) -> Command:
        changed = {n: v for n, v in typed.items() if _spelled(v) != _spelled(values.get(n, ""))}
        for name in changed.keys() & pools:
            if not changed[name]:
                raise BadField(name, "This cannot be left empty.")
            if changed[name].isdecimal() and int(changed[name]) > numbers[f"max_{name}"]:
                changed.setdefault(f"max_{name}", changed[name])  # more than full is a new maximum
        args = read_fields(
            {n: v or _emptied(every[n], scope) for n, v in changed.items()}, fields, scope
        )
        text = " ".join(["set", handle(who), *(f"{name}=" for name in args)])
        if added := creatures_added_by(scope, trigger_lines(args)):
            args["library"] = added
        return evolve(
            Command("set", text, {"who": [key], **args}),
            homebrew=named_in(args, scope.table.homebrew),
        )

    def attempt(typed: Data) -> Trial:
        meant = command(typed)
        table = history.tried(meant) if len(meant.args) > 1 else scope.table
        return table, table.combatants[key]

    def save(typed: Data) -> None:
        if len((meant := command(typed)).args) > 1:
            do(meant)

    return creature_form(who.name, scope, fields, values, attempt, save)


def _spelled(value: object) -> object:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [
            {key: spell(each) for key, each in record.items() if spell(each)} for record in value
        ]
    return spell(value)


def _emptied(field: Field, scope: Scope) -> str:
    """What a field that the GM has rubbed out should say."""
    for word in ("none", "0") if field.name != "name" else ():
        try:
            field.kind.read(word, scope)
        except Refusal:
            continue
        return word
    raise BadField(field.name, "This cannot be left empty.")
