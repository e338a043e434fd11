import pytest

from beacon_engine import GAMES
from tests.tools.scenes import LARGE, SCENES, SMALL, Scene, watch


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "120x36"])
@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, name, size):
    scene = SCENES[name]
    assert snap_compare(scene.app(), terminal_size=size, run_before=scene.play)


@pytest.mark.parametrize("game", list(GAMES)[1:])
def test_players_screen(snap_compare, game):
    assert snap_compare(Scene(watch(game)).app(), terminal_size=SMALL)
