"""Making, changing and forgetting triggers, by their keys."""

import pytest

from beacon_engine import GAMES
from beacon_engine.games import load_game
from beacon_saves.library.library import Library
from beacon_tui.screens.combat.screen import CombatScreen
from beacon_tui.screens.library import LibraryScreen
from tests.tui.driver import Gm, demo


@pytest.fixture
def gm():
    with demo() as gm:
        yield gm


def triggers(gm):
    return [
        (each.event, each.value, each.commands, each.auto, each.repeat)
        for each in gm.session.history.encounter.triggers.values()
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_trigger_is_picked_and_typed_and_later_commands_see_what_earlier_ones_did(game):
    with demo(game) as gm:
        assert "Clock Dust: 0 of 3" in gm.press("J15⏎clo<tab>Dust 3")
        assert "Clock Dust: 1 of 3" in gm.press("⏎clock Du<tab>+1")
        gm.press("⏎⏎2")
        assert triggers(gm) == [("round", "5", ("clock Dust 3", "clock Dust +1"), True, False)]
        assert isinstance(gm.screen, CombatScreen)


def test_a_command_with_no_meaning_is_refused_with_the_reason_and_stays_to_be_mended(gm):
    assert "may not move the turn" in gm.press("J4mira⏎next⏎")
    assert "! `heal Zork 2`: There is no combatant `Zork`" in gm.press("<ctrl+u>heal Zork 2⏎")
    assert gm.screen.input.value == "heal Zork 2"
    assert "There is no combatant" in gm.press("<ctrl+s>")
    assert "Drop your changes?" in gm.press("<escape>")
    gm.press("n<ctrl+w><ctrl+w>Mira 2⏎⏎3")
    assert triggers(gm) == [("hurt", "Mira", ("heal Mira 2",), False, True)]


def test_a_subject_with_no_meaning_is_refused_where_it_is_picked():
    with demo() as gm:
        assert "There is no combatant `zz`" in gm.press("J2zz⏎")
        assert "No such clock" in gm.press("<shift+tab>7zz")
        assert "There is no clock `zz`" in gm.press("⏎")
        assert triggers(gm) == []


def test_a_kind_a_library_creature_and_one_word_commands_are_all_taken(gm):
    gm.do("add Grub x2 hp=5 arrives=later secret")
    gm.press("J3grub⏎ad⏎ash i<tab>x2⏎⏎⏎")
    gm.press("J⏎1⏎arrive⏎reveal⏎<ctrl+s>")
    assert [each[:3] for each in triggers(gm)] == [
        ("down", "Grub*", ('add "Ash Imp" x2',)),
        ("round", "each", ("arrive", "reveal")),
    ]


def test_a_trigger_is_changed_in_its_place_in_one_step_or_forgotten(gm):
    gm.do('when round=4 "note a" "note b" "note c"', 'when hurt=Mira "note [/]d"')
    before = triggers(gm)
    assert "offers: note [/]d" in gm.press("J")
    gm.press("1<up>6⏎⏎<ctrl+u>⏎!<ctrl+s>")
    assert triggers(gm) == [("round", "6", ("note a", "note c!"), False, False), before[1]]
    gm.press("u")
    assert triggers(gm) == before
    gm.press("J<down><ctrl+x>")
    assert triggers(gm) == before[1:]
    gm.press("J1<ctrl+x>")
    assert triggers(gm) == []


def test_the_mouse_picks_and_goes_back_to_a_row(gm):
    gm.press("J")
    for target in ("Someone is hurt", "party", "When", "Someone goes down"):
        gm.click(target)
    assert gm.screen.draft.event == "down"
    assert gm.screen.draft.subject


def test_a_creatures_own_trigger_is_made_in_its_form_for_each_copy_and_edited_there(gm):
    gm.press("NOoze<tab><tab>9<ctrl+f>count=2⏎<ctrl+f>trig⏎2⏎heal se<tab>3⏎⏎⏎⏎")
    assert triggers(gm) == [("half", "self", ("heal self 3",), False, False)] * 2
    gm.press("J1<backspace>4<ctrl+s>")
    gm.do("damage ooze1 5")
    gm.press("A")
    assert gm.who("Ooze 1")["hp"] == 8
    gm.session.selected = list(gm.session.history.encounter.combatants)[-1]
    gm.press("e<ctrl+f>trig⏎<shift+tab><shift+tab><shift+tab> ⏎⏎4⏎")
    assert triggers(gm) == [("half", "self", ("heal self 3",), True, True)]
    gm.press("e<ctrl+f>trig⏎<shift+tab><shift+tab><shift+tab> <ctrl+x>⏎")
    assert triggers(gm) == []


def test_a_library_creature_gets_a_trigger_and_notes_in_its_form():

    with Gm(lambda settings: LibraryScreen("beacon-road")) as gm:
        gm.press("Zzooze⏎<tab>9<ctrl+f>trig⏎3⏎add ash i<tab>⏎⏎2<ctrl+f>notes⏎a⏎b<ctrl+s>⏎")
    library = Library(load_game("beacon-road"))
    table, who = library.tried(library.creatures["Zzooze"])
    (trigger,) = table.triggers.values()
    assert (trigger.event, trigger.commands, trigger.auto) == ("down", ('add "Ash Imp"',), True)
    assert who.notes == "a␤b"


def test_the_list_numbers_triggers_as_forget_does(gm):
    gm.do('when round=4 "note a"', 'when round=2 "note b"')
    screen = gm.press("J")
    assert "0 New trigger" in screen
    assert "2 Round 2 starts  offers: note b" in screen
    gm.press("2<ctrl+x>")
    assert gm.session.history.steps[-1].command.text == "forget 2"
