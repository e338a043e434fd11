"""Every remedy that a game offers is a command that does something."""

import pytest

from beacon_engine import GAMES
from beacon_engine.campaign.members import party_of
from beacon_engine.report.downtime import treatments
from tests.support import Fight

_WORN = {
    "beacon-road": (
        'add "Al, Jr" pc hp=30 armor=2 abilities=regeneration',
        "add Bo pc hp=9",
        "damage Al* 9 box=armor",
        "give Al* burning 2",
        'harm Al* 1 "cut hand"',
        "set Bo hp=-1",
    ),
    "wwn": (
        'add "Al, Jr" pc hp=30 effort=2',
        "add Bo pc hp=9",
        "effort Al* duration",
        "damage party 9",
    ),
    "beacon-ttrpg": (
        'add "Al, Jr" pc hp=30',
        "damage Al* 9",
        "set Al* stress=2 discord=1 surge_level=1",
    ),
    "aspects": ('add "Al, Jr" pc', "damage Al* 3", "fatigue Al* 3"),
}
_KEYS = {"beacon-road": "rvbwgme", "wwn": "rfhse", "beacon-ttrpg": "rfhsd", "aspects": "rh"}


@pytest.mark.parametrize("game", GAMES)
def test_every_remedy_can_be_played(game):
    fight = Fight(game, "option dice=auto", *_WORN[game], 'tag Al* "wet through"')
    fight.do('counter Al* "fire arrows" 5', 'counter Al* "fire arrows" -2')
    history = fight.history
    found = treatments(history.shown, party_of(history.shown))
    assert set(found) == set(_KEYS[game] + "cn")
    for each in (each for some in found.values() for each in some):
        (step,) = history.do(each.given("2") if each.remedy.asks else each.command).steps
        assert step.diff or each.remedy.verb == "stabilize", each.command  # a check may fail
        history.do("undo")


def test_a_remedy_is_shared_by_just_those_who_have_a_use_for_it():
    fight = Fight("beacon-road", *(f"add {name} pc hp=20" for name in ("Al", "Bo", "Cy", "Di")))
    fight.do("set Al,Cy hp=5", "set Di hp=-99")
    found = treatments(table := fight.history.shown, party_of(table))
    assert {key: [each.command for each in some] for key, some in found.items()} == {
        "r": ["rest Al,Bo,Cy"],
        "v": ["recover Al,Cy"],
    }
