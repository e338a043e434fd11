"""Whom ruthless foes go for."""

import re

import pytest

from tests.support import Fight

from .test_tactics import (
    fight,
    forecast,
    log,
    striker,
)


def test_ruthless_foes_go_for_whoever_will_fall_soonest():
    played = fight(
        striker("Ann pc", 20, 11, 9, defense=19),
        striker("Bo pc", 30, 11, 1, defense=5),
        striker("Ogre", 30, "d20", 1),
    )
    assert set(re.findall(r"Ogre attacks (\w+)", log(played, "ruthless"))) == {"Bo"}


@pytest.mark.parametrize("game", ["beacon-road", "wwn", "beacon-ttrpg", "aspects"])
def test_ruthless_foes_down_more_in_the_demo_and_all_harm_is_named(game):
    played = Fight.example(game)
    sensible, ruthless = (forecast(played, style, 25) for style in ("sensible", "ruthless"))
    assert ruthless.pc_down > sensible.pc_down
    assert [key for key in sensible.harm if key.endswith("\n")] == []


def test_ruthless_foes_put_a_wound_on_someone_who_lacks_it():
    played = fight(
        striker("Ann pc", 20, 1, 1),
        striker("Bo pc", 60, 1, 1),
        striker("Cy pc", 60, 1, 1),
        "add Fire Fiend",
        "give Ann burning 2",
        "give Ann corroding 2",
    )
    first = re.findall(r"Fire Fiend attacks (\w+) with ([\w-]+)", log(played, "ruthless"))[:2]
    assert first == [("Bo", "caustic-flame"), ("Cy", "caustic-flame")]


def test_ruthless_foes_keep_to_their_target_with_a_blow_that_only_hinders():
    played = fight(
        striker("Ann pc", 99, 1, 1),
        striker("Bo pc", 200, 1, 40),
        striker("Hag", 999, 1, 1, "utter=3 will=d12 powers=ice-dart"),
    )
    darts = re.findall(r"Hag attacks (\w+) with ice-dart", log(played, "ruthless"))
    assert darts[:4] == ["Ann"] * 4


def test_ruthless_foes_look_for_the_weakest_defense_with_every_attack():
    played = fight(
        striker("Ann pc", 30, 1, 1, defense=12),
        striker("Bo pc", 30, 1, 1, "ward=2", defense=19),
        'add Hag hp=99 attack="Claw, d20, iron, 6; Hex, d20, ward, 5"',
    )
    first = re.search(r"Hag attacks (\w+) with (\w+)", log(played, "ruthless"))
    assert first.groups() == ("Bo", "Hex")
