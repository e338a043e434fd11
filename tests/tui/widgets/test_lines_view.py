"""Painting a Line API widget, and selecting its text with the mouse."""

import asyncio

import pytest
from textual import events
from textual.content import Content

from beacon_engine.model.views import Span
from beacon_tui.screens.base import Page
from beacon_tui.widgets.lines_view import LinesView
from tests.tui.driver import Gm


class Lines(LinesView):
    def make_lines(self, width, height):
        return [[Span("火鬼 "), Span("hits", "bad"), Span(" Mira")], [Span("Vex falls")]]


class Sheet(Page):
    def compose(self):
        yield Lines()


def drag(gm, start, end):
    steps = (events.MouseDown, start), (events.MouseMove, end), (events.MouseUp, end)
    gm.post(*(gm.mouse(kind, cell) for kind, cell in steps))


def in_reverse(gm):
    return "".join(text for strip in gm.strips for text, style, _ in strip if style.reverse)


@pytest.mark.parametrize(
    ("start", "end", "text"),
    [((5, 0), (8, 0), "hits"), ((10, 0), (2, 1), "Mira\nVex"), ((4, 1), (30, 9), "falls")],
)
def test_what_is_dragged_over_is_marked_and_copied(start, end, text):
    with Gm(lambda settings: Sheet()) as gm:
        drag(gm, start, end)
        assert in_reverse(gm).split() == text.split()
        gm.press("<ctrl+c>")
        assert (gm.running, gm.app.clipboard, in_reverse(gm)) == (True, text, "")


@pytest.mark.parametrize(("rows", "keys"), [((0, 1), "x"), ((5, 7), "")])
def test_ctrl_c_quits_after_another_key_or_when_only_blanks_are_selected(rows, keys):
    with Gm(lambda settings: Sheet()) as gm:
        drag(gm, (0, rows[0]), (3, rows[1]))
        gm.press(keys + "<ctrl+c>")
        assert not gm.running


class Words(LinesView):
    words = ("ash", "bog", "ash")

    def make_lines(self, width, height):
        return [[Span(word, "bad")] for word in self.words]


class Framed(Page):
    def compose(self):
        yield Words(classes="pane")


def test_rows_that_were_painted_before_follow_their_text_title_width_and_theme():
    def change(**values):
        for name, value in values.items():
            gm.call(setattr, view, name, value)
        gm.call(view.redraw)
        return [row.strip("│╭╮─ ") for row in gm.text.split("\n")[:4]]

    with Gm(lambda settings: Framed()) as gm:
        view = gm.screen.query_one(Words)
        assert change(border_title="One") == ["One", "ash", "bog", "ash"]
        assert change(words=("bog", "ash", "imp")) == ["One", "bog", "ash", "imp"]
        assert change(words=("imp",), border_title="Two") == ["Two", "imp", "", ""]
        assert gm.resize(70, 22).split("\n")[1] == f"│ {'imp':66} │"
        dark = list(gm.strips[1])
        gm.call(gm.app.action_next_theme)
        assert list(gm.strips[1]) != dark


def test_a_label_repaints_only_its_edge():
    asked = []

    def label(title, subtitle):
        view.set_title(Content(title))
        view.set_subtitle(subtitle)
        asked.extend(view._repaint_regions)

    with Gm(lambda settings: Framed()) as gm:
        view = gm.screen.query_one(Words)
        for title, subtitle in [("One", "+1"), ("Two", "+2"), ("One", ""), ("Three", "+3")]:
            gm.call(asyncio.sleep, 0.02)
            gm.call(label, title, subtitle)
            rows = [row.strip("│╭╮╰╯─ ") for row in gm.text.split("\n")]
            assert (rows[0], rows[1], rows[-1]) == (title, "ash", subtitle)
    assert {(each.y, each.height) for each in asked} == {(0, 1), (23, 1)}
