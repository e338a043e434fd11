"""Help, looking up a rule, and a combatant's details."""

import pytest
from textual.widgets import Markdown

from beacon_engine import GAMES
from beacon_engine.games import load_game
from beacon_tui.keyboard.keymap import ACTIONS, Keymap, sign
from beacon_tui.screens.help import HelpScreen
from beacon_tui.screens.help_topics import key_columns
from tests.tui.driver import Gm, demo


def helping(game="beacon-road", size=(80, 24), **settings):
    game = load_game(game)
    return Gm(lambda settings: HelpScreen(game, Keymap(game, settings)), size, **settings)


def test_look_up_help_and_details():
    with demo() as gm:
        assert "finesse/body" in gm.press("/deep")
        assert "Begin the fight" in gm.press("<escape>?")
        gm.press("<escape>")
        gm.do("give Brann burning 2")
        assert "thermal damage" in gm.press("i<space>")


@pytest.mark.parametrize("game", GAMES)
def test_every_key_is_on_one_page(game):
    with helping(game) as gm:
        keymap = Keymap(load_game(game), gm.app.settings)
        keys = filter(None, map(keymap.key, [*ACTIONS, *load_game(game).verbs]))
        columns = key_columns(load_game(game), keymap)
        cells = [cell for column in columns for group in column for cell, _ in group.keys]
        assert sorted(" ".join(cells).split()) == sorted(map(sign, keys))
        assert [cell for cell in cells if f"│ {cell} " not in gm.text] == []
        assert not gm.screen.query_one("#keys").max_scroll_y
        assert not gm.screen.query(Markdown)


def test_the_page_scrolls_on_the_smallest_screen():
    with helping(size=(64, 20)) as gm:
        assert "close" not in gm.text
        assert "close" in gm.press("<pagedown><pagedown>")


def test_it_shows_the_present_keys_as_text():
    with helping(keys={"attack": "*", "note": "`"}) as gm:
        assert "*   attack" in gm.text
        assert "`   note" in gm.text
        gm.press("attack")
        assert "attack WHO" in gm.wait_for("Key: *")


@pytest.mark.parametrize(
    ("typed", "found"),
    [("targets", "imp1-3"), ("4d6kh3", "explodes"), ("named", "roll=14"), ("history", "Key: H")],
)
def test_typing_searches_the_rest(typed, found):
    with helping() as gm:
        gm.press(typed)
        gm.wait_for(found)
        assert "Take back" in gm.press("<ctrl+u>")


def test_tab_lists_every_command_and_action():
    with helping() as gm:
        gm.press("<tab>")
        listed = {topic.name for topic in gm.screen.list.items}
        assert listed >= {*ACTIONS, *load_game("beacon-road").verbs}
        assert "Take back" in gm.press("<tab>")


def test_it_closes_by_each_of_its_keys_even_in_a_search():
    with demo() as gm:
        for keys in ("?", "<f1>", "<escape>", "⏎", "dam?", "dam<f1>", "dam<escape>"):
            gm.press(f"?{keys}")
            assert len(gm.app.screen_stack) == 1, keys
