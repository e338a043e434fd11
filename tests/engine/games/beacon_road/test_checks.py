"""Action and resistance rolls, teamwork and surprise."""

import pytest

from beacon_engine.dice.notation import parse_dice
from beacon_engine.games.beacon_road.rules.checks import action_roll, chance_to_surprise
from beacon_engine.model.state import Effect
from beacon_engine.rules.effects import bestow, with_next_roll
from tests.support import Fight


def fight(*lines):
    party = [f"add {name} pc hp=30 defense=12" for name in ("Vex", "Brann", "Mira")]
    return Fight("beacon-road", "option dice=auto", *party, "add Ogre hp=60 defense=12", *lines)


def asked(*lines):
    """The question that the last line opens."""
    return fight("option dice=table", *lines).history.pending.question


def result(table):
    return table.state["outcome"], table.state["total"]


@pytest.mark.parametrize(
    ("abilities", "stress"), [("none", 2), ("expertise:sway", 2), ("expertise:prowl", 1)]
)
def test_a_group_counts_its_best_roll_and_its_leader_pays_for_failures(abilities, stress):
    table = fight(f"set Vex abilities={abilities}", "check party prowl leader=Vex roll=1,14,5")
    assert result(table) == ("success", 14)
    table.check("Vex", stress=stress).check("Mira", stress=0)


def test_a_groups_helper_should_stand_outside_it():
    assert not fight("assist Vex by=Mira", "check Vex,Brann prowl leader=Vex").warnings
    assert "Mira rolls with" in fight("assist Vex by=Mira", "check party prowl leader=Vex").warnings


def test_a_set_up_betters_each_teammates_next_roll_even_in_a_group():
    table = fight("check Brann sway setup=party roll=11").check("Brann", effects={})
    table.do("check Vex,Brann prowl leader=Vex roll=6,10")
    assert result(table) == ("success", 6)
    assert "vs 6 = 11 − 5 set-up" in table.log
    table.check("Vex", effects={}, stress=1).check("Mira", effects={"set-up": 1})
    assert result(table.do("check Mira prowl controlled roll=5")) == ("failure", 5)
    table.check("Mira", effects={})


def test_a_failed_set_up_gives_nothing():
    fight("check Brann sway setup=Mira roll=10").check("Mira", effects={})


@pytest.mark.parametrize(
    ("push", "stress", "advantage", "effect"),
    [
        ("roll", 1, True, False),
        ("roll,roll", 1, True, False),
        ("effect", 1, False, True),
        ("damage,effect,roll", 2, True, True),
    ],
)
def test_each_push_on_a_check_is_paid_once_and_named(push, stress, advantage, effect):
    table = fight(f"check Vex prowl push={push}").check("Vex", stress=stress)
    assert ("adv1 pushing" in table.log, "+1 effect" in table.log) == (advantage, effect)


@pytest.mark.parametrize("ability", ["shadow", "subterfuge"])
def test_a_special_box_pays_for_a_push(ability):
    table = fight(f"set Vex abilities={ability}", "check Vex sway push=effect special")
    assert not table.check("Vex", special=1, stress=0).warnings


def test_help_and_pushing_give_two_advantage_at_most():
    table = fight("assist Vex by=Mira", "assist Vex by=Brann")
    assert "only one helper" in table.warnings
    table.do("check Vex prowl push=roll,roll").check("Vex", stress=1)
    assert "(adv1 assisted, adv1 pushing)" in table.log


@pytest.mark.parametrize(
    ("setup", "action", "edge"),
    [
        ("set Vex size=small", "prowl", "(adv1 small)"),
        ("set Vex size=large", "prowl", "(dis1 large)"),
        ("set Vex size=tiny", "sway", ""),
        ("give Vex blinded", "survey", "(dis1 blinded)"),
        ("give Vex blinded", "sway", ""),
        ("give Vex not-to-be-trifled-with", "wreck", "(adv1 not-to-be-trifled-with)"),
    ],
)
def test_what_helps_or_hinders_a_check(setup, action, edge):
    prompt = asked(setup, f"check Vex {action}").prompt
    assert prompt.startswith(f"Vex, {action.capitalize()} vs 11 {edge}".strip() + ":")


