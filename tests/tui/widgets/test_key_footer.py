"""The footer shows the keys that work now, and a click presses one."""

import pytest

from beacon_saves import places
from tests.support import beacon
from tests.tui.driver import demo, playing


def test_it_follows_the_screen_and_takes_clicks():
    with demo(size=(64, 20)) as gm:
        assert gm.text.split("\n")[-1].rstrip().endswith("? help")
        assert "tab complete" in gm.click("d damage").split("\n")[-1]
        assert "space next" in gm.click("esc back").split("\n")[-1]


def test_keys_that_were_painted_before_take_a_new_theme():
    with demo() as gm:
        before = gm.strips[-1]
        gm.press("d<escape>")
        assert gm.strips[-1] == before
        gm.call(gm.app.action_next_theme)
        assert gm.strips[-1].text == before.text
        assert gm.strips[-1] != before


@pytest.mark.parametrize(
    ("game", "fields"),
    [
        ("beacon-road", "hp=9 powers=smite"),
        ("wwn", "hp=9 class=high-mage spells=coruscating-coffin"),
        ("beacon-ttrpg", "hp=9 abilities=Flare"),
        ("aspects", "aspects=darkness"),
    ],
)
def test_80_columns_show_the_key_for_powers_in_the_turn_of_one_who_has_some(game, fields, tmp_path):
    homebrew = "[ability.flare]\ndamage = 3" if game == "beacon-ttrpg" else ""
    (sheet := tmp_path / "own.toml").write_text(f'game = "{game}"\n{homebrew}')
    beacon("new", "fight", "--from", sheet)
    plain = "" if game == "aspects" else "hp=9"
    beacon("do", "fight", f"add Isa pc {fields}", f"add Thug {plain}", "option dice=auto", "start")
    with playing(places.find_encounter("fight")) as gm:
        cue, footer = gm.do("next Isa").split("\n")[-2:]
        assert " p " in cue
        assert "enter menu" in footer
        assert " p " not in gm.do("next Thug").split("\n")[-2]
