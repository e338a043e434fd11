"""Amending, retracting and going back."""

from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES, Refusal
from beacon_engine.games.beacon_road.rules import damage
from beacon_engine.history.running import play
from beacon_engine.rules.rolls_and_choices import Asked
from tests.support import Fight, random_line


@pytest.fixture
def fight():
    roster = ("add Mira pc hp=10 defense=9 armor=2", "add Vex pc hp=32", "add Imp hp=20 defense=12")
    slip = ("start", "next", "attack Mira 13 5", "attack Mira 10 7")  # steps 4 to 7
    return Fight("beacon-road", *roster, *slip, "next Vex", "attack Imp 15 8")


def test_a_retraction_says_what_differs_and_keeps_the_later_steps(fight):
    (differs,) = fight.history.propose("retract 7").differs[:1]
    assert differs.startswith("Mira: dying → up, −2 → 5 HP")
    fight.do("retract 7").check("Mira", hp=5, state="up").check("Imp", hp=12)
    assert [step.number for step in fight.history.steps] == [1, 2, 3, 4, 5, 6, 8, 9]
    fight.do("undo").check("Mira", hp=-2).do("redo").check("Mira", hp=5)


def test_amendments_add_up_and_each_is_one_undo(fight):
    fight.do("amend 6 damage=2", "amend 6 box=armor").check("Mira", hp=2, armor=1)
    assert fight.state["step"] == 9
    fight.do("undo").check("Mira", hp=1, armor=2).do("undo").check("Mira", hp=-2)


def test_any_value_can_be_amended(fight):
    fight.do("amend 7 who=Vex", "amend 3 hp=30").check("Vex", hp=25).check("Imp", hp=22)
    assert fight.do("heal Vex 1", "amend amount=4")["Vex"]["hp"] == 29


def test_a_change_that_breaks_a_later_step_names_it(fight):
    assert "Step 6 (`attack Mira 13 5`)" in fight.refused("retract 3")
    assert "no step 40" in fight.refused("amend 40 roll=1")


def test_a_value_that_was_not_reached_is_kept_for_when_it_is(fight):
    fight.do("attack Imp roll=3 damage=6").check("Imp", hp=12).do("amend roll=14").check(
        "Imp", hp=6
    )


def test_a_new_roll_is_made_by_the_tracker(fight):
    fight.do("attack Imp roll=3", "amend roll=14")
    assert fight.state["question"] is None
    assert 6 <= fight["Imp"]["hp"] <= 11


def test_a_called_total_stands_unless_its_new_dice_cannot_show_it():
    lines = ("add Imp hp=50", "give Imp burning 5", "start", "next burning=11")
    fight = Fight("beacon-road", *lines)
    assert fight.do("amend 2 level=1")["Imp"]["hp"] in range(46, 50)
    assert fight.do("amend 4 burning=3", "amend 2 level=2")["Imp"]["hp"] == 47


def test_a_steps_number_is_never_used_again(fight):
    assert fight.do("undo 2", "note again").state["step"] == 10


def test_retracting_an_arrival_renumbers_nobody():
    fight = Fight("beacon-road", *["add Imp hp=9"] * 3, "damage imp3 2", "retract 2")
    fight.check("Imp 3", hp=7)


def test_going_back_is_one_undo(fight):
    fight.do("rewind 5").check("Mira", hp=10)
    assert fight.do("undo").state["step"] == 9


def test_undo_with_a_question_open_drops_only_the_question(fight):
    assert fight.do("attack Imp", "answer 15", "undo").state["step"] == 9
    assert fight.state["question"] is None


def test_steps_that_todays_rules_would_change_are_not_played_again(fight, monkeypatch):
    monkeypatch.setattr(damage.Part, "taken", property(lambda part: part.amount + 1))
    assert "another result for step 6" in fight.refused("retract 6")
    fight.do("undo 4").check("Mira", hp=10)


