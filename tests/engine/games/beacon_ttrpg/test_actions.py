"""Attacks, Defend, Refresh, channeling and reactions."""

import pytest

from beacon_engine import Refusal


def question(fight):
    return fight.state["question"] and fight.state["question"]["prompt"]


def reactions(fight):
    history = fight.history
    return [
        suggestion.text
        for suggestion in history.game.view.reactions(history.table(), history.steps[-1])
    ]


@pytest.fixture
def brawl(fight):
    return fight.do("phase brawl", "next Dhalia")


@pytest.mark.parametrize(
    ("words", "outcome", "hp"),
    [
        ("8 5", "hit", 15),
        ("7", "miss", 20),
        ("11 aetheric", "miss", 20),
        ("12 5 aeth", "hit", 15),
    ],
)
def test_an_attack_must_reach_dodge_or_adef(brawl, words, outcome, hp):
    brawl.do(f"attack Ardent {words}").check("Ardent", hp=hp).check("Dhalia", standard=0)
    assert (brawl.state["outcome"], brawl.warnings) == (outcome, "")


@pytest.mark.parametrize(
    ("rule", "words", "dice"),
    [
        ("highest", "accuracy=1 difficulty=1", "d20+2"),
        ("highest", "accuracy=3 difficulty=1", "d20+2+2d6kh1"),
        ("highest", "difficulty=1", "d20+2-d6"),
        ("sum", "difficulty=2", "d20+2-2d6"),
        ("flat", "accuracy=3", "d20+5"),
    ],
)
def test_accuracy_and_difficulty_cancel(brawl, rule, words, dice):
    assert question(brawl.do(f"option accuracy={rule}", f"attack Ardent {words}")).endswith(dice)


def test_several_targets_share_the_damage_roll(brawl):
    brawl.do("attack Ardent,Cleaver roll=9,9 damage=5").check("Ardent", hp=15)
    brawl.check("Cleaver", hp=26)


def test_an_attack_takes_a_damage_type(brawl):
    brawl.do("attack Cleaver 9 5 discord").check("Cleaver", hp=25, discord=5)
    assert "5 fire" in brawl.do("attack Cleaver 9 5 type=fire").log


def test_on_the_screen_a_misspelt_name_is_no_damage_type(brawl):
    cleaver = brawl["Cleaver"]["id"]
    with pytest.raises(Refusal, match="claever"):
        brawl.history.propose("attack claever", [cleaver])


def test_an_action_pays_for_one_attack(brawl):
    assert not brawl.do("act fight", "attack Ardent 3").warnings
    assert "no standard action" in brawl.do("attack Ardent 3").warnings


def test_a_pcs_attack_warns_outside_the_phases_for_it(fight):
    assert "belongs in" in fight.do("next Dhalia", "attack Ardent 3").warnings


@pytest.mark.parametrize("declared", [["act full-attack"], []])
def test_full_attack_pays_for_two_once_a_round(fight, declared):
    fight.do("phase 7", "next Dhalia", *declared)
    assert [bool(fight.do("attack Ardent 3").warnings) for _ in range(3)] == [False, False, True]
    assert "already made a Full Attack" in fight.do("surge Dhalia", "act full-attack").warnings


def test_a_shove_pushes_or_fells_and_a_grapple_holds_both(brawl):
    assert "pushed" in brawl.do("act shove", "attack Ardent 15").log
    assert reactions(brawl) == ["shoved=prone"]
    brawl.do("amend shoved=prone").check("Ardent", hp=20, effects={"prone": None})
    brawl.do("attack Cleaver 15 grapple").check("Cleaver", hp=30, effects={"grappled": None})
    brawl.check("Dhalia", effects={"grappled": None})


def test_an_improvised_spell_is_2_stress_for_1_mp(fight):
    fight.do("phase 3", "next Dhalia", "attack Cleaver 15 improvised aetheric")
    assert not fight.check("Cleaver", hp=30, stress=2).check("Dhalia", mp=2).warnings


def test_mark_and_hide_leave_markers(fight):
    fight.do("next", "act mark Dhalia", "act hide").check("Ardent", effects={"hidden": None})
    fight.check("Dhalia", effects={"marked": None})
    assert "Agility" in fight.do("act search Ardent by=Dhalia").log


@pytest.mark.parametrize(("rule", "dice"), [("1", "-d6"), ("2", "-2d6kh1"), ("0", "")])
def test_defend_gains_focus_and_hinders_attacks_until_the_next_turn(fight, rule, dice):
    fight.do(f"option defend={rule}", "next Dmitri", "act defend")
    assert 3 <= fight["Dmitri"]["focus"] <= 5
    assert question(fight.do("attack Dmitri by=Dhalia")).endswith(f"d20+2{dice}")
    fight.do("cancel", "next Dmitri").check("Dmitri", effects={})


def test_refresh_restores_one_thing(fight):
    fight.do("set Dhalia hp=3 mp=0 stress=4 discord=2", "next Dhalia")
    fight.do("act refresh refresh=hp").check("Dhalia", hp=12, recoveries=1, stress=4, discord=2)
    fight.do("act refresh refresh=stress also=discord").check("Dhalia", stress=0, discord=0, mp=0)
    fight.do("act refresh refresh=mp").check("Dhalia", mp=3)
    assert "no Recovery" in fight.do("next Dmitri", "act refresh refresh=hp").warnings


