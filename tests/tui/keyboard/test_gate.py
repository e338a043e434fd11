"""Keys, pastes and clicks reach real widgets one at a time, in order."""

import asyncio

import pytest
from textual import events
from textual.widgets import Input, Static, TextArea

from beacon_tui.screens.base import Page
from beacon_tui.screens.dialogs import Confirm, Item, Prompt
from beacon_tui.widgets.text_input import TextInput
from tests.tui.driver import Gm


class Desk(Page):
    AUTO_FOCUS = ""
    BINDINGS = [  # noqa: RUF012
        ("y", "note('y')"),
        ("c", "confirm"),
        ("p", "prompt"),
        ("s", "slow"),
        ("q", "close"),
    ]

    def __init__(self, *widgets):
        super().__init__()
        self.notes, self.widgets = [], widgets

    def compose(self):
        yield Static("[@click=screen.prompt]ask[/]")
        yield from self.widgets
        yield from self.foot()

    def action_note(self, word):
        self.notes.append(word)

    def action_confirm(self):
        self.app.push_screen(Confirm("Sure?", [Item("Yes", lambda: self.action_note(1), key="y")]))

    def action_prompt(self):
        self.app.push_screen(Prompt("Name", self.action_note))

    async def action_slow(self):
        await asyncio.sleep(0.01)
        self.action_note("slow")


def desk(*widgets):
    return Gm(lambda settings: Desk(*widgets))


def test_a_key_that_closes_a_dialog_does_not_act_beneath_it_too():
    with desk() as gm:
        gm.press("cy" * 3 + "y")
        assert gm.screen.notes == [1, 1, 1, "y"]


def test_keys_wait_for_an_action_and_for_a_dialog_to_take_the_focus():
    with desk() as gm:
        gm.press("spyc⏎y" * 3)
        assert gm.screen.notes == ["slow", "yc", "y"] * 3


def test_a_click_neither_overtakes_keys_nor_is_overtaken():
    with desk() as gm:
        gm.post("ss", gm.mouse(events.MouseDown, (1, 0)), gm.mouse(events.MouseUp, (1, 0)), "y⏎")
        assert gm.screen.notes == ["slow", "slow", "y"]
        gm.post("p", gm.mouse(events.MouseDown, (1, 0)), gm.mouse(events.MouseUp, (1, 0)), "ab⏎")
        assert gm.screen.notes[3:] == ["ab"]


def test_leaving_the_terminals_window_takes_no_keys_from_an_input():
    with desk() as gm:
        gm.post("pa", events.AppBlur(), events.Paste("b"), "y⏎")
        assert gm.screen.notes == ["aby"]


def test_keys_typed_after_quitting_do_nothing():
    with desk() as gm:
        screen = gm.screen
        gm.press("yqyyy")
        assert (gm.running, screen.notes) == (False, ["y"])


def test_a_bare_modifier_leaves_the_notice():
    with desk() as gm:
        gm.call(gm.app.tell, "Mind this.")
        assert "Mind this." in gm.press("<left_shift><caps_lock><shift+caps_lock>")
        assert "Mind this." not in gm.press("x")


@pytest.mark.parametrize("kind", [TextInput, Input, TextArea])
@pytest.mark.parametrize("option", ["alt", "escape"])
def test_option_works_by_words_in_every_input(kind, option):
    field = kind()
    with desk(field) as gm:
        gm.call(gm.screen.set_focus, field)
        gm.press(f"one two three<{option}+b><{option}+left><{option}+backspace>1<shift+space>")
        gm.press(f"<{option}+f><{option}+right>!?<shift+backspace>")
        assert (field.text if kind is TextArea else field.value) == "1 two three!"


def test_a_paste_reaches_the_palette_whole():
    with desk() as gm:
        gm.post("<ctrl+p>", events.Paste("\n\x1b[1mthe\x00mes\n"), "⏎nord⏎")
        assert gm.app.theme == "nord"


def test_ctrl_c_copies_what_is_selected_in_an_input_and_otherwise_quits(monkeypatch):
    # On a slow machine it would otherwise tire of waiting behind the other keys, and quit.
    monkeypatch.setattr("beacon_tui.app._QUIT_SECONDS", 60)
    with desk() as gm:
        gm.press("pabc<shift+left><shift+left><ctrl+c>")
        assert (gm.running, gm.app.clipboard) == (True, "bc")
        gm.press("<left><ctrl+c>")
        assert not gm.running
