"""Aspects of Nature, rule by rule."""

import pytest

from beacon_engine import Refusal
from beacon_engine.forecast.fights import play_fights
from beacon_engine.games import load_game
from beacon_engine.history.building import check_homebrew
from tests.support import Fight

FEN = "add Fen pc strength=d12 sense=d4 mobility=d8 intellect=d6 wit=d20"


def fight(*lines, **more):
    return Fight("aspects", FEN, "add Bandit", *lines, **more)


def asked(line, *before):
    return fight(*before, line).state["question"]["prompt"]


@pytest.mark.parametrize(("die", "threshold"), [("d4", 12), ("8", 12), ("1d12", 14), ("D20", 16)])
def test_thresholds_come_from_strength_and_sense(die, threshold):
    f = fight(f"add Ox strength={die}", f"add Owl sense={die}")
    f.check("Ox", damage_threshold=threshold, fatigue_threshold=12)
    f.check("Owl", damage_threshold=12, fatigue_threshold=threshold)


def test_dice_come_from_the_sequence_and_a_pc_has_one_of_each():
    f = fight()
    assert not f.warnings
    assert "d4, d6, d8, d12 or d20" in f.refused("add Ox strength=d10")
    assert "repeats d6" in f.do("add Ash pc strength=d20").warnings
    assert "repeats d4" in f.do("set Fen wit=d4").warnings


def test_a_save_at_the_threshold_injures_and_one_under_it_incapacitates():
    fight("damage Fen 15 save=14 injury=2").check("Fen", state="up", effects={"broken-bone": None})
    fight("damage Fen 15 save=13").check("Fen", state="incapacitated", effects={})


def test_a_pc_is_asked_for_the_save_but_not_for_the_injury():
    f = fight("damage Fen 15")
    assert f.state["question"]["name"] == "save"
    assert f.do("answer 90").state["question"] is None
    assert "injury" in f.log


def test_the_incapacitated_save_no_more_and_rise_only_below_the_threshold():
    f = fight("damage Fen 15 save=1", "damage Fen 1", "heal Fen 2")
    f.check("Fen", damage=14, critical=False, state="incapacitated")
    f.do("heal Fen 5 fatigue").check("Fen", state="incapacitated")
    f.do("heal Fen 1").check("Fen", state="up")
    f.do("heal Fen 99").check("Fen", damage=0)


def test_more_stress_calls_for_a_save_only_outside_a_fight_and_only_of_that_kind():
    f = fight("set Fen damage=15", "fatigue Fen 1 save=1").check("Fen", state="up")
    f.do("start", "damage Fen 1 save=1").check("Fen", state="up")
    f.do("finish", "damage Fen 1 save=1").check("Fen", state="incapacitated")


def test_each_turn_starts_with_a_save_for_each_kind_damage_first():
    f = fight("set Fen damage=15 fatigue=13", "start", "next save=50,50 injury=3,5")
    assert list(f["Fen"]["effects"]) == ["concussion", "confusion"]
    f.do("next", "next", "next save=2").check("Fen", state="incapacitated", actions=1)
    assert f.state["question"] is None


@pytest.mark.parametrize(
    ("kind", "number", "name"), [("damage", 5, "pulled-muscle"), ("fatigue", 2, "panic-attack")]
)
def test_two_injuries_strike_at_once_with_no_save_and_leave_nothing(kind, number, name):
    f = fight(f"{kind} Fen 15 save=50,1 injury={number} {name}=9")
    f.check("Fen", state="up", effects={}, **{kind: 24})
    fight(f"give Fen {name} {name}=20").check("Fen", critical=True, effects={}, **{kind: 20})


def test_internal_bleeding_adds_to_any_damage_but_not_to_fatigue():
    f = fight("give Fen internal-bleeding", "damage Fen 1 internal-bleeding=3", "fatigue Fen 1")
    f.do("damage Fen 0").check("Fen", damage=4, fatigue=1)
    f.do("give Fen pulled-muscle pulled-muscle=2 internal-bleeding=2").check("Fen", damage=8)


