"""Steps of the first release, which hold no facts."""

from pathlib import Path

import pytest

from beacon_engine.model.facts import RoundStarted
from beacon_engine.model.views import text_of
from beacon_engine.report.recap import last_fight, summary
from beacon_saves.encounters import file_format
from beacon_tui.lines.log import story
from tests.support import Fight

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
