"""Who dealt and took what."""

import pytest

from beacon_engine.report.recap import recap, summary
from tests.support import Fight


def figures(fight, players=False):
    scores = summary(fight.history.table(), fight.history.steps, players)
    return {each.name: (each.dealt, each.taken) for each in scores}


@pytest.fixture
def brawl():
    """A miss's Shock of 3, then 9 on the 5 HP left; and 6 on Kell's 4, after a miss's 2."""
    return Fight(
        "wwn",
        "add Kell pc hp=6 ac=13 atk=2 dmg=1d8+1 shock=3/13",
        "add Thug x2 hp=8 hd=1 ac=13 dmg=1d6 shock=2/15",
        "start initiative=8,1",
        "attack thug1 5",
        "attack thug1 18 9",
        "attack Kell 3 by=thug2",
        "attack Kell 19 6 by=thug2",
    )


def test_shock_counts_and_overkill_does_not(brawl):
    brawl.do("damage thug1,Kell 4 by=thug2")
    assert figures(brawl) == {"Kell": (8, 6), "Thug 1": (0, 8), "Thug 2": (6, 0)}


def test_the_players_summary_does_not_give_a_foes_hit_points_away(brawl):
    assert figures(brawl, players=True) == {"Kell": (12, 6)}


def test_the_removed_keep_their_rows(brawl):
    before = figures(brawl)
    assert figures(brawl.do("remove thug1,thug2")) == before
    scores = summary(brawl.history.table(), brawl.history.steps)
    assert [each.ended for each in scores[1:]] == ["dead", "removed"]


@pytest.mark.parametrize("game", ["beacon-road", "wwn", "beacon-ttrpg"])
def test_no_game_counts_overkill_or_harm_to_ones_own_side_as_dealt(game):
    fight = Fight(game, "add Ann pc hp=20", "add Bo pc hp=20", "add Rat hp=4")
    fight.do("damage Rat 30 by=Ann", "damage Rat 5 by=Ann", "damage Bo,Ann 2 by=Ann")
    assert figures(fight) == {"Ann": (4, 2), "Bo": (0, 2), "Rat": (0, 4)}


@pytest.mark.parametrize(("wounds", "taken"), [("carry", 14), ("refill", 10)])
def test_a_wound_in_beacon_takes_what_it_carries_over(wounds, taken):
    fight = Fight("beacon-ttrpg", "add Ann pc hp=10", f"option wounds={wounds}")
    assert figures(fight.do("damage Ann 14")) == {"Ann": (0, taken)}


def test_a_dying_pc_in_beacon_road_still_has_hit_points_to_lose():
    assert figures(Fight("beacon-road", "add Ann pc hp=20", "damage Ann 23")) == {"Ann": (0, 23)}


@pytest.mark.parametrize(
    ("game", "shown"),
    [("beacon-road", True), ("aspects", True), ("wwn", False), ("beacon-ttrpg", False)],
)
def test_only_a_game_with_criticals_has_their_column(game, shown):
    history = Fight.example(game).history
    rows = [row for row in recap(history.table(), history.steps) if row.startswith("|")]
    assert ("Criticals" in rows[0]) is shown
    assert {row.count("|") for row in rows} == {6 if shown else 5}