def test_a_broken_bone_slows_each_turn_to_no_less_than_one():
    f = fight("give Fen broken-bone", "start", "next broken-bone=3").check("Fen", movement=5)
    f.do("next", "next").check("Fen", movement=8)
    f.do("next broken-bone=12").check("Fen", movement=1)


@pytest.mark.parametrize(
    ("injuries", "check", "dice"),
    [
        ([], "wit boost=2 snag=1", "d20! + 2d4 - d4"),
        (["concussion"], "wit snag=2", "d20! - 2d4 × 2"),
        (["concussion"], "strength snag=1", "d12! - d4"),
        (["neural-stunlock"], "intellect snag=1", "d6! - d4 × 2"),
        (["neural-stunlock"], "wit snag=1", "d20! - d4"),
        (["neural-stunlock", "concussion", "cursed"], "intellect", "d6! - d4 × 4"),
        (["overexerted"], "strength", "d4!"),
        (["confusion"], "wit boost=1", "d4! + d4"),
        (["confusion"], "mobility", "d8!"),
        (["exhaustion", "sensory-overload"], "strength", "d12!"),
    ],
)
def test_what_a_player_is_asked_to_roll(injuries, check, dice):
    given = [f"give Fen {name}" for name in injuries]
    assert asked(f"check Fen {check}", *given).endswith(f"roll {dice}")


@pytest.mark.parametrize(
    ("injury", "attribute"),
    [("exhaustion", "wit"), ("exhaustion", "intellect"), ("sensory-overload", "sense")],
)
def test_some_injuries_make_the_effect_one(injury, attribute):
    assert fight(f"give Fen {injury}", f"check Fen {attribute} boost=3").state["total"] == 1


def test_dislocation_comes_off_the_called_total_and_damage_stops_at_nothing():
    f = fight("give Fen dislocation", "check Fen mobility 7 dislocation=3")
    assert f.state["total"] == 4
    assert f.do("check Fen wit 7").state["total"] == 7
    f.do("attack Bandit 2 by=Fen dislocation=9").check("Bandit", damage=0)
    assert f.state["outcome"] == "miss"


def test_a_migraine_costs_fatigue_before_each_action_and_calls_for_no_save():
    f = fight("set Fen fatigue=11", "give Fen crippling-migraine", "start", "next")
    f.do("act crippling-migraine=4").check("Fen", fatigue=15, critical=True, state="up")
    f.do("attack Bandit 3 crippling-migraine=2").check("Fen", fatigue=18)


def test_a_curse_lasts_for_one_roll():
    f = fight("give Fen cursed", "check Fen wit")
    assert f.state["question"]["prompt"].endswith("d20! - d4")
    f.do("answer 5").check("Fen", effects={})


def test_only_the_attribute_die_explodes():
    f = fight("add Imp wit=d4")
    totals = {f.do("check Imp wit").state["total"] for _ in range(60)}
    assert max(totals) > 4
    assert not any(total % 4 == 0 for total in totals)


def test_checks_and_contests_have_outcomes():
    f = fight()
    for line, outcome in (
        ("check Fen wit 8 vs=8", "success"),
        ("check Fen wit 7 vs=8", "failure"),
        ("check Fen wit 7", None),
        ("contest Fen wit Bandit sense roll=7,5", "success"),
        ("contest Fen wit Bandit 4,5", "failure"),
        ("contest Fen wit Bandit sense 5,5", None),
    ):
        assert f.do(line).state["outcome"] == outcome


def test_an_attack_deals_one_strength_roll_to_every_target():
    f = fight("add Wolf", "start", "next", "attack bandit,wolf 7")
    f.check("Bandit", damage=7).check("Wolf", damage=7).check("Fen", actions=0)
    assert "our ruling" in f.log
    f.do("attack Bandit 7 2").check("Bandit", damage=9).check("Fen", fatigue=1)
    f.do("attack Wolf damage=3").check("Wolf", damage=10).check("Fen", fatigue=1)
    assert "no third" in f.warnings


