"""The brief, notes, clocks, counters, tags and waves, with no syntax."""

import pytest
from textual import events

from beacon_engine import GAMES
from beacon_engine.model.state import LATER, Clock, Counter
from beacon_engine.model.text import on_its_lines
from tests.tui.driver import demo


def encounter(gm):
    return gm.session.history.encounter


def selected(gm):
    return encounter(gm).combatants[gm.session.selected]


def test_the_brief_takes_lines_a_whole_paste_and_type_ahead(gm):
    long = "x" * 3000
    gm.post("BOne [/]⏎", events.Paste(f'"two"\r\n\r\n{long}'), "⏎end<ctrl+s>d3⏎")
    assert on_its_lines(encounter(gm).brief) == f'One [/]\n"two"\n\n{long}\nend'
    assert gm.session.history.steps[-1].command.verb == "damage"
    gm.press("B!<ctrl+s>")
    assert encounter(gm).brief.endswith("end!")


def test_escape_asks_before_text_is_lost_and_a_refusal_keeps_it(gm):
    assert "not saved yet" in gm.press("Babc<escape>")
    gm.press("<escape>d<escape>s")
    assert encounter(gm).brief == "abcd"
    gm.press("Bzz<escape>dB")
    assert gm.screen.area.text == "abcd"
    assert "past the limit" in gm.post(events.Paste("y" * 20_000), "<ctrl+s>")
    assert len(gm.screen.area.text) == 20_004


def test_notes_are_edited_from_the_row_menu_and_in_the_form(gm):
    gm.press("⏎notes⏎Flees⏎at 5<ctrl+s>")
    assert on_its_lines(selected(gm).notes) == "Flees\nat 5"
    assert "Flees / at 5" in gm.press("e<ctrl+f>notes⏎<ctrl+u>")
    gm.post(events.Paste(" HP\nor less"), "<ctrl+s>⏎")
    assert on_its_lines(selected(gm).notes) == "Flees\nat 5 HP\nor less"


@pytest.mark.parametrize("game", GAMES)
def test_a_secret_clock_a_counter_a_secret_tag_and_a_wave_are_made_in_forms(game):
    with demo(game) as gm:
        assert "cannot be left empty" in gm.press("Ynew cl⏎The Tide⏎")
        gm.press("6<tab> ⏎")
        assert encounter(gm).clocks[-1] == Clock("The Tide", 6, secret=True)
        gm.press("Ynew co⏎Ink Jet<tab>2<tab><tab>5⏎")
        assert selected(gm).counters[-1] == Counter("Ink Jet", 2, 2, recharge=5)
        gm.press("⏎new-t⏎a spy, too<tab> ⏎")
        assert [each.name for each in selected(gm).effects if each.secret] == ["a spy, too"]
        key = gm.session.selected
        gm.press("⏎wave⏎1")
        assert encounter(gm).combatants[key].arrives == LATER


def test_the_likeliest_is_first_and_the_left_arrow_goes_back(gm):
    gm.do("clock Roof 2", "clock Tide 9", "counter Mira Darts 3")
    gm.press("Ytide⏎Y⏎Y⏎Y<left>Ydarts⏎")
    assert {each.name: each.filled for each in encounter(gm).clocks}.items() >= {
        ("Roof", 0),
        ("Tide", 2),
    }
    gm.do("counter Brann Axes 1")
    gm.press("Y⏎")
    assert selected(gm).counters[0].left == 0
    gm.press("Y")
    assert gm.screen.items[-3].label == "Brann: Axes"


def test_a_group_is_held_back_whole_and_one_alone_is_no_group(gm):
    gm.do("add Grub x3 hp=5 group=yes")
    gm.session.selected = list(encounter(gm).combatants)[-1]
    gm.press("⏎wave⏎2+gut<down>⏎<tab>la⏎")
    assert [(who.name, who.arrives, who.group) for who in gm.session.history.table().waiting] == [
        *((f"Grub {n}", 2, "grubs") for n in (1, 2, 3)),
        ("Gutter Hound", LATER, None),
    ]
