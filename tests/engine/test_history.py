"""Amending, retracting and going back."""

from pathlib import Path
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES, Refusal
from beacon_engine.games.beacon_road.rules import damage
from beacon_engine.history.running import play
from beacon_engine.model.facts import RoundStarted
from beacon_engine.model.views import text_of
from beacon_engine.report.recap import last_fight, summary
from beacon_engine.rules.rolls_and_choices import Asked
from beacon_saves.encounters import file_format
from beacon_tui.lines.log import story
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


# Files of the first release, whose steps hold no facts. The expected values are that release's own.

FROZEN = Path(__file__).parents[1] / "frozen"
DEALT_TAKEN_AND_CRITICALS = {
    "aspects-1": {
        "Fen": (13, 11, 1),
        "Isolde": (0, 1, 0),
        "Juniper": (0, 0, 0),
        "Oriel": (0, 24, 0),
        "Gloom Adept": (3, 0, 0),
        "Bandit 1": (19, 13, 1),
        "Bandit 2": (9, 0, 0),
    },
    "beacon-road-1": {
        "Brann": (0, 20, 0),
        "Mira": (0, 0, 0),
        "Vex": (21, 4, 1),
        "Tock": (0, 0, 0),
        "19 Grub": (0, 0, 0),
        "Fire Fiend": (5, 3, 0),
        "Imp 1": (0, 18, 0),
        "Imp 2": (0, 10, 0),
        "Imp 3": (4, 0, 0),
        "Bog Troll": (0, 7, 0),
    },
    "beacon-ttrpg-1": {
        "Isolde": (0, 0, None),
        "Corin": (0, 0, None),
        "Maro": (0, 0, None),
        "Hollow Cantor": (0, 43, None),
        "Hound 1": (0, 42, None),
        "Hound 2": (0, 43, None),
        "Bell Warden": (0, 39, None),
    },
    "wwn-1": {
        "Kell": (0, 2, None),
        "Rook": (2, 8, None),
        "Isa": (0, 7, None),
        "Toll Captain": (6, 6, None),
        "Bandit 1": (0, 3, None),
        "Bandit 2": (0, 3, None),
        "Bandit 3": (0, 12, None),
        "Marsh Hound": (5, 1, None),
    },
}
LESS_OVERKILL = {
    "aspects-1": {},
    "beacon-road-1": {"Vex": (13, 4, 1), "Imp 1": (0, 10, 0)},
    "beacon-ttrpg-1": {
        "Hollow Cantor": (0, 10, None),
        "Hound 1": (0, 8, None),
        "Hound 2": (0, 8, None),
        "Bell Warden": (0, 24, None),
    },
    "wwn-1": {"Bandit 3": (0, 5, None)},
}
START_AND_ROUNDS = {
    "aspects-1": (7, [1, 2]),
    "beacon-road-1": (8, [1, 2]),
    "beacon-ttrpg-1": (2, [1]),
    "wwn-1": (7, [1, 2]),
}
each_old_file = pytest.mark.parametrize("name", DEALT_TAKEN_AND_CRITICALS)


def old_fight(name):
    fight = Fight()
    fight.history = file_format.read((FROZEN / f"{name}.beacon").read_bytes(), name).history
    assert not any("facts" in step for step in fight.history.steps.stored)
    return fight.do("cancel")


def totals(history):
    scores = summary(history.table(), history.steps)
    return {each.name: (each.dealt, each.taken, each.criticals) for each in scores}


@each_old_file
def test_steps_with_no_facts_are_shown(name):
    history = old_fight(name).history
    log = "\n".join(text_of(each) for step in history.steps for each in story(step.events))
    for stored in history.steps.stored:
        assert [event for event in stored.get("events", ()) if event["text"] not in log] == []
    for index, step in enumerate(history.steps[:-1]):
        table = history.table(history.before(index + 1))
        assert all(each.text for each in history.game.view.reactions(table, step))


@each_old_file
def test_steps_with_no_facts_sum_up(name):
    history = old_fight(name).history
    assert totals(history) == DEALT_TAKEN_AND_CRITICALS[name]
    rounds = [fact.round for step in history.steps for fact in step.facts_of(RoundStarted)]
    assert (last_fight(history.steps)[0].number, rounds) == START_AND_ROUNDS[name]


@each_old_file
def test_steps_with_no_facts_are_undone_and_redone(name):
    fight = old_fight(name)
    history = fight.history
    last, moves = history.encounter, len(history.done)
    fight.do(*["undo"] * moves)
    header = (FROZEN / f"{name}.beacon").read_bytes().splitlines(keepends=True)[0]
    assert history.encounter == file_format.read(header, name).history.encounter
    assert not history.steps
    fight.do(f"redo {moves}")
    assert (history.encounter, totals(history)) == (last, DEALT_TAKEN_AND_CRITICALS[name])


@pytest.mark.parametrize(
    ("name", "line", "differs"),
    [
        ("aspects-1", "amend 4 amount=1", "Fen: 11 → 3 damage"),
        ("beacon-road-1", "amend 20 roll=2", "Vex: 28 → 32 HP"),
        ("beacon-ttrpg-1", "amend 29 amount=1", "Bell Warden: dead → up, 0 → 24 HP"),
        ("wwn-1", "amend 3 amount=1", "Rook: 4 → 6 HP"),
    ],
)
def test_steps_with_no_facts_are_amended(name, line, differs):
    fight = old_fight(name)
    history, before = fight.history, fight.history.encounter
    assert differs in history.propose(line).differs
    assert totals(fight.do(line).history) != DEALT_TAKEN_AND_CRITICALS[name]
    fight.do("undo")
    assert (history.encounter, totals(history)) == (before, DEALT_TAKEN_AND_CRITICALS[name])


@each_old_file
def test_old_steps_played_again_with_facts_sum_up_the_same_but_for_overkill(name):
    fight = old_fight(name)
    before = fight.history.encounter
    fight.do("retract 1")  # a note
    assert any("facts" in step for step in fight.history.steps.stored)
    assert fight.history.encounter == before
    assert totals(fight.history) == DEALT_TAKEN_AND_CRITICALS[name] | LESS_OVERKILL[name]