def test_a_second_action_can_bring_on_a_save_and_actions_return_each_round():
    f = fight("set Fen fatigue=12", "start", "next", "act", "act save=50 injury=6")
    f.check("Fen", fatigue=13, effects={"sensory-overload": None})
    f.do("next", "next").check("Fen", actions=1)


def test_actions_are_not_counted_outside_a_fight():
    fight("act by=Fen", "act by=Fen", "start").check("Fen", actions=1, fatigue=0)


def test_only_those_up_as_the_round_began_get_a_turn():
    f = fight("start", "next", "damage Bandit 13 save=1", "next", "attack Fen 3")
    assert (f.state["active"], f.warnings) == ("Bandit", "")
    f.do("next", "heal Bandit 9").check("Bandit", state="up", actions=0)
    assert "has no action" in f.do("act by=Bandit").warnings
    f.do("add Early", "next", "add Late", "next")
    assert f.state["active"] == "Early"
    assert (f.do("next").state["round"], f.state["phase"]) == (3, "declare")


def test_an_intent_is_recalled_on_its_turn_and_ends_with_the_round():
    f = fight("start", "declare Fen leap the ford", "declare Bandit flee")
    assert not f.history.steps[-1].events[0].public
    assert "leap the ford" in f.do("next").log
    f.do("next", "next").check("Fen", intent=None)


def test_rest_heals_fatigue():
    f = fight("fatigue Fen 13 save=1", "rest Fen 4").check("Fen", fatigue=9, state="up")
    assert 3 <= f.do("rest Fen")["Fen"]["fatigue"] <= 8


def test_edits_overrule_and_call_for_no_save():
    f = fight("set Bandit damage=30").check("Bandit", critical=True, state="up", effects={})
    f.do("set Bandit incapacitated=yes").check("Bandit", state="incapacitated")
    f.do("set Bandit damage=2").check("Bandit", state="up")


def test_players_hear_none_of_a_foes_numbers():
    f = fight("start", "next", "attack Bandit 13 save=57 injury=5 pulled-muscle=9")
    assert not any(c.isdigit() for event in f.history.steps[-1].events for c in event.public)


def test_homebrew_ticks_boosts_and_takes_over_a_row_of_injuries():
    homebrew = {
        "condition": {"burning": {"tick": "d6"}},
        "boon": {"inspired": {"boosts": 1, "attributes": ["wit"]}},
        "injury": {"winded": {"number": 1, "snags": 1}},
    }
    f = fight("set Fen damage=12", "give Fen burning", "give Fen inspired", homebrew=homebrew)
    f.do("start", "next burning=4 save=50,1 injury=1").check("Fen", damage=16, state="up")
    assert f.do("check Fen wit").state["question"]["prompt"].endswith("d20! + d4 - d4")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"attributes": ["wits"]}, "Did you mean `wit`"),
        ({"tick": "d"}, "Bad dice"),
        ({"number": 7}, "from 1 to 6"),
        ({"snags": -1}, "boosts or snags"),
        ({"text": "Moved off its row."}, "number = 3"),
    ],
)
def test_homebrew_without_meaning_is_refused(entry, message):
    with pytest.raises(Refusal, match=message):
        check_homebrew(load_game("aspects"), {"injury": {"concussion": entry}})


def test_forecast_fights_end_and_equals_are_evenly_matched():
    history = Fight("aspects", "add Ash pc", "add Bandit").history
    forecast = play_fights(history.game, history.encounter, 1, range(400))
    assert forecast.unfinished == forecast.pc_dead == 0
    assert 0.4 < forecast.share(forecast.party_wins) < 0.6


def test_forecast_fights_end_however_many_must_fail_a_save():
    history = Fight("aspects", "add Ash x25 pc strength=d20", "add Bandit x20").history
    assert play_fights(history.game, history.encounter, 1, range(10)).unfinished == 0
