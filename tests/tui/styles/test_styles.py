"""Themes, and the modes for plain terminals."""

import ast
import re
from pathlib import Path

import pytest
from rich.cells import cell_len
from textual.theme import BUILTIN_THEMES

import beacon_engine
import beacon_saves
import beacon_tui
from beacon_saves.settings import THEMES, load_settings, remember
from beacon_tui.styles.ascii import ASCII
from tests.tui.driver import demo


def own_characters():
    """Those in the strings of our source and data that are not ASCII, and not letters."""
    texts = []
    for package in (beacon_engine, beacon_saves, beacon_tui):
        folder = Path(package.__file__).parent
        texts += [path.read_text("utf-8") for path in folder.rglob("*.toml")]
        for path in folder.rglob("*.py"):
            nodes = ast.walk(ast.parse(path.read_text("utf-8")))
            texts += [node.value for node in nodes if isinstance(node, ast.Constant)]
    characters = set("".join(text for text in texts if isinstance(text, str)))
    return {each for each in characters if each > "~" and each.isprintable() and not each.isalpha()}


def test_every_glyph_is_one_cell_wide_and_has_an_ascii_form():
    glyphs = own_characters()
    assert "▶" in glyphs
    assert {each for each in glyphs if not each.translate(ASCII).isascii()} == set()
    assert {each for each in glyphs if cell_len(each) != 1} == set()


@pytest.mark.parametrize("theme", [*THEMES, "nord", "solarized-light", "ansi-light"])
def test_starting_in_a_theme_looks_like_changing_to_it(theme):
    def looks(gm):
        return [[(text, str(style)) for text, style, _ in strip.simplify()] for strip in gm.strips]

    with demo(theme=theme) as gm:
        started, dark = looks(gm), gm.app.has_class("-dark-mode")
        gm.call(setattr, gm.app, "theme", "gruvbox")
        assert looks(gm) != started
        gm.call(setattr, gm.app, "theme", theme)
        assert (looks(gm), gm.app.has_class("-dark-mode")) == (started, dark)
    assert load_settings().theme == theme


def test_every_theme_of_textuals_can_be_drawn():
    with demo() as gm:
        for theme in BUILTIN_THEMES:
            gm.call(setattr, gm.app, "theme", theme)
            assert "Fire Fiend" in gm.text


@pytest.mark.parametrize(("wrong", "meant"), [("lihgt", "light"), ("drakula", "dracula")])
def test_a_wrong_theme_is_named(wrong, meant):
    remember(wrong, "theme")
    with demo(theme=load_settings().theme, size=(120, 36)) as gm:
        assert f"There is no theme `{wrong}`. Did you mean `{meant}`?" in gm.text
        assert gm.app.theme == "dark"


def test_without_colour_the_palette_shows_its_cursor_and_its_highlight(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    with demo() as gm:
        gm.press("<ctrl+p>themes")
        segments = [segment for strip in gm.strips for segment in strip if segment.style]
        assert not any(style.color or style.bgcolor for _, style, _ in segments)
        lit = "".join(text for text, style, _ in segments if style.reverse)
        assert re.search(r" themes\s+Pick any colour theme", lit)
