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
