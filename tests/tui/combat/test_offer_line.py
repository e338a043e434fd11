"""What a trigger offers, above the command line."""

import pytest

from beacon_engine import GAMES
from beacon_saves import EncounterFile
from beacon_saves.encounters.starting import start_example
from tests.tui.driver import demo, playing

OFFERS = ("clock Roof 2", 'when full=Roof "clock [/]Dust 3"', 'when full=Roof "clock Flood 4"')


def clocks(gm):
    return [each["name"] for each in gm.state["clocks"]]


@pytest.mark.parametrize("game", GAMES)
def test_the_oldest_offer_shows_with_a_count_and_one_key_takes_or_drops_it(game):
    with demo(game) as gm:
        assert "A accept" not in gm.do(*OFFERS)
        screen = gm.do("clock Roof +2")
        assert "Roof is full: clock [/]Dust 3?" in screen
        assert "+1 more" in screen
        assert "Roof is full: clock Flood 4?" in gm.press("A")
        assert "A accept" not in gm.press("X")
        assert clocks(gm)[-2:] == ["Roof", "[/]Dust"]
        assert "clock Flood 4?" in gm.press("u")


def test_an_offer_blocks_nothing_and_can_be_clicked(gm):
    gm.do(*OFFERS, "clock Roof +2")
    before = gm.who("Brann")["hp"]
    gm.press("d3⏎")
    assert gm.who("Brann")["hp"] == before - 3
    gm.click("X dismiss")
    gm.click("A accept")
    assert clocks(gm)[-2:] == ["Roof", "Flood"]


def test_an_offer_that_was_left_shows_on_opening_above_the_command_line():
    path = start_example("beacon-road")
    with EncounterFile(path, write=True) as file:
        for line in (*OFFERS, "clock Roof +2"):
            file.do(line)
    with playing(path) as gm:
        gm.press(":cl")
        assert gm.where("A accept")[1] == gm.where("› cl")[1] - 1


def test_an_offer_that_is_cut_names_the_key_that_shows_it_whole(gm):
    gm.do("clock Roof 2", f'when full=Roof "note {"dust " * 18}"')
    assert "read all" not in gm.do("clock Roof +2")
    gm.do("dismiss", "clock Wall 2", f'when full=Wall "note {"dust " * 40}" "note last words"')
    assert "…  P read all  A accept" in gm.do("clock Wall +2")
    assert "last words" in " ".join(gm.click("P read all").replace("│", "").split())
