"""Counted swarms, and the offer that removes the fleeing."""

import pytest

from tests.support import Fight


@pytest.fixture
def mob():
    return Fight(
        "wwn",
        "add Kell pc hp=40 ac=15 shield=yes",
        "add Isa pc hp=40 ac=10",
        "add Rat x6 hp=4 hd=1 dmg=1d6 shock=1/13 group=rats",
        "start initiative=1,8",
    )


def mains(fight):
    return [fight[f"Rat {n}"]["main"] for n in range(1, 7)]


def test_each_four_attack_once_and_all_pay(mob):
    mob.do("attack Kell swarm roll=9,12 damage=2").check("Kell", hp=34)  # 2 + 3, then Shock
    assert mob.log.count("attacks Kell") == 2
    assert "+ 6 swarm = 15" in mob.log
    assert "+ 2 swarm = 14" in mob.log
    assert (mains(mob), mob.warnings) == ([0] * 6, "")


def test_the_assailants_are_dealt_out_among_the_targets(mob):
    mob.do("attack Kell,Isa swarm roll=11,6 damage=1,1").check("Kell", hp=37).check("Isa", hp=37)


def test_the_best_attacker_leads_and_its_other_attacks_are_given_up(mob):
    mob.do("set rat2 atk=5 attacks=2", "attack Kell by=rat1-3 swarm roll=11 damage=1")
    assert "Rat 2 attacks Kell" in mob.log
    assert mains(mob) == [0, 0, 0, 1, 1, 1]
    assert "no Main action" in mob.do("attack Kell by=rat2").warnings


def test_one_assailant_gathers_those_who_took_the_action(mob):
    mob.do("act swarm-attack by=rat1", "act swarm-attack by=rat2", "attack Kell by=rat3 swarm")
    assert "+ 4 swarm" in mob.log
    assert not mob.warnings
    assert "attacks alone" in mob.do("attack Kell by=rat4 swarm").log


def test_again_repeats_no_typed_number_but_counts_afresh(mob):
    assert "swarm" not in mob.do("attack Isa by=rat1 swarm=3", "again").log
    mob.do("next", "next", "next", "attack Kell swarm", "damage rat1-3 9", "next", "next", "next")
    assert "+ 4 swarm" in mob.do("again").log


def offers(fight):
    return [offer["commands"] for offer in fight.state["offers"]]


@pytest.fixture
def routed(fight):
    return fight.do("morale foes 12", "next", "next")


def test_one_offer_removes_the_fleeing_once_they_have_had_their_turn(routed):
    assert offers(routed) == []
    assert offers(routed.do("next")) == [["remove Thug1"]]
    assert offers(routed.do("next")) == [["remove Thug1,Thug2"]]
    assert [who["name"] for who in routed.do("accept").state["combatants"]] == ["Kell", "Isa"]


def test_whoever_rallies_or_falls_leaves_the_offer(routed):
    assert offers(routed.do("next", "next", "clear thug1 fleeing")) == [["remove Thug2"]]
    assert offers(routed.do("damage thug2 20")) == []


def test_a_dismissed_offer_is_not_made_again(routed, to_round):
    assert offers(to_round(routed.do("next", "next", "dismiss"), 3)) == []
