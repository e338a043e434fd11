"""Effects that are given twice, that last for days, or that linger after a fight."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine.games import GAMES
from tests.support import Fight, beacon, shown


def fight(*lines):
    return Fight("beacon-road", "add Mira pc hp=24 defense=12", *lines)


def only_effect(table):
    (effect,) = table.state["combatants"][0]["effects"]
    return effect


def to_turn_in(table, round):
    while (table.state["round"], bool(table.state["active"])) < (round, True):
        table.do("next")
    return table


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 4)), min_size=1, max_size=4))
def test_an_effect_stands_at_the_highest_level_still_running(givings):
    table = fight(*(f"give Mira strengthened {level} rounds={n}" for level, n in givings), "start")
    for round in range(1, 6):
        running = [level for level, rounds in givings if round <= rounds]
        expected = {"strengthened": max(running)} if running else {}
        to_turn_in(table, round).check("Mira", effects=expected)


@pytest.mark.parametrize("game", GAMES)
def test_both_durations_run_in_every_game(game):
    table = Fight(game, "option dice=auto", "add Mira pc" + " hp=9" * (game != "aspects"))
    rules = table.history.game.rules.effects(table.history.table())
    name = next(
        name
        for name, rule in rules.items()
        if not (rule.details or getattr(rule, "tick", ()) or getattr(rule, "at_once", ""))
    )
    table.do(f"give Mira {name} 1 rounds=3", f"give Mira {name} 2 rounds=1", "start")
    assert only_effect(table)["level"] == 2
    assert only_effect(to_turn_in(table, 3))["level"] == 1
    to_turn_in(table, 5).check("Mira", effects={})


def test_a_count_of_rounds_does_not_cut_short_what_lasts_until_a_turn_ends():
    table = fight("start", "next", "give Mira focused until=end:Mira", "give Mira focused rounds=1")
    to_turn_in(table, 2).check("Mira", effects={"focused": 2})
    table.do("next").check("Mira", effects={})


def test_an_untimed_wound_eases_beside_a_timed_one():
    table = fight("give Mira weakened 3", "give Mira weakened 2 rounds=4", "start")
    levels = [to_turn_in(table, n)["Mira"]["effects"].get("weakened") for n in range(1, 6)]
    assert levels == [3, 2, 2, 2, None]


def test_lowering_resisting_and_clearing_reach_both_givings():
    table = fight("give Mira weakened 3 rounds=1", "give Mira weakened 3")
    table.do("give Mira weakened -1").check("Mira", effects={"weakened": 2})
    table.do("resist weakened by=Mira roll=11").check("Mira", effects={"weakened": 1})
    table.do("clear Mira weakened").check("Mira", effects={})


@pytest.mark.parametrize(
    ("rounds", "words"),
    [
        (600, "until Mira's turn in round 601"),
        (601, "for an hour"),
        (14_400, "for a day"),
        (15_600, "for a day and 2 hours"),
        (43_200, "for 3 days"),
    ],
)
def test_a_long_duration_is_told_in_hours_and_days(rounds, words):
    assert fight(f"give Mira focused rounds={rounds}").log == f"Mira: focused, {words}."


@pytest.mark.parametrize(("rounds", "effects"), [(600, {}), (601, {"focused": 2})])
def test_what_was_given_for_over_an_hour_outlasts_the_fight(rounds, effects):
    table = to_turn_in(fight("start"), 2).do(f"give Mira focused rounds={rounds}")
    to_turn_in(table, 5).do("finish").check("Mira", effects=effects)


def test_a_long_duration_counts_on_in_the_next_fight():
    table = fight("give Mira focused rounds=14405", "rest Mira recovery=1", "start")
    to_turn_in(table, 3).do("finish", "start")
    to_turn_in(table, 3).check("Mira", effects={"focused": 2})
    to_turn_in(table, 4).check("Mira", effects={})


def test_each_rest_takes_a_day_off_and_finish_ends_only_the_untimed_giving():
    table = fight("give Mira strengthened 1 rounds=28800", "give Mira strengthened 3", "start")
    table.do("finish").check("Mira", effects={"strengthened": 1})
    assert only_effect(table)["ends"] == "2 days have passed"
    assert only_effect(table.do("rest Mira recovery=1"))["ends"] == "a day has passed"
    table.do("rest Mira recovery=1").check("Mira", effects={})


def test_a_long_duration_goes_with_the_party_to_a_new_encounter(tmp_path):
    first, second = tmp_path / "first.beacon", tmp_path / "second.beacon"
    assert beacon("new", first, "--game", "beacon-road").exit_code == 0
    lines = ["add Imp hp=5", "add Mira pc hp=9", "start", "give Mira focused rounds=9"]
    for line in [*lines, "give Mira charmed rounds=14400 from=Imp"]:
        assert beacon("do", first, line).exit_code == 0
    assert beacon("new", second, "--party-from", first).exit_code == 0
    (effect,) = shown(second)["combatants"][0]["effects"]
    assert (effect["name"], effect["source"], effect["ends"]) == (
        "charmed",
        None,
        "a day has passed",
    )
    beacon("do", second, "rest Mira recovery=1")
    assert shown(second)["combatants"][0]["effects"] == []


def test_finish_warns_only_of_wounds_that_would_tick():
    table = fight("add Bones hp=5 living=no", "add Imp hp=5", "give all bleeding", "damage Imp 5")
    table.do("give Mira burning", "give Mira dazed", "start", "finish")
    (warning,) = table.state["warnings"]
    assert warning.startswith("Mira is still bleeding and burning.")
    table.do("damage Mira 10", "rest Mira recovery=3").check("Mira", hp=17, effects={})
