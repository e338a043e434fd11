"""Duels whose answers can be worked out by hand."""

import pytest

from beacon_engine.forecast.fights import ROUND_LIMIT, play_fights
from beacon_engine.forecast.results import Forecast
from tests.support import Fight


def forecast(*lines, fights=2000):
    history = Fight("beacon-road", *lines).history
    before = history.encounter
    result = play_fights(history.game, before, 1, range(fights))
    assert history.encounter == before
    return result


def striker(name, hp, defense, damage):
    return f'add {name} hp={hp} defense={defense} attack="Hit, d20, iron, {damage}"'


def test_an_even_duel_favours_whoever_strikes_first():
    # Each kills with one hit, on 16 or more, twice a turn. The foe goes first.
    result = forecast(striker("Hero pc", 2, 16, 5), striker("Foe", 2, 16, 5))
    survives = (15 / 20) ** 2
    wins = survives * (1 - survives) / (1 - survives**2)
    assert abs(result.share(result.party_wins) - wins) < result.margin(result.party_wins) < 0.03
    assert result.pc_dead == result.pc_down == result.fights - result.party_wins
    assert result.rounds == pytest.approx(1 / (1 - survives**2), abs=0.06)
    assert result.rating == "deadly"


def test_a_sure_thing_takes_the_rounds_that_it_must():
    # A d20 never reaches 21, and always reaches 1; but 11 or more is a critical.
    lines = (striker("Hero pc", 9, 21, 100), striker("Foe x5", 9, 1, 1))
    result = forecast(*lines, fights=50)
    assert (result.party_wins, result.pc_down, dict(result.lengths), result.rating) == (
        50,
        0,
        {3: 50},
        "easy",
    )


def test_armor_is_spent_on_a_heavy_hit():
    # Half of the foe's blows land, never as criticals. One downs the hero, unless it is halved.
    foe = striker("Foe", 1, 0, 10)
    for armor, down in ((0, 0.75), (1, 0.25)):
        result = forecast(striker("Hero pc", 10, 11, 5) + f" armor={armor}", foe)
        assert result.share(result.pc_down) == pytest.approx(down, abs=0.03)


def test_a_fight_that_cannot_end_stops_at_the_limit():
    result = forecast(striker("Hero pc", 9, 99, 1), striker("Foe", 9, 99, 1), fights=3)
    assert (result.unfinished, result.party_wins, result.rounds, result.rating) == (
        3,
        0,
        ROUND_LIMIT,
        "stalemate",
    )


def test_it_starts_from_the_present_state():
    lines = (striker("Hero pc", 9, 1, 1), striker("Foe", 9, 99, 1), "start", "damage Foe 9")
    assert forecast(*lines, fights=5).party_wins == 5


@pytest.mark.parametrize(
    ("count", "percent", "rating_there", "step", "rating_beyond"),
    [
        ("unfinished", 50, "easy", +1, "stalemate"),
        ("party_wins", 25, "deadly", -1, "hopeless"),
        ("party_wins", 65, "hard", -1, "deadly"),
        ("pc_dead", 35, "hard", +1, "deadly"),
        ("party_wins", 90, "easy", -1, "hard"),
        ("pc_down", 60, "fair", +1, "hard"),
        ("pc_dead", 10, "easy", +1, "hard"),
        ("pc_down", 15, "easy", +1, "fair"),
    ],
)
def test_a_rating_changes_one_fight_past_its_threshold(
    count, percent, rating_there, step, rating_beyond
):
    def rating(fights):
        return Forecast(**{"fights": 1_000_000, "party_wins": 1_000_000, count: fights}).rating

    assert rating(percent * 10_000) == rating_there
    assert rating(percent * 10_000 + step) == rating_beyond


def test_the_worst_rating_that_applies_is_given():
    lost = {"fights": 100, "party_wins": 0, "pc_down": 100, "pc_dead": 100}
    assert Forecast(**lost, unfinished=51).rating == "stalemate"
    assert Forecast(**lost).rating == "hopeless"
    assert Forecast(**lost | {"party_wins": 100}).rating == "deadly"
