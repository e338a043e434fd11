"""The facts that every game reports, and how they are stored."""

import json
from typing import Literal, get_args, get_origin

import attrs
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import games
from beacon_engine.games import load_game
from beacon_engine.history.stored_steps import read_step, store_step
from beacon_engine.language.targets import handle
from beacon_engine.model.facts import (
    SHARED_FACTS,
    Damaged,
    Fact,
    Fell,
    Healed,
    Hit,
    Missed,
    TurnStarted,
)
from beacon_engine.model.steps import Command, Step
from tests.support import Fight


def samples_of(kind):
    """Values of a fact's field."""
    if get_origin(kind) is Literal:
        return st.sampled_from(get_args(kind))
    if get_origin(kind) is tuple and get_args(kind)[-1] is ...:
        return st.lists(samples_of(get_args(kind)[0]), max_size=3).map(tuple)
    return facts_of_kind(kind) if attrs.has(kind) else st.from_type(kind)


def facts_of_kind(kind):
    fields = attrs.fields(attrs.resolve_types(kind))
    return st.builds(kind, **{field.alias: samples_of(field.type) for field in fields})


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def test_every_fact_is_listed_under_a_tag_of_its_own(game):
    listed = (*SHARED_FACTS, *load_game(game).rules.own_facts)
    tags = [kind.tag for kind in listed]
    assert sorted(tags) == sorted(set(tags))
    homes = (Fact.__module__, f"{games.__name__}.{game.replace('-', '_')}.")
    declared = [k for k in subclasses(Fact) if k.__module__.startswith(homes) and "tag" in vars(k)]
    assert {kind.__name__ for kind in declared} == {kind.__name__ for kind in listed}


@settings(max_examples=20)
@given(data=st.data())
def test_every_fact_is_read_back_as_it_was_stored(game, data):
    rules = load_game(game)
    kinds = (*SHARED_FACTS, *rules.rules.own_facts)
    step = Step(1, Command("note"), facts=tuple(data.draw(facts_of_kind(each)) for each in kinds))
    assert read_step(rules, json.loads(json.dumps(store_step(step)))) == step


def a_pc_and_a_foe(game):
    fight = Fight.example(game).do("option dice=auto")
    table = fight.history.table()
    pc = next(who for who in table.everyone if who.pc)
    return fight, pc, next(who for who in table.opponents(pc) if not who.secret)


def step_of(fight, line):
    """The step of a line, with the default for any question."""
    fight.do(line)
    while fight.history.pending:
        fight.do("answer")
    return fight.history.steps[-1]


def test_an_attack_reports_a_hit_or_a_miss(game):
    fight, pc, foe = a_pc_and_a_foe(game)
    hurt = False
    for _ in range(20):  # a step's number is never used again, so each has new dice
        step = step_of(fight, f"attack {handle(foe)} by={handle(pc)}")
        (result,) = step.facts_of(Hit) + step.facts_of(Missed)
        assert (result.who, result.by) == (foe.id, pc.id)
        dealt = [(fact.who, fact.by) for fact in step.facts_of(Damaged)]
        hurt = hurt or (isinstance(result, Hit) and (foe.id, pc.id) in dealt)
        fight.do("undo")
    assert hurt


def test_damage_and_healing_report_what_was_taken_and_regained(game):
    fight, pc, foe = a_pc_and_a_foe(game)
    fight.do(f"heal {handle(pc)} 99")
    (damaged,) = step_of(fight, f"damage {handle(pc)} 3 by={handle(foe)}").facts_of(Damaged)
    assert (damaged.who, damaged.by) == (pc.id, foe.id)
    assert 0 < damaged.amount <= 3
    (healed,) = step_of(fight, f"heal {handle(pc)} 99").facts_of(Healed)
    assert (healed.who, healed.amount) == (pc.id, damaged.amount)


def test_a_fall_is_reported_in_the_step_that_causes_it(game):
    fight, _, foe = a_pc_and_a_foe(game)
    for line in [f"damage {handle(foe)} 9", f"next {handle(foe)}", "next"] * 100:
        fell = [fact.state for fact in step_of(fight, line).facts_of(Fell) if fact.who == foe.id]
        if fight[foe.name]["state"] != "up":
            break
        assert fell == []
    assert fell == [fight[foe.name]["state"]]


def test_next_reports_whose_turn_starts(game):
    fight, pc, foe = a_pc_and_a_foe(game)
    fight.do("finish", "start")
    began = []
    for _ in range(25):
        started = step_of(fight, "next").facts_of(TurnStarted)
        if active := fight.history.encounter.fight.active:
            assert started[-1].who == active
            began.append(active)
    assert {pc.id, foe.id} <= set(began)
