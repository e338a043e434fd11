"""Completion has something to offer at every place of every verb."""

from contextlib import suppress

import attrs
import pytest

from beacon_engine import Refusal
from beacon_engine.history.stored_steps import store_step
from beacon_engine.language.completion import complete
from beacon_engine.language.declare import Form
from beacon_engine.language.reading import Reading
from beacon_engine.language.targets import handle
from beacon_engine.model.records import Played
from beacon_engine.model.steps import Command, Step
from beacon_engine.model.views import Suggestion
from tests.support import Fight


def offered(line, scope):
    """What completion offers, once it is checked to be well formed."""
    start, suggestions, _ = complete(line, scope)
    assert 0 <= start <= len(line), line
    for each in suggestions:
        assert type(each) is Suggestion, line
        assert [type(part) for part in each] == [str, str, str, bool, str], (line, each)
        assert each.text, line
    return [each.text for each in suggestions]


def names_taken_by(verb, scope):
    reading = Reading(verb, scope)
    return [*(param.name for param in verb.params), *reading.rolls, *reading.choices]


def a_value_for(param, reading):
    """A word that this parameter accepts, where completion offers one or a plain one will do."""
    offers = [each.text for each in param.kind.suggestions(reading.scope)]
    for word in (*offers, "1", "x2", "d6"):
        with suppress(Refusal):
            reading.args[param.name] = param.kind.read(word, reading.scope)
            return word
    return None


def lines_up_to_each_place(verb, scope, leave_out_who):
    """`give `, `give Imp `, `give Imp burning `, and so on."""
    reading, line = Reading(verb, scope), f"{verb.name} "
    yield line
    for param in verb.params:
        word = param.form in (Form.NEEDED, Form.OPTIONAL) and a_value_for(param, reading)
        if word and not (param.implied and leave_out_who):
            line += f"{word} "
            yield line


@pytest.mark.parametrize("implied", [0, 1, 2], ids=["typed", "one-implied", "two-implied"])
def test_completion_after_every_parameter_of_every_verb(game, implied):
    history = Fight.example(game).do("option dice=auto", "next").history
    scope = history.scope(list(history.encounter.combatants)[:implied])
    someone = handle(next(iter(scope.table.everyone)))
    values = set()
    for verb in history.game.verbs.values():
        lines = list(lines_up_to_each_place(verb, scope, leave_out_who=implied > 0))
        for line in lines:
            for word in offered(line, scope):
                if not word.endswith("="):
                    offered(line + word[:1], scope)
        for line in (lines[0], lines[-1]):
            for name in names_taken_by(verb, scope):
                values.update(offered(f"{line}{name}=", scope))
                offered(f"{line}{name}@{someone}=", scope)
    assert {"yes", "auto", someone} <= values


def test_completion_in_an_amendment_of_every_verb_and_in_its_answer(game):
    history = Fight.example(game).history
    values = set()
    for verb in history.game.verbs.values():
        reading = Reading(verb, history.scope())
        for param in reading.missing:
            a_value_for(param, reading)
        step = Step(history.last_number + 1, Command(verb.name, verb.name, reading.args))
        history.apply(Played(store_step(step)))
        scope = attrs.evolve(history.scope(), pending=step.command)
        for line in ("amend ", f"amend {step.number} ", "answer "):
            offered(line, scope)
            for name in names_taken_by(verb, scope):
                values.update(offered(f"{line}{name}=", scope))
    assert {"yes", "auto"} <= values
