"""A step holds only the items of a long list that it changes."""

import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES
from beacon_engine.history.free_text import free_text_in
from beacon_engine.model import diffs
from beacon_engine.model.data import MALFORMED
from beacon_engine.model.diffs import differences, patch, undoing
from beacon_engine.report.headlines import Headlines
from beacon_engine.report.recap import recap
from beacon_engine.report.short_recap import short_recap
from tests.support import Fight

NUMBERS = st.lists(st.integers(0, 3), min_size=19, max_size=24)
ITEMS = st.fixed_dictionaries({"inner": NUMBERS}, optional={"level": st.integers(1, 2)})
STATES = st.fixed_dictionaries({}, optional={"flat": NUMBERS, "deep": st.lists(ITEMS, max_size=3)})


@settings(max_examples=60, derandomize=True, deadline=None)
@given(STATES, STATES)
def test_a_diff_leads_there_and_back_and_changes_no_list_in_place(old, new):
    diff, kept = json.loads(json.dumps(list(differences(old, new)))), deepcopy(old)
    state = diffs.copied(old)
    patch(state, diff)
    assert (state, old) == (new, kept)
    patch(state, undoing(diff))
    assert state == old


def test_a_list_of_twenty_is_held_whole_and_a_longer_one_by_its_items():
    def change(length):
        old, new = list(range(length)), [*range(1, length), 99]
        return list(differences({"list": old}, {"list": new}))

    assert [path for path, _, _ in change(20)] == [["list"]]
    assert change(21) == [[["list", 0], [0], []], [["list", 20], [], [99]]]


@pytest.mark.parametrize(
    "change",
    [
        [["list", 0], [7], []],
        [["list", 4], [], [7]],
        [["list", -1], [], [7]],
        [["list", 0], [1], "ab"],
        [["list", 0], None, [7]],
        [["list", 0, "key"], None, 7],
        [["list", 0, 0], [], [7]],
        [["text", 0], [], [7]],
        [["absent", 0], [], [7]],
        [[0], None, [7]],
    ],
)
def test_a_change_that_does_not_fit_is_damage(change):
    with pytest.raises(MALFORMED):
        patch({"list": [1, 2, 3], "text": "abc"}, [change])


def size_of_last_step(fight):
    return len(json.dumps(fight.history.steps.stored[-1]))


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        *((game, ["tag ogre mark{n}"]) for game in GAMES),
        ("wwn", ["counter ogre Charge{n} 3"]),
        ("wwn", ["clock Doom{n} 4"]),
        ("wwn", ["add Spy{n} secret hp=1", "remove spy{n}"]),
        ("wwn", ["heal ogre 99", "damage ogre 1"]),  # each makes an offer
        ("beacon-road", ["harm ogre 1 Bruise{n}"]),
        ("beacon-road", ["add Imp{n} hp=1", "give ogre hidden until=end:imp{n}"]),
    ],
)
def test_a_step_is_no_larger_for_the_list_that_it_adds_to(game, lines):
    hp = "" if game == "aspects" else "hp=40"
    fight, sizes = Fight(game, f"add Ogre pc {hp}", 'when hurt=ogre "note ouch" repeat'), []
    for n in range(11, 59):
        sizes.append(size_of_last_step(fight.do(*(line.format(n=n) for line in lines))))
    assert sizes[-1] < sizes[24] + 20
    assert sizes[-1] < sizes[18] / 2


def crowded():
    fight = Fight("wwn", "add Ogre hp=40", "add Vex pc hp=9", "start")
    fight.do(*(f"tag ogre mark{n}" for n in range(25)), *(f"clock Doom{n} 2" for n in range(25)))
    return fight.do("clear ogre mark7", "clock Doom3 +2", "damage ogre 3", "tag ogre last")


def held_whole(monkeypatch):
    """As the earlier releases stored it."""
    with monkeypatch.context() as earlier:
        earlier.setattr(diffs, "_SHORT", 10**9)
        return crowded()


def test_the_log_the_recaps_and_the_players_filter_read_both_forms_alike(monkeypatch):
    def told(history):
        headlines = Headlines(history)
        return (
            [headlines[place] for place in reversed(range(len(history.steps)))],
            [free_text_in(history.game.verbs, step) for step in history.steps],
            list(recap(history.table(), history.steps, players=True)),
            short_recap(history),
        )

    fight, older = crowded(), held_whole(monkeypatch)
    assert size_of_last_step(fight) < size_of_last_step(older)
    assert told(fight.history) == told(older.history)


def test_steps_of_either_form_are_amended_and_undone(monkeypatch):
    for fight in (crowded(), held_whole(monkeypatch)):
        before = fight.state
        tags = [tag for tag in fight["Ogre"]["effects"] if tag != "mark22"]
        assert list(fight.do("retract 26")["Ogre"]["effects"]) == tags
        assert fight.do("undo").state == before
        assert fight.do("undo 57").state["combatants"] == []
