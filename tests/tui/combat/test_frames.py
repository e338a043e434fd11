"""What a key does reaches the terminal whole."""

import asyncio


def test_closing_the_command_line_lays_the_screen_out_once(gm):
    layouts = []
    gm.press("a")
    gm.call(asyncio.sleep, 0.05)
    signal = gm.screen.screen_layout_refresh_signal
    gm.call(lambda: signal.subscribe(gm.screen, layouts.append, immediate=True))
    gm.press("<escape>")
    gm.call(asyncio.sleep, 0.05)
    assert len(layouts) == 1


def test_a_key_that_shows_nothing_still_dismisses_a_message(gm):
    assert "Undid" in gm.press("d7⏎u")
    assert "Undid" not in gm.press("<f5>")


def test_a_letter_lays_nothing_out_and_a_long_line_follows_its_cursor(gm):
    layouts = []
    gm.press(":note " + "a" * 100)
    gm.call(asyncio.sleep, 0.05)
    signal = gm.screen.screen_layout_refresh_signal
    gm.call(lambda: signal.subscribe(gm.screen, layouts.append, immediate=True))
    assert gm.press("xyz").split("\n")[-2].rstrip().endswith("aaxyz")
    assert not layouts
    assert gm.press("<home>").split("\n")[-2].startswith(" › note aa")


def test_a_covered_fight_does_not_repaint_the_page_over_it(gm):
    frames, fight = [], gm.screen
    gm.press("?")
    gm.call(asyncio.sleep, 0.05)
    gm.app.post_display_hook = lambda: frames.append(1)
    gm.call(fight.session.do, "note Seen later")
    gm.call(asyncio.sleep, 0.05)
    assert not frames
    assert "Seen later" in gm.press("<escape>")
