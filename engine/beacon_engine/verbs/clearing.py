"""`clear WHO all`: every effect and tag that a combatant does not have by nature."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from beacon_engine.language.declare import Scope
from beacon_engine.language.fields import TAG, read_fields
from beacon_engine.language.newcomers import name_among
from beacon_engine.language.targets import stem_and_number
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S, order_added
from beacon_engine.model.steps import Command
from beacon_engine.rules import effects
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.table import Table

from .adding import library_of

ALL = "all"


def _library_tags(scope: Scope, who: Combatant[S]) -> list[str]:
    """The untimed tags that it was added with, or else those of its namesake in the library."""
    number = order_added(who.id)[0]
    step = next((each for each in reversed(scope.steps) if each.number <= number), None)
    if step and step.number == number and step.command.verb == "add":
        fields = step.command.args
    else:
        library = library_of(scope)
        name = name_among(who.name, library) or name_among(stem_and_number(who.name)[0], library)
        fields = read_fields({"tag": library[name].get("tag")}, [TAG], scope) if name else {}
    return [tag["text"] for tag in fields.get("tag", ()) if "text" in tag and "rounds" not in tag]


def with_natural_tags(scope: Scope, command: Command) -> Command:
    """Settle which tags `all` leaves, since the library may change."""
    if command.args["effect"] != ALL:
        return command
    bearers = (scope.table.combatants[key] for key in command.args["who"])
    tagged = (who for who in bearers if any(each.kind == "tag" for each in who.effects))
    natural = {who.id: tags for who in tagged if (tags := _library_tags(scope, who))}
    return evolve(command, args=command.args | {"natural": natural}) if natural else command


def clear_all(
    table: Table[S], who: Sequence[Combatant[S]], natural: Mapping[str, Sequence[str]]
) -> None:
    held = [
        (bearer, effect)
        for bearer in who
        for effect in bearer.effects
        if effect.name not in natural.get(bearer.id, ())
        and not table.rules.is_by_nature(bearer, effect)
    ]
    if not held:
        raise Refusal(f"{names(who)}: there is nothing to clear.")
    for bearer, effect in held:
        if effect in bearer.effects:  # the end of one may have ended another
            effects.lift(table, bearer, effect)
