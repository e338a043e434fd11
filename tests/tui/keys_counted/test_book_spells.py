"""The book's spells, by their keys."""

from beacon_saves import places
from tests.support import beacon
from tests.tui.driver import playing


def test_a_wall_asks_its_form_and_then_hurts_those_who_cross_for_no_casting():
    beacon("new", "fight", "--game", "wwn", "--seed", 1)
    beacon(
        *("do", "fight", "option dice=players"),
        "add Isa pc class=elementalist level=5 hp=9 spells=elemental-vallation,howl-of-light",
        *("add Ogre hp=30 hd=4", "start initiative=8,1"),
    )
    with playing(places.find_encounter("fight")) as gm:
        assert "which form?" in gm.press("p<down>⏎")
        gm.press("⏎")
        isa, _ = gm.session.history.table().everyone
        assert "fire-wall" in gm.press("p")
        gm.press("fire⏎⏎12⏎")
        after, ogre = gm.session.history.table().everyone
        assert (ogre.stats.hp, after.counters) == (18, isa.counters)