def test_meditation_rolls_utter_for_one_check():
    lines = "set Mira utter=2 will=d8", "give Mira meditation", "give Mira not-to-be-trifled-with"
    assert "2/d8!" in asked(*lines, "check Mira wreck").prompt
    table = fight(*lines, "check Mira wreck").check("Mira", effects={})
    assert "Meditation" in table.log


def test_a_fortune_roll_has_its_rating_as_advantage():
    assert asked("fortune 2").prompt.endswith("roll d20! adv2")


def test_an_effect_for_the_next_roll_ends_with_it_and_leaves_the_rest():
    table = fight("give Ogre distracted 1 rounds=3").history.table()
    ogre = list(table.everyone)[-1]
    bestow(table, ogre, Effect("distracted", "wound", 2, ends=with_next_roll(ogre)))
    assert ogre.effect("distracted").level == 2
    action_roll(table, ogre, "wreck", 11)
    assert ogre.effect("distracted").level == 1


def test_an_assist_waits_for_the_action_that_it_helps():
    table = fight("start", "rash Mira", "next", "assist Brann", "next")
    table.do("attack Brann roll=15 damage=4 resist=15").check("Brann", effects={"assisted": 1})
    assert "assisted" not in table.log
    table.do("next Brann", "attack Ogre,Vex roll=3,4 reroll=15,16 damage=2")
    table.check("Brann", effects={}).check("Ogre", hp=58).check("Vex", hp=28)


def test_an_assist_on_an_enemys_turn_serves_against_that_turns_hits():
    table = fight("start", "next", "assist Brann by=Mira", "assist Vex by=Mira")
    assert "adv1 assisted" in table.do("attack Brann roll=15 damage=4 resist=15").log
    table.do("next Mira", "attack Vex roll=15 damage=4 resist=15")
    table.check("Brann", effects={}).check("Vex", effects={"assisted": 1})


@pytest.mark.parametrize(
    ("words", "stress"),
    [
        ("roll=15", 2),
        ("desperate roll=15", 4),
        ("contr tier=2 roll=18", -1),
        ("push=roll roll=11", 3),
    ],
)
def test_resisting_takes_a_position_and_a_push_with_or_without_a_wound(words, stress):
    lines = "stress Vex +2", "give Vex corroding 2", "start", "next Vex corroding=1"
    table = fight(*lines, f"resist corroding {words}")
    table.check("Vex", stress=2 + stress, acts=1, reacts=2, effects={"corroding": 1})
    table = fight(*lines, f"resist {words}")
    table.check("Vex", stress=2 + stress, acts=2, reacts=1, effects={"corroding": 2})


def test_the_chance_to_surprise_by_hand():
    # Two equal rolls tie with 19/400 for each run of explosions that they share:
    # 19/400 × (1 + 1/400 + …) = 1/21. The Prowl wins half of the rest.
    assert chance_to_surprise(parse_dice("d20!"), parse_dice("d20!")) == pytest.approx(10 / 21)
    # The lower of two d20s shows k with (41 − 2k)/400, and a d20 beats it with (20 − k)/20.
    # Both explode with 1/8000, and are then equal rolls again.
    by_hand = sum((41 - 2 * k) * (20 - k) for k in range(1, 20)) / 8000 + 10 / 21 / 8000
    unwary = parse_dice("d20! dis1")
    assert chance_to_surprise(parse_dice("d20!"), unwary) == pytest.approx(by_hand)


@pytest.mark.parametrize(
    ("line", "odds"),
    [
        ("surprise Ogre by=Vex", "48% to surprise Ogre"),
        ("surprise Ogre by=Vex unwary", "64% to surprise Ogre"),
        ("surprise Brann,Mira by=Ogre", "48% to surprise each of Brann and Mira"),
        ("surprise Ogre by=Vex prowl=16", "25% to notice"),
    ],
)
def test_a_surprise_roll_shows_the_odds_of_the_contest(line, odds):
    assert asked(line).odds == odds


def test_size_counts_in_sneaking_up():
    assert "(dis1 huge)" in asked("set Ogre size=huge", "surprise Vex by=Ogre").prompt


@pytest.mark.parametrize(("words", "outcome"), [("15", "success"), ("desperate 15", "failure")])
def test_a_checks_total_needs_no_name(words, outcome):
    assert result(fight(f"check Vex prowl {words}")) == (outcome, 15)
