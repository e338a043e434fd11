"""What can come next on a half-typed line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import sought
from beacon_engine.model.views import Suggestion

from .declare import Form, Scope, Verb
from .kinds import ONE, SOME
from .parser import find_verb, implied_place
from .reading import Reading
from .words import cut, name_and_value, split, straighten, unquote


class Completion(NamedTuple):
    start: int  # a suggestion replaces the line from here
    suggestions: list[Suggestion]
    verb: Verb | None = None


def complete(line: str, scope: Scope) -> Completion:
    words = split(line, unfinished=True)
    last = words.pop() if words and straighten(line).endswith(words[-1]) else ""
    if not words:
        verbs = scope.game.verbs.values()
        suggestions = (
            Suggestion(verb.name, verb.help, unfinished=bool(verb.params)) for verb in verbs
        )
        return Completion(len(line) - len(last), _fitting(last, suggestions))
    try:
        verb = find_verb(words[0], scope)
    except Refusal:
        return Completion(len(line), [])
    pair = name_and_value(last)
    typed = cut(pair[1] if pair else last, ",")[-1]
    found: dict[str, Suggestion] = {}
    readings = list(_readings(verb, words[1:], scope))
    if pair:
        possible = [_values(reading, pair[0]) for reading in readings]
    else:  # whoever is left out or named, values come before modifiers
        possible = [part(reading, last) for part in (_places, _modifiers) for reading in readings]
    for suggestion in _fitting(typed, chain(*possible)):
        found.setdefault(suggestion.text, suggestion)
    return Completion(len(line) - len(typed), list(found.values()), verb)


def _readings(verb: Verb, words: list[str], scope: Scope) -> Iterator[Reading]:
    """Each way to read the finished words: with WHO implied, and with WHO typed."""
    if verb.name == "answer" and scope.pending:
        yield Reading(scope.game.verbs[scope.pending.verb], scope, amending=scope.pending)
    if verb.name == "amend":
        numbered = [int(word) for word in words[:1] if re.fullmatch("[0-9]{1,9}", word)]
        for step in reversed(scope.steps):
            if not numbered or step.number in numbered:
                if amended := scope.game.verbs.get(step.command.verb):
                    yield Reading(amended, scope, amending=step.command)
                break
        return
    if place := implied_place(verb, scope):
        with suppress(Refusal):
            reading = Reading(verb, scope)
            reading.imply(place)
            yield reading.read(words)
    with suppress(Refusal):
        yield Reading(verb, scope).read(words)


def _places(reading: Reading, typed: str) -> Iterator[Suggestion]:
    for param in reading.open_places:
        if "," not in typed or param.kind in (ONE, SOME):
            yield from param.kind.suggestions(reading.scope)


def _modifiers(reading: Reading, typed: str) -> Iterator[Suggestion]:
    if reading.missing or "," in typed:
        return
    for param in reading.verb.params:
        if param.form is Form.FLAG and param.name not in reading.args:
            yield Suggestion(param.name, param.help)
        elif param.form is Form.NAMED or (reading.amending and not param.fixed):
            yield Suggestion(f"{param.name}=", param.help, unfinished=True)
    for name in reading.rolls:
        yield Suggestion(f"{name}=", "a total rolled at the table", unfinished=True)
    for name in reading.choices:
        yield Suggestion(f"{name}=", "a choice", unfinished=True)


def _values(reading: Reading, name: str) -> Iterable[Suggestion]:
    kinds = {param.name: param.kind for param in reading.verb.params} | reading.choices
    kind = kinds.get(name.lower().partition("@")[0])
    return kind.suggestions(reading.scope) if kind else ()


def _fitting(typed: str, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    start = sought(unquote(typed))
    return [
        suggestion
        for suggestion in suggestions
        if sought(unquote(suggestion.text)).startswith(start)
    ]
