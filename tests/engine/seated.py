"""A seated player in each game, and what their options show."""

import pytest

from beacon_engine.games import GAMES
from beacon_engine.seats.requests import MovedOn
from tests.seat_support import Player
from tests.support import Fight

ROAD = "pc hp=40 defense=10 body=d8 mind=d8 will=d8 skirmish=2 armor=2"
ROSTERS = {
    "beacon-road": (
        f"add Mira {ROAD} powers=ice-dart,fireball,cleanse",
        f"add Brann {ROAD} shield=1 powers=block,riposte",
        "add Imp x2 hp=30 defense=13 skirmish=2",
    ),
    "beacon-ttrpg": ("add Mira pc hp=40 dmg=d8", "add Brann pc hp=40", "add Imp x2 hp=30 dmg=d6"),
    "wwn": (
        "add Mira pc hp=40 atk=2 dmg=1d8 veteran=yes",
        "add Brann pc hp=40",
        "add Imp x2 hp=30 ac=13 dmg=d6",
    ),
    "aspects": ("add Mira pc aspects=fire", "add Brann pc", "add Imp x2"),
}
UNSEEN = "add Lurker secret hp=30 defense=10"
every_game = pytest.mark.parametrize("game", GAMES)


def seated(game, *lines):
    fight = Fight(game, *ROSTERS[game], "start", *lines)
    return fight, Player(fight, "Mira"), Player(fight, "Brann")


def dice(option):
    return {each["name"]: each["dice"] for each in option["totals"]}


def names(option):
    return [each["name"] for each in option["targets"]["among"]]


def is_stale(player, request):
    try:
        player.means(request)
    except MovedOn:
        return True
    return False