def test_refresh_asks_for_the_second_choice_when_there_is_something_to_clear(fight):
    fight.do("set Dhalia hp=3", "give Dhalia prone", "next Dhalia", "act refresh")
    assert fight.state["question"]["choices"] == ["hp", "stress", "mp"]
    assert fight.do("answer").state["question"]["choices"] == ["nothing", "prone", "reload"]
    fight.do("answer prone").check("Dhalia", hp=12, effects={})


def test_refresh_clears_an_allys_condition(fight):
    fight.do("give Dmitri stunned from=Ardent", "next Dhalia")
    assert "no stunned" in fight.refused("act refresh refresh=mp also=stunned")
    fight.do("act refresh Dmitri refresh=mp also=condition").check("Dmitri", effects={})


@pytest.mark.parametrize(
    ("harm", "holds"),
    [
        ("damage Dmitri 2 concentration=1", True),  # Armor stops it
        ("damage Dmitri 3 concentration=12", True),
        ("damage Dmitri 3 concentration=11", False),
        ("damage Dmitri 3 by=Cleaver concentration=11", True),  # a save target of 10
        ("damage Dmitri 3 by=Dmitri concentration=1", True),
        ("stress Dmitri +1 concentration=11", False),
        ("stress Dmitri -1 concentration=1", True),
        ("attack Dmitri 15 3 concentration=11", False),
        ("surge Dmitri", True),
    ],
)
def test_harm_from_someone_else_calls_for_concentration(fight, harm, holds):
    fight.do("give Dmitri channeling", "next", harm)
    assert ("channeling" in fight["Dmitri"]["effects"], question(fight)) == (holds, None)


def test_a_player_rolls_their_own_concentration(fight):
    fight.do("give Dhalia channeling", "next", "damage Dhalia 1")
    assert question(fight) == "Dhalia's concentration vs 12: roll d20+1"


def test_release_is_no_turn_and_pays_for_an_attack(fight):
    fight.do("phase channel", "next Dhalia", "act channel mp=2", "give Dmitri channeling")
    fight.do("phase release", "release Dhalia").check("Dhalia", effects={}, mp=1)
    assert (fight.state["active"], fight.warnings) == (None, "")
    assert not fight.do("attack Ardent 15 4").check("Ardent", hp=16).warnings
    assert not fight.do("act move by=Dhalia").warnings
    assert "not channeling" in fight.refused("release Dhalia")
    assert "Dmitri may release" in fight.do("skip", "skip", "skip").log
    fight.do(*["skip"] * 2).check("Dmitri", effects={"channeling": None})
    assert fight.state["round"] == 2
    fight.do("give Dmitri silenced", "release Dmitri")
    assert "Release phase" in fight.warnings
    assert "silenced" in fight.warnings


def test_one_reaction_a_turn_with_its_cost_and_its_limit(fight):
    fight.do("set Dmitri focus=3", "next", "react Dmitri counterattack").check("Dmitri", focus=2)
    assert not fight.do("attack Ardent 15 4 by=Dmitri").check("Dmitri", standard=1).warnings
    assert "already reacted" in fight.do("react Dmitri interpose").warnings
    assert not fight.do("skip", "react Dmitri interpose").check("Dmitri", focus=0).warnings
    fight.do("next Dhalia", "react Dmitri counterattack").check("Dmitri", focus=0)
    assert "already used Counterattack" in fight.warnings
    assert "no Focus" in fight.warnings


def test_a_reaction_with_a_roll_attacks_the_active_combatant(fight):
    assert not fight.do("next", "react Dmitri opportunity 15 4").check("Ardent", hp=16).warnings
    fight.do("react Dhalia opportunity 15 4 at=Cleaver").check("Cleaver", hp=27)


@pytest.mark.parametrize(("initiative", "warns"), [("3", True), ("3,7", False)])
def test_only_an_elites_limits_reset_with_its_turn(fight, initiative, warns):
    fight.do(f"set Cleaver initiative={initiative}", "next", "react Cleaver opportunity", "skip")
    assert bool(fight.do("next Dhalia", "react Cleaver opportunity").warnings) == warns


def test_a_readied_action_bars_other_reactions_and_lapses(fight):
    fight.do("next Dhalia", "act ready", "next")
    assert "bars other" in fight.do("react Dhalia opportunity").warnings
    assert not fight.do("undo", "react Dhalia readied").check("Dhalia", effects={}).warnings
    assert not fight.do("act defend by=Dhalia").warnings
    fight.do("undo 2", "next Dhalia").check("Dhalia", effects={})
    assert "no action readied" in fight.do("react Dhalia readied").warnings


def test_a_hit_can_be_answered_afterwards(fight):
    fight.do("next", "attack Dhalia 9 5")
    assert reactions(fight) == []
    fight.do("set party focus=1", "attack Dhalia 15 5")
    assert reactions(fight) == ["counterattack=", "interpose=Dmitri"]
    fight.do("amend interpose=Dmitri").check("Dhalia", hp=12).check("Dmitri", hp=9, focus=0)
    fight.do("undo", "amend counterattack=15 counter_damage=6").check("Ardent", hp=14)
    fight.check("Dhalia", hp=7, focus=0)


def test_the_end_of_the_fight_takes_focus_and_channeling_and_leaves_the_harm(fight):
    fight.do("next Dmitri", "act defend", "give Dmitri channeling", "damage Dmitri 15", "finish")
    fight.check("Dmitri", focus=0, effects={}, wounds=1, hp=11, standard=1)
