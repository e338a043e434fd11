import pytest

from beacon_engine import GAMES
from beacon_tui.app import BeaconApp
from tests.tools.scenes import LARGE, SCENES, SMALL, watching


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "120x36"])
@pytest.mark.parametrize("scene", SCENES)
def test_screen(snap_compare, scene, size):
    shell = SCENES[scene]()
    assert snap_compare(BeaconApp(shell), terminal_size=size)
    shell.quit()


@pytest.mark.parametrize("game", list(GAMES)[1:])
def test_players_screen(snap_compare, game):
    assert snap_compare(BeaconApp(watching(game)), terminal_size=SMALL)
