"""Finding the words that the GM wrote, as against those of the rules."""

from collections.abc import Iterator, Mapping
from itertools import chain

from beacon_engine.language.declare import Verb
from beacon_engine.model.data import to_data
from beacon_engine.model.diffs import items_changed
from beacon_engine.model.state import S
from beacon_engine.model.steps import Step
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table


def strings_in(value: object) -> Iterator[str]:
    """Every string in some plain data, but for its keys."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings_in(list(value.values()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from strings_in(each)


def free_text_of(table: Table[S], who: Combatant[S]) -> set[str]:
    """Their tags, and the text in their stats that no sheet holds, such as harm or an intent."""
    tags = {effect.name for effect in who.effects if effect.kind == "tag"}
    on_sheet = set(strings_in(table.rules.describe(who)))
    return tags | (set(strings_in(to_data(who.stats))) - on_sheet)


def free_text_in(verbs: Mapping[str, Verb], step: Step) -> set[str]:
    """What a step's log may quote: the text typed, and the tags and clocks that it changed."""
    command, found = step.command, set[str]()
    verb = verbs.get(command.verb)
    if verb and verb.name != "add":  # its text is a name, which has a `secret` of its own
        typed = [command.args.get(param.name) for param in verb.params if param.many == "text"]
        found.update(strings_in(typed))
    found.update(clock["name"] for clock in chain(*items_changed(step.diff, "clocks")))
    effects = chain(*items_changed(step.diff, "combatants", "*", "effects"))
    found.update(effect["name"] for effect in effects if effect["kind"] == "tag")
    if command.verb == "clock" and not step.diff:  # only the log has that clock's whole name
        found.update(event.public for event in step.events)
    return found