def played(game, random):
    fight = Fight.example(game).do("option dice=auto")
    leave_out = ("undo", "redo", "amend", "retract", "rewind", "option")
    while len(fight.history.steps) < 30 or fight.history.pending:
        try:
            fight.do(random_line(fight.history, random, leave_out))
        except Refusal:
            continue
    return fight


def afresh(game, steps):
    """The commands played from the start, each under its own number and so with its own dice."""
    history = Fight.example(game).history
    state = history.before(0)
    for number, command in steps:
        while True:
            try:
                _, state = play(history.game, state, command, number)
                break
            except Asked as asked:
                command = evolve(command, answers=command.answers | {asked.question.key: ""})
    return state


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10)
@given(seed=st.integers(0, 10**6))
def test_a_mended_history_equals_playing_the_corrected_commands(game, seed):
    random = Random(seed)
    history = played(game, random).history
    for _ in range(6):
        before, step = history.encounter, random.choice(history.steps[10:])
        steps = [(each.number, each.command) for each in history.steps]
        at = steps.index((step.number, step.command))
        if step.dice and random.random() < 0.7:
            name, total = next(iter(step.dice)).partition("@")[0], str(random.randint(1, 4))
            line = f"amend {step.number} {name}={total}"
            steps[at] = (
                step.number,
                evolve(step.command, given=step.command.given | {name: [total]}),
            )
        else:
            line = f"retract {step.number}"
            del steps[at]
        try:
            history.do(line)
        except Refusal:
            with pytest.raises(Refusal):
                afresh(game, steps)
            continue
        assert history.encounter == afresh(game, steps), line
        history.do("undo")
        assert history.encounter == before


def test_a_total_typed_in_the_amendment_itself_is_always_used(fight):
    fight.do("amend with=greatsword", "amend damage=10", "amend with=dagger damage=10").check(
        "Imp", hp=10
    )


def test_a_change_of_duration_or_side_is_among_what_differs(fight):
    fight.do("give Imp rooted rounds=1")
    assert "rooted 3 until Imp's turn in round 3" in fight.history.propose("amend rounds=2").summary
    assert "an ally" in fight.history.propose("amend 3 ally=yes").summary


def test_an_answer_can_be_taken_back(fight):
    assert fight.do("attack Imp", "answer 15", "answer back").state["question"]["name"] == "roll"


def test_later_turns_move_with_the_mended_history_unless_they_are_kept():
    lines = ("add Imp x3 hp=5", "start", "damage imp2 5", *["next"] * 5)
    fight = Fight("beacon-road", *lines)
    assert [fight.state[key] for key in ("round", "active")] == [2, "Imp 3"]
    assert fight.do("retract 3").state["active"] == "Imp 1"
    fight.do("undo", "amend 3 amount=1 keep-turns").check("Imp 2", hp=4)
    assert [fight.state[key] for key in ("round", "active")] == [2, "Imp 3"]
    assert fight.do("amend 1 hp=6", "next").state["active"] == "Imp 2"


@pytest.mark.parametrize(
    ("flag", "active"),
    [("keep-turns", "Imp 3"), ("keep-turns=yes", "Imp 3"), ("keep-turns=no", "Imp 1")],
)
def test_retract_keeps_turns_only_on_a_yes(flag, active):
    fight = Fight("beacon-road", "add Imp x3 hp=5", "start", "damage imp2 5", *["next"] * 5)
    assert fight.do(f"retract 3 {flag}").state["active"] == active


def test_a_bare_name_amends_the_one_answer_that_was_addressed(fight):
    fight.do("attack Vex 15 5 by=Imp", "power block Vex roll=12", "amend block=25").check(
        "Vex", hp=32
    )


def test_a_change_to_the_sheet_alone_is_among_what_differs(fight):
    assert (
        "weapon dagger → none"
        in fight.do("set Imp weapon=dagger").history.propose("retract 10").summary
    )
