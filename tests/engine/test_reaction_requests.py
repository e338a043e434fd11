"""The reactions and assists that a seated player may ask for."""

import pytest

from beacon_engine.seats.requests import Request
from tests.seat_support import Player

from .seated import UNSEEN, dice, is_stale, seated


def test_each_has_their_own_reactions_to_a_hit():
    fight, mira, brann = seated("beacon-road", "next imp1", "attack Mira 14 8")
    assert mira.labels("reaction") == ["Armor box", "Resist", "Resist, pushing"]
    assert brann.labels("reaction") == ["Brann Blocks", "Riposte at Imp 1", "Brann protects Mira"]
    assert dice(mira.option("Resist")) != dice(mira.option("Resist, pushing"))
    box = mira.request("Armor box")
    assert is_stale(brann, box)
    assert mira.sends(box)[1:] == ("Mira: Armor box (Imp 1 hits Mira: 8 damage)", False, "reaction")
    fight.check("Mira", hp=36, armor=1)
    assert is_stale(mira, box)


def test_a_block_for_a_teammate_is_the_blockers_roll():
    fight, _, brann = seated("beacon-road", "next imp1", "attack Mira 14 8")
    brann.does("Brann Blocks", roll=19)
    fight.check("Mira", hp=40, reacts=2).check("Brann", reacts=1)


def test_a_name_may_hold_the_signs_that_address_a_hit():
    fight, _, brann = seated("beacon-road", "next imp1")
    fight.do('set Mira name="M@ra#2"', 'attack "M@ra#2",Brann 14,14 8')
    brann.does("Brann protects M@ra#2")
    brann.does("Armor box (for a teammate)")
    assert (fight["M@ra#2"]["hp"], fight["Brann"]["hp"]) == (40, 28)


def test_a_reaction_outlives_a_teammates_but_not_an_undo_or_an_amendment():
    fight, mira, brann = seated("beacon-road", "next imp1", "attack Mira,Brann 14,14 8")
    resist, box = mira.request("Resist", roll=15), brann.request("Armor box")
    mira.sends(resist)
    brann.sends(box)
    assert (fight["Mira"]["hp"], fight["Brann"]["hp"]) == (36, 36)
    for then in (["amend damage=6"], ["undo", "attack Mira 14 8"]):
        fight.do("attack Mira 14 8")
        latest = Request(mira.shown[0]["id"])
        fight.do(*then)
        assert is_stale(mira, latest)


def test_a_secret_attackers_hit_can_be_answered_but_names_nobody():
    fight, mira, brann = seated("beacon-road", UNSEEN, "next imp1", "attack Mira 2 by=Lurker")
    assert not mira.labels("reaction") + brann.labels("reaction")
    fight.do("attack Mira 14 8 by=Lurker")
    assert brann.labels("reaction") == ["Brann Blocks", "Brann protects Mira"]
    assert mira.does("Armor box").words == "Mira: Armor box (Mira is hurt: 8 damage)"
    assert "Lurker" not in mira.sees + brann.sees


def test_a_secret_turn_closes_no_hit():
    fight, mira, _ = seated("beacon-road", UNSEEN, "next imp1", "attack Mira 14 8", "next Lurker")
    before = mira.shown
    fight.do("attack imp2 14 3", "damage Lurker 2")
    assert mira.shown == before
    assert mira.labels("reaction")


@pytest.mark.parametrize(
    ("game", "label", "who", "totals"),
    [
        ("wwn", "Veteran's Luck", "Mira", {}),
        ("aspects", "Dodge", "Mira", {"roll": 30}),
        ("beacon-ttrpg", "Brann interposes for Mira", "Brann", {}),
    ],
)
def test_the_other_games_reactions_spare_the_target(game, label, who, totals):
    focus = ["set party focus=2"] if game == "beacon-ttrpg" else []
    fight, _, _ = seated(game, *focus, "next imp1")
    health = fight.history.shown.rules.health
    unhurt = health(fight.history.shown.find("1.1"))
    fight.do("attack Mira 15 3")
    Player(fight, who).does(label, **totals)
    assert health(fight.history.shown.find("1.1")) == unhurt


def test_an_assist_is_the_helpers_to_give_and_changes_the_dice():
    fight, mira, brann = seated("beacon-road", "next Mira", "attack imp1")
    asked, early = dice(mira.option("answer")), mira.request("answer", roll=9)
    assert not mira.labels("reaction")
    assert brann.does("reaction")[1:] == ("Brann assists Mira", False, "reaction")
    assert dice(mira.option("answer")) != asked
    assert is_stale(mira, early)
    mira.does("answer", roll=15)
    mira.does("answer", roll=4)
    fight.check("Brann", stress=1, reacts=1)


def test_the_end_of_the_fight_closes_its_hits():
    fight, mira, _ = seated("beacon-road", "next imp1", "attack Mira 15 3")
    assert mira.labels("reaction")
    fight.do("finish")
    assert not mira.labels("reaction")
