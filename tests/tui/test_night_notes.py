"""A night says what it takes for granted between its fights."""

import pytest

from beacon_engine import GAMES
from beacon_tui.lines.night import night_assumed
from tests.support import Fight


def said(game, style):
    lines = night_assumed(Fight.example(game).history.table(), style)
    return " ".join(span.text for line in lines for span in line)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_says_what_happens_between_fights(game):
    assert "Between fights" in said(game, "sensible")


def test_the_revived_are_said_to_fight_on_with_one_hit_point():
    assert "revived with 1 HP" in said("beacon-road", "sensible")
    assert "nobody is healed or revived" in said("beacon-road", "plain")
