"""Who goes when, and what each turn allows."""

import pytest

from tests.support import Fight


def moment(fight):
    state = fight.state
    return state["round"], state["phase"], state["active"]


def walk(fight, count, verb="next"):
    return [moment(fight.do(verb))[1:] for _ in range(count)]


def prompt(fight):
    return fight.history.game.view.prompt(fight.history.table())


def test_a_round_opens_each_phase_and_ends_with_the_pcs_who_delayed(fight):
    assert moment(fight) == (1, "bolster", None)
    assert walk(fight, 11) == [
        ("bolster", "Ardent"),
        ("channel", None),
        ("skirmish", None),
        ("skirmish", "Cleaver"),
        ("reposition", None),
        ("brawl", None),
        ("release", None),
        ("full-attack", None),
        ("delay", None),
        ("delay", "Dhalia"),
        ("delay", "Dmitri"),
    ]
    assert moment(fight.do("next")) == (2, "bolster", None)


def test_a_pc_has_one_turn_in_the_phase_that_they_pick(fight):
    assert moment(fight.do("next", "next", "next Dhalia")) == (1, "channel", "Dhalia")
    assert not fight.warnings
    assert moment(fight.do("next", "next", "phase delay", "next")) == (1, "delay", "Dmitri")
    assert "already gone" in fight.do("next Dhalia").warnings


def test_the_sides_alternate_and_the_players_lead_each_phase(fight):
    assert prompt(fight) == "Phase 1: Defend, Refresh · PCs up: Dhalia, Dmitri · then Ardent"
    assert "NPCs next: Ardent · then Dmitri" in prompt(fight.do("next Dhalia"))
    assert prompt(fight.do("next")).endswith("PCs next: Dmitri")
    assert "Mark, Search, Volley · PCs up: Dmitri" in prompt(fight.do("next", "next"))
    groups = fight.history.game.view.sections(fight.history.table())
    assert [(group.title, group.current) for group in groups] == [("PCs", True), ("NPCs", False)]


def test_the_prompt_counts_those_who_do_not_fit(fight):
    said = prompt(fight.do("add Ready Shieldbearer x9", "add Rust Sentinel x9"))
    assert len(said) <= 78
    assert "Dhalia, Dmitri +9" in said


def test_an_elite_goes_at_each_initiative():
    fight = Fight("beacon-ttrpg", "add Boss hp=9 initiative=7,3", "start")
    assert walk(fight, 3, "skip") == [
        ("skirmish", "Boss"),
        ("full-attack", "Boss"),
        ("bolster", None),
    ]


def test_an_npc_who_goes_early_uses_up_that_turn_and_leaves_the_phase_alone(fight):
    assert "not due until the Skirmish" in fight.do("next Cleaver").warnings
    assert walk(fight, 4) == [
        ("bolster", "Ardent"),
        ("channel", None),
        ("skirmish", None),
        ("reposition", None),
    ]


def test_a_newcomer_misses_the_phases_that_are_over(fight):
    fight.do("remove Ardent,Cleaver,Dhalia,Dmitri", "phase brawl")
    fight.do("add Late hp=5 initiative=2", "add Boss hp=5 initiative=3,7")
    assert walk(fight, 3, "skip") == [
        ("full-attack", "Boss"),
        ("bolster", None),
        ("channel", "Late"),
    ]


def test_those_passed_over_by_a_jump_still_go(fight):
    assert "Ardent and Cleaver" in fight.do("phase 5").warnings
    assert walk(fight, 3) == [("brawl", "Ardent"), ("brawl", "Cleaver"), ("release", None)]
    assert "had passed" in fight.do("phase channel").warnings


def test_skip_stops_for_a_release(fight):
    fight.do("give Dhalia channeling")
    assert walk(fight, 4, "skip")[2:] == [("release", None), ("delay", "Dhalia")]


