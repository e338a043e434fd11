"""Selecting text with the mouse in a Line API widget."""

import pytest
from textual import events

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
