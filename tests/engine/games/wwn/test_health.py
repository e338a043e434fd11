import pytest


def test_others_die_at_0_and_a_pc_as_the_sixth_round_after_ends(fight, to_round):
    fight.do("damage thug1,Isa 20").check("Thug 1", hp=0, state="dead")
    assert fight.do("next").state["active"] == "Thug 2"
    to_round(fight, 7).do("damage Isa 3", "next").check("Isa", hp=0, state="dying")
    fight.do("next").check("Isa", state="dead")


@pytest.mark.parametrize(
    ("round_", "words", "needs"), [(1, "", 8), (2, "", 8), (3, "", 9), (5, "nokit", 13)]
)
def test_stabilizing_grows_harder(fight, to_round, round_, words, needs):
    to_round(fight.do("damage Isa 6"), round_)
    fight.do(f"stabilize Isa {needs - 1} {words}").check("Isa", state="dying").check("Kell", main=0)
    fight.do(f"stabilize {needs} {words}").check("Isa", state="stable")
    assert "one try a round" in fight.warnings


def test_damage_makes_the_stable_dying_with_a_new_count(fight, to_round):
    to_round(fight.do("damage Isa 6", "stabilize Isa 8"), 9).do("damage Isa 0")
    fight.check("Isa", state="stable").do("damage Isa 1").check("Isa", state="dying")
    assert "round 15 ends" in fight.log


def test_healing_brings_the_dying_up_frail_and_the_frail_die(fight):
    fight.do("damage Isa 6", "heal Isa 9").check("Isa", hp=6, state="up", effects={"frail": None})
    fight.do("damage Isa 6").check("Isa", state="dead")
    assert "dead" in fight.do("heal Isa 3").check("Isa", hp=0).warnings


def test_the_count_carries_over_a_finish(fight, to_round):
    assert "2 more rounds" in to_round(fight.do("damage Isa 6"), 5).do("finish").warnings
    to_round(fight.do("start"), 3).check("Isa", state="dying")
    to_round(fight, 4).check("Isa", state="dead")


def test_the_knocked_out_come_round_and_are_not_frail(fight):
    fight.do("damage Isa,thug2 9 nonlethal", "set thug1 hp=3", "attack thug1 4 nonlethal")
    fight.check("Thug 1", state="out").do("damage thug2 1 fire", "finish")
    fight.check("Isa", hp=1, state="up", effects={}).check("Thug 1", hp=1, state="up")
    fight.check("Thug 2", state="dead")


def test_catastrophic_damage_kills_only_at_0(fight):
    fight.do("damage party 6 catastrophic").check("Isa", state="dead").check("Kell", hp=4)


def test_system_strain_stops_at_the_limit(ready):
    assert not ready.do("strain Isa +9").warnings
    assert "limit" in ready.do("strain Isa +1").check("Isa", strain=9, effects={}).warnings
    ready.do("strain Isa +1 forced").check("Isa", strain=9, effects={"unconscious": None})
    ready.do("strain Isa -20").check("Isa", strain=0)


def test_first_aid_costs_strain_and_fails_at_the_limit(ready):
    ready.do("damage Isa 5", "strain Isa +8", "first-aid Isa 3").check("Isa", hp=4, strain=9)
    for line in ("first-aid Isa 3", "heal Isa 2 strain=1"):
        assert "no good" in ready.do(line).check("Isa", hp=4, strain=9).warnings


def test_a_night_heals_by_level_but_not_the_frail(ready):
    ready.do("set party level=3 strain=2", "damage party 6", "stabilize 8 by=Kell", "rest party")
    ready.check("Kell", hp=7, strain=1).check("Isa", hp=1, strain=1, effects={"frail": None})