def test_a_turn_that_was_handed_over_is_taken_up_again(fight):
    fight.do("next Dhalia", "act minor", "turn Dmitri", "next")
    assert moment(fight) == (1, "bolster", "Dhalia")
    fight.check("Dhalia", standard=1, minor=0)


@pytest.mark.parametrize(
    ("phase", "actions"),
    [
        ("bolster", ["defend", "refresh refresh=mp"]),
        ("channel", ["channel"]),
        ("skirmish", ["mark", "search", "volley"]),
        ("reposition", ["rush", "hide"]),
        ("brawl", ["fight", "shove", "grapple"]),
        ("full-attack", ["full-attack"]),
    ],
)
def test_an_action_suits_its_own_phase_and_delay(fight, phase, actions):
    for action in actions:
        for now, warns in ((phase, False), ("delay", False), ("release", True)):
            fight.do(f"phase {now}", "next Dhalia", f"act {action}").check("Dhalia", standard=0)
            assert bool(fight.warnings) == warns
            fight.do("undo 3")


def test_an_npc_takes_any_action_and_anyone_may_ready(fight):
    assert not fight.do("next", "act fight").warnings
    assert not fight.do("next Dhalia", "act ready").warnings


def test_a_turn_has_one_of_each_and_a_second_only_warns(fight):
    fight.do("next Dhalia", "act minor").check("Dhalia", standard=1, minor=0, movement=1)
    fight.do("act move", "act").check("Dhalia", standard=0, minor=0, movement=0)
    assert "no movement left" in fight.do("act movement").warnings
    fight.check("Dhalia", movement=0)
    assert "not Dmitri's turn" in fight.do("act minor by=Dmitri").warnings


def test_the_phases_own_action_wins_a_prefix(fight):
    assert "refreshes" in fight.do("next Dhalia", "act r refresh=mp").log
    assert "could be" in fight.do("phase 5").refused("act r by=Dhalia")


def test_surge_costs_more_at_each_level(fight):
    fight.do("set Dmitri max_stress=40", "next Dmitri", "act minor", "surge Dmitri")
    assert not fight.warnings
    fight.check("Dmitri", stress=2, surge_level=1, minor=1)
    for dice, level in (("d3+1", 2), ("d6+2", 3), ("d6+4", 3)):
        fight.do("surge Dmitri surge=1")
        assert f"{dice} cannot show 1" in fight.warnings
        assert "already surged this round" in fight.warnings
        fight.check("Dmitri", surge_level=level)
    fight.do("finish", "rest Dmitri").check("Dmitri", surge_level=0, stress=5)


def test_a_surge_before_the_first_turn_warns_and_leaves_that_turn_to_come(fight):
    assert "not yet had a turn" in fight.do("surge Dmitri").warnings
    assert not fight.do("next", "next Dmitri").warnings


def test_a_surge_ends_another_turn_and_is_back_the_next_round(fight):
    fight.do("next Dmitri", "next", "surge Dmitri")
    assert (moment(fight), fight.warnings) == ((1, "bolster", "Dmitri"), "")
    fight.do("skip", "skip", "skip", "next Dmitri", "surge Dmitri surge=2")
    assert (moment(fight), fight.warnings) == ((2, "bolster", "Dmitri"), "")


def test_a_partial_surge_gives_one_of_the_three(fight):
    fight.do("option surge=partial", "next Dmitri", "surge Dmitri", "act move")
    fight.check("Dmitri", standard=0, minor=0, movement=0)
    assert "partial Surge" in fight.do("act minor").warnings


def test_a_restricted_surge_has_a_flat_cost_once_a_scene(fight):
    fight.do("option surge=restricted", "next Dmitri", "surge Dmitri surge=7")
    assert not fight.check("Dmitri", stress=7, surge_level=0).warnings
    assert "this scene" in fight.do(*["skip"] * 4, "next Dmitri", "surge Dmitri").warnings
    assert not fight.do("finish", "start", "next Dmitri", "surge Dmitri").warnings
