"""Keys, counted: the commonest steps, clocks, counters and waves, with four PCs and eight foes."""

import pytest

from beacon_saves import EncounterFile, places
from beacon_saves.encounters.starting import prepare
from beacon_saves.settings import Settings
from tests.tui.driver import keys_of, playing


@pytest.fixture
def gm():
    path = places.free_path(places.encounters_folder(), "Counted")
    EncounterFile.create(path, prepare("Counted", Settings(), "beacon-road"))
    with EncounterFile(path, write=True) as file:
        for name in ("Brann", "Mira", "Vex", "Tock"):
            file.do(f"add {name} pc build=warden tier=1")
        for line in ("add Boss hp=60", "add Imp x7 hp=10", "clock Roof 4", "counter Boss Breath 2"):
            file.do(line)
    with playing(path) as gm:
        gm.do("option dice=auto", "start", "next Brann")
        yield gm


def within(most, keys):
    assert len(keys_of(keys)) <= most
    return keys


def named(gm, name):
    return next(who for who in gm.session.history.table().combatants.values() if who.name == name)


def test_the_next_turn_seven_damage_and_burning_two(gm):
    first = gm.session.history.encounter.fight.active
    gm.press(within(1, " "))
    assert gm.session.history.encounter.fight.active != first
    gm.press("j")
    who = gm.session.history.table().combatants[gm.session.selected]
    full = gm.who(who.name)["hp"]
    gm.press(within(3, "d7⏎"))
    gm.press(within(6, "cbu 2⏎"))
    assert (gm.who(who.name)["hp"], gm.who(who.name)["burning"]) == (full - 7, 2)


def test_ticking_a_clock_and_a_counter(gm):
    gm.press(within(4, "Y⏎"))
    gm.press(within(4, "Ybr⏎"))
    assert gm.session.history.encounter.clocks[0].filled == 1
    assert named(gm, "Boss").counters[0].left == 1


def test_preparing_a_wave_from_the_add_list_and_bringing_it_in(gm):
    gm.press(within(11, "+ash<down>⏎6<tab>3⏎"))
    wave = gm.session.history.table().waiting
    assert [(who.name, who.arrives) for who in wave] == [(f"Ash Imp {n}", 3) for n in range(1, 7)]
    assert {who.group for who in wave} == {"ashimps"}
    gm.press(within(1, "L"))
    assert not gm.session.history.table().waiting


def test_a_second_form(gm):
    gm.do('when half=Boss "give Boss hastened"', "damage Boss 30")
    assert "hastened" not in gm.who("Boss")
    gm.press(within(1, "A"))
    assert "hastened" in gm.who("Boss")
