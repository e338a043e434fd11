"""Every power in each book can be asked for from a phone, on any target that is offered."""

import pytest

from beacon_engine.games.aspects.stats import book as aspects_book
from beacon_engine.games.beacon_road.stats import book as road_book
from beacon_engine.games.beacon_ttrpg.stats import book as ttrpg_book
from beacon_engine.games.wwn.stats import book as wwn_book
from beacon_engine.seats.requests import Request
from tests.seat_support import Player
from tests.support import Fight

BOOKS = [
    ("beacon-road", "hp=20 defense=10", "powers", lambda table: road_book(table).power),
    ("beacon-ttrpg", "hp=20", "abilities", lambda table: ttrpg_book(table).ability),
    ("wwn", "level=9 hp=20", "spells", lambda table: wwn_book(table).spell),
    ("wwn", "level=9 hp=20", "arts", lambda table: wwn_book(table).art),
    ("aspects", "", "arts", lambda table: aspects_book(table).art),
]
LEFT_TO_THE_GM = ("life-bridge", "hang-sorcery")  # two targets in order; a spell, which Mira lacks


@pytest.mark.parametrize(("game", "sheet", "field", "entries"), BOOKS)
def test_each_power_that_a_game_leaves_open_is_offered_and_taken(game, sheet, field, entries):
    names = list(entries(Fight(game).history.shown))
    for first in range(0, len(names), 20):
        known = f"{field}={','.join(names[first : first + 20])}"
        added = (f"add Mira pc {sheet} {known}", f"add Brann pc {sheet}", f"add Imp x2 {sheet}")
        fight = Fight(game, *added, "option dice=auto", "start", "next Mira")
        fight.do(*(["give Brann bleeding"] if game == "beacon-road" else []))  # to cleanse
        mira, table = Player(fight, "Mira"), fight.history.shown
        offered = [each for each in mira.shown if each["kind"] in ("attack", "power")]
        open_ = table.view.open_moves(table, table.active)
        expected = [move.label.text for move in open_ if move.name not in LEFT_TO_THE_GM]
        assert [each["label"] for each in offered] == expected
        for option in offered:
            aims = option["targets"] or {"among": [], "most": 0}
            ids = tuple(each["id"] for each in aims["among"])
            choice = option["choices"][-1]["id"] if option["choices"] else None
            for targets in {ids[:1], ids[-1:], ids[: aims["most"]]}:
                meant = mira.means(Request(option["id"], targets, {}, choice))
                fight.history.propose(meant.line)
