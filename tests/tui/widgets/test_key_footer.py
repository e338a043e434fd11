"""The footer shows the keys that work now, and a click presses one."""

from tests.tui.driver import demo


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
