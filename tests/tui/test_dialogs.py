"""Menus, confirmations and prompts, and the keyboard that reaches them."""

import pytest

from beacon_engine import Refusal
from beacon_engine.model.views import Span
from beacon_saves.settings import load_settings
from beacon_tui.screens.dialogs import Confirm, Item, Menu, Prompt
from beacon_tui.screens.pages import Reader
from tests.tui.driver import Gm


@pytest.fixture
def gm():
    with Gm(lambda settings: Reader("[/]Beneath", [[Span("[b]text")]])) as gm:
        gm.taken = []
        yield gm


def items(gm, *labels):
    return [Item(label, lambda label=label: gm.taken.append(label)) for label in labels]


def open_menu(gm):
    menu = Menu("[/]React", items(gm, "Brann: armor box", "Mira: armor box", "Mira: resist"))
    gm.call(gm.app.push_screen, menu)


@pytest.mark.parametrize(
    ("keys", "taken"),
    [
        ("⏎", ["Brann: armor box"]),
        ("mi⏎", ["Mira: armor box"]),
        ("mi res⏎", ["Mira: resist"]),
        ("arm<down>⏎", ["Mira: armor box"]),
        ("3", ["Mira: resist"]),
        ("<up> ", ["Mira: resist"]),
        ("vex⏎", []),
    ],
)
def test_a_menu_takes_only_what_the_letters_match(gm, keys, taken):
    open_menu(gm)
    gm.press(keys)
    assert gm.taken == taken


def test_a_paste_reaches_a_menus_filter(gm):
    open_menu(gm)
    assert "Brann" not in gm.paste("\x1b[31mmira\r\nresist\n")
    gm.press("⏎")
    assert gm.taken == ["Mira: resist"]


def test_a_click_takes_an_entry_and_one_outside_does_nothing(gm):
    open_menu(gm)
    assert "[/]React" in gm.click("[b]text")
    assert gm.taken == []
    assert "[/]React" not in gm.click("Mira: resist")
    assert gm.taken == ["Mira: resist"]


def test_a_confirmation_takes_a_key_at_once_and_never_a_paste(gm):
    yes, no = items(gm, "Yes", "No")
    gm.call(gm.app.push_screen, Confirm("Sure?", [no._replace(key="n"), yes._replace(key="y")]))
    assert "Sure?" in gm.paste("y")
    assert "Sure?" not in gm.press("y")
    assert gm.taken == ["Yes"]


def test_a_refused_prompt_keeps_its_text(gm):
    def done(text):
        if len(text) < 4:
            raise Refusal("Too short.")
        gm.taken.append(text)

    gm.call(gm.app.push_screen, Prompt("Title", done, "Default"))
    assert "Too short." in gm.press("abc⏎")
    gm.press("d ef<alt+backspace>gh<alt+b>x<left_shift><shift+space>⏎")
    assert gm.taken == ["abcd x gh"]


def test_the_palette_offers_textuals_themes_and_remembers_one(gm):
    gm.press("<ctrl+p>them⏎nord⏎")
    assert (gm.app.theme, load_settings().theme) == ("nord", "nord")


def test_a_terminal_that_is_too_small_says_so(gm):
    assert "too small" in gm.resize(40, 10)
    assert "[/]Beneath" in gm.resize(80, 24)
