"""Building to a difficulty. A formula rates these fights, so the right roster is known."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES
from beacon_engine.forecast.balancing import bands, rosters
from beacon_engine.forecast.balancing.kinds import kinds_present
from beacon_engine.forecast.balancing.search import Search
from beacon_engine.forecast.results import Forecast
from beacon_engine.history.one_step import one_step
from beacon_engine.model.errors import Refusal
from beacon_saves.encounters.starting import start_example
from beacon_saves.opening import open_live
from tests.support import Fight


def by_hit_points(history, even, asked=None):
    """A party that loses half its fights against foes with `even` hit points in all."""

    def player(encounter, numbers):
        if asked is not None:
            asked.append(numbers)
        table, fights = history.table(encounter), len(numbers)
        foes = [who for who in table.combatants.values() if who.side == "foes"]
        odds = (sum(table.rules.health(who)[1] for who in foes) / even) ** 4
        lost, down = (round(fights * n / (1 + n)) for n in (odds, odds * 12))
        return Forecast(fights, fights - lost, down, lengths=Counter({3: fights}))

    return player


def fight(*lines):
    return Fight("beacon-road", "add Ready Warrior", *lines).history


def search(history, rating, even, *draw_on):
    return Search(history, rating, draw_on, by_hit_points(history, even)).run()


def after(history, proposal):
    copy = history.rewound()
    for line in [*(step.command for step in history.steps), *proposal.commands]:
        copy.do(line)
    return copy


def foes(history):
    return [who for who in history.table().combatants.values() if who.side == "foes"]


@settings(derandomize=True, database=None)
@given(st.tuples(*[st.integers(0, 101)] * 3))
def test_a_forecast_is_inside_the_band_of_its_own_rating_alone(counts):
    forecast = Forecast(101, *counts)
    inside = [rating for rating in bands.RATINGS if bands.depth(forecast, rating) > 0]
    assert inside == [forecast.rating]


@pytest.mark.parametrize("rating", bands.RATINGS)
def test_three_different_rosters_have_the_rating_and_nothing_changes(rating):
    history = fight("add Rat x4 hp=5", "add Wolf x3 hp=10")
    before, answer = history.encounter, search(history, rating, 100)
    assert history.encounter == before
    assert len({tuple(each.commands) for each in answer.proposals}) == 3
    for proposal in answer.proposals:
        again = by_hit_points(history, 100)(after(history, proposal).encounter, range(1000))
        assert again.rating == proposal.forecast.rating == rating


def test_the_best_changes_only_counts_and_is_confirmed_on_other_dice():
    history, asked = fight("add Rat x4 hp=5"), []
    best = Search(history, "deadly", (), by_hit_points(history, 100, asked)).run().proposals[0]
    assert [each.name for each in best.foes] == ["Rat"]
    assert 0.35 < best.forecast.share(best.forecast.party_wins) < 0.55
    assert sum(len(numbers) for numbers in asked if numbers.start >= 1000) >= best.forecast.fights


def test_newcomers_join_the_group_and_the_wave_and_are_like_the_rest():
    history = fight('add Rat x2 hp=5 group=yes arrives=2 secret attack="Bite, d20, iron, 3"')
    rats = foes(after(history, search(history, "hard", 50).proposals[0]))
    assert len(rats) > 2
    assert {(who.group, who.arrives, who.secret) for who in rats} == {("rats", 2, True)}
    assert all(who.stats == rats[0].stats for who in rats)


def test_the_boss_the_uncalled_wave_and_whom_a_trigger_names_all_stay():
    history = fight(
        "add Ogre hp=30",
        "add Rat x9 hp=5",
        "add Bat x2 hp=1 arrives=later",
        'when down=rat9 "note The nest is silent."',
    )
    proposals = search(history, "fair", 100).proposals
    assert proposals
    for proposal in proposals:
        names = {who.name for who in foes(after(history, proposal))}
        assert {"Ogre", "Rat 9", "Bat 1", "Bat 2"} <= names
        assert "Rat 8" not in names


def test_a_boss_goes_only_when_nothing_else_will_do():
    history = fight("add Dragon hp=500", "add Rat x2 hp=5")
    best = search(history, "fair", 100).proposals[0]
    assert "remove Dragon" in best.commands


def test_a_named_creature_comes_first_and_shuts_out_the_library():
    history = fight("add Rat x2 hp=5")
    proposals = search(history, "hard", 200, "gutter hound").proposals
    assert "Gutter Hound" in {each.name for each in proposals[0].foes}
    assert {each.name for p in proposals for each in p.foes} == {"Rat", "Gutter Hound"}
    assert search(fight(), "hard", 200, "Gutter Hound").proposals


@pytest.mark.parametrize(
    ("name", "why"), [("Guter Hound", "Gutter Hound"), ("Ready Rogue", "side")]
)
def test_a_name_that_is_no_foe_is_refused(name, why):
    with pytest.raises(Refusal, match=why):
        search(fight("add Rat hp=5"), "hard", 100, name)


@pytest.mark.parametrize(
    ("lines", "even", "why"),
    [
        ([], 100, "no foes"),
        (["add Rat hp=5", "remove party"], 100, "no party"),
        (["add Rat hp=5", "start"], 100, "under way"),
        (["add Rat hp=5"], 10**6, "The hardest one tried is easy"),
        (["add Ogre hp=900", 'when down=ogre "note Won."'], 100, "Triggers need Ogre to stay"),
    ],
)
def test_with_no_roster_it_says_why(lines, even, why):
    answer = search(fight(*lines), "hard", even).as_json()
    assert answer["proposals"] == []
    assert why in answer["why"]


def test_a_fight_that_never_ends_is_not_built_on():
    def endless(encounter, numbers):
        return Forecast(len(numbers), unfinished=len(numbers))

    assert "never end" in Search(fight("add Rat hp=5"), "hard", (), endless).run().why


@pytest.mark.parametrize("game", GAMES)
def test_one_step_does_what_its_lines_do_in_every_game(game):
    with open_live(start_example(game, set_piece=True), write=True) as live:
        history, before = live.history, live.history.encounter
        kinds = kinds_present(history)
        first, *others = rosters.growing(kinds)
        counts = {kind: len(kind.members) + 2 * (kind in others) for kind in kinds}
        lines = rosters.commands_for(rosters.roster(counts | {first: 1}), kinds)
        assert {line.split()[0] for line in lines} == {"add", "remove"}
        live.do(one_step(history, lines))
        at_once = list(history.encounter.combatants.values())
        assert open_live(live.path).history.encounter == history.encounter
        live.do("undo")
        assert history.encounter == before
        for line in lines:
            live.do(line)
        assert list(history.encounter.combatants.values()) == at_once
