"""Bringing an encounter's copy of a homebrew rule up to date with the library."""

from attrs import evolve

from beacon_engine.language.declare import Kind, Scope, Verbs
from beacon_engine.language.kinds import TEXT, needed
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew, S
from beacon_engine.model.steps import Command
from beacon_engine.model.text import pick
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.rulebook import merged, named_in
from beacon_engine.rules.table import Table

VERBS = Verbs()


def _newer(scope: Scope) -> Homebrew:
    """The library's entries that differ from the encounter's copies."""
    shelved, held = scope.shelf.homebrew if scope.shelf else {}, scope.table.homebrew
    return {
        table: {n: each for n, each in entries.items() if held.get(table, {}).get(n, each) != each}
        for table, entries in shelved.items()
    }


def _suggestions(scope: Scope) -> list[Suggestion]:
    return [Suggestion(name, table) for table, names in _newer(scope).items() for name in names]


def _with_the_rule(scope: Scope, command: Command) -> Command:
    """The step holds the rule and all that it names, so that it replays on any machine."""
    newer = _newer(scope)
    names = dict.fromkeys(name for entries in newer.values() for name in entries)
    if not names:
        raise Refusal("No homebrew here differs from the library's.")
    name = pick(command.args["rule"], names, "older copy of")
    rules = {table: {name: entries[name]} for table, entries in newer.items() if name in entries}
    needed_too = named_in(rules, scope.table.homebrew)
    return evolve(command, args={"rule": name, "rules": rules}, homebrew=needed_too)


@VERBS.declare(
    "update",
    "Replace this encounter's copy of a homebrew rule with the library's",
    needed("rule", Kind(TEXT.read, _suggestions), "its name"),
    resolve=_with_the_rule,
)
def update(table: Table[S], rule: str, rules: Homebrew | None = None) -> None:
    if not rules:
        raise Refusal(f"The library's {rule} is not at hand here.")
    rulebook, updated = table.rules.rulebook, merged(table.homebrew, rules)
    known = rulebook.left_out(table.homebrew)
    if faults := [fault for fault in rulebook.left_out(updated) if fault not in known]:
        raise Refusal(f"The library's {rule} does not fit the other homebrew here. {faults[0]}")
    table.homebrew = updated
    table.say(f"The rule for {rule} is now as the library has it.")
