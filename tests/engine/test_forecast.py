"""Duels whose answers can be worked out by hand."""

import pytest

from beacon_engine.forecast.fights import ROUND_LIMIT, play_fights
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
