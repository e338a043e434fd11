"""A group takes one turn, and attacks with one command."""

import pytest

from beacon_engine import GAMES
from beacon_engine.rules import turns
from tests.support import Fight


@pytest.fixture
def fight():
    imps = "add Imp x3 hp=10 defense=12 group=yes"
    pcs = [f"add {name} pc hp=30 defense=12" for name in ("Vex", "Mira")]
    return Fight("beacon-road", imps, "add Ogre hp=40 defense=10", *pcs, "start")


def test_its_members_start_and_end_together_each_with_its_own_ticks(fight):
    fight.do("give imp1,imp3 burning 1", "next burning=2,4")
    assert (fight.state["active"], fight.state["acting"]) == ("Imp 1", ["Imp 1", "Imp 2", "Imp 3"])
    assert [fight[f"Imp {n}"]["hp"] for n in (1, 2, 3)] == [8, 10, 6]
    assert fight.do("next").state["acting"] == ["Ogre"]
    assert fight["Imp 1"]["effects"] == fight["Imp 3"]["effects"] == {}


def test_next_to_any_member_begins_it(fight):
    assert fight.do("next imp3").state["acting"] == ["Imp 1", "Imp 2", "Imp 3"]
    assert fight.do("turn Vex", "turn imp2").state["acting"] == ["Imp 1", "Imp 2", "Imp 3"]
    assert not fight.warnings


def test_it_stands_where_its_first_living_member_does(fight):
    fight.do("ungroup imp*", "group imp1,Vex", "rash Vex", "next")
    assert fight.state["acting"] == ["Imp 1", "Vex"]
    assert fight.do("undo", "damage imp1 10", "next").state["phase"] == "rash"


def test_the_turn_goes_on_when_the_first_dies_of_a_tick_or_is_removed(fight):
    fight.do("set imp1 hp=1", "give imp1 burning", "next burning=3")
    assert fight.state["acting"] == ["Imp 2", "Imp 3"]
    assert fight.do("remove imp2").state["active"] == "Imp 3"
    assert fight.do("next").state["active"] == "Ogre"


def test_targets_are_dealt_out_and_damage_feeds_only_the_hits(fight):
    fight.do("next", "attack vex,mira roll=15,5,13 damage=4,6")
    assert (fight["Vex"]["hp"], fight["Mira"]["hp"], fight["Imp 2"]["acts"]) == (20, 30, 1)
    assert fight.do("undo")["Imp 3"]["acts"] == 2


def test_only_those_with_an_action_left_attack(fight):
    fight.do("next", "act by=imp1", "act by=imp1", "attack vex roll=15,15 damage=1,2")
    assert (fight["Vex"]["hp"], fight.warnings) == (27, "")
    assert "no Act left" in fight.do("again", "again").warnings


def test_any_several_may_attack_and_one_of_their_rolls_be_amended(fight):
    fight.do("attack vex by=imp2,ogre roll=15,2 damage=3,4")
    assert fight["Vex"]["hp"] == 27
    assert fight.do("amend roll=15,15")["Vex"]["hp"] == 23
    assert fight.do("amend by=ogre")["Vex"]["hp"] == 27


def test_a_target_that_nobody_attacks_is_named(fight):
    assert "nobody attacks Ogre" in fight.do("attack vex,mira,ogre by=imp1-2").warnings


@pytest.mark.parametrize("game", GAMES)
def test_in_every_game_a_group_has_one_turn_a_round_and_each_member_pays(game):
    fight = Fight.example(game).do("option dice=auto", "group foes")
    table = fight.history.table()
    foes = [who.name for who in table.everyone if who.side == "foes" and turns.is_due(table, who)]
    fight.do("next " + f'"{foes[-1]}"')
    assert set(fight.state["acting"]) == set(foes)
    fight.do("attack party")
    attackers = fight.history.steps[-1].command.args["volley"]
    assert len(attackers) == len(foes)
    assert "left" not in fight.warnings


@pytest.mark.parametrize(
    "change", ["ungroup imp*", "ungroup imp1", "set imp2 group=no", "group imp1,Ogre"]
)
def test_a_group_broken_up_in_its_turn_finishes_that_turn_together(fight, change):
    fight.do("give imp* burning 3", "next burning=1,1,1", change, "attack vex 1 by=imp2")
    assert (fight.state["acting"], fight.warnings) == (["Imp 1", "Imp 2", "Imp 3"], "")
    fight.check("Imp 2", acts=1, reacts=2)
    assert [fight.do("next").state["acting"] for _ in range(2)] == [["Ogre"], ["Vex"]]
    assert [fight[f"Imp {n}"]["hp"] for n in (1, 2, 3)] == [9, 9, 9]


@pytest.mark.parametrize("game", GAMES)
def test_the_ungrouped_leave_no_turn_open_and_go_alone_from_then_on(game):
    fight = Fight.example(game).do("option dice=auto", "group foes")
    table = fight.history.table()
    foe = next(who for who in table.everyone if who.side == "foes" and turns.is_due(table, who))
    acting = fight.do(f'next "{foe}"').state["acting"]
    assert fight.do("ungroup foes").state["acting"] == acting
    table = fight.do("next").history.table()
    assert [who for who in table.everyone if who.begun] == table.acting
    assert fight.do("undo").state["acting"] == acting
    assert fight.do("next", f'next "{foe}"').state["acting"] == [foe.name]
