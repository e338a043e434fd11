"""How volleys, groups' turns, arrivals and triggers are told, and what `again` repeats."""

import pytest

from beacon_engine.model.facts import Hit, Missed
from beacon_engine.model.views import text_of
from beacon_engine.report.headlines import Headlines
from beacon_tui.lines.fitting import width_of
from beacon_tui.lines.log import step_lines
from tests.support import Fight


def fight(*lines):
    pcs = (f"add {name} pc hp=30" for name in ("Kell", "Rook", "Isa"))
    imps = "add Imp x4 hp=10 group=yes"
    return Fight("beacon-road", "option dice=auto", *pcs, imps, "start", *lines)


def rows(played, **how):
    lines = step_lines(Headlines(played.history)[-1], 70, 2, **how)
    return [" ".join(text_of(line)[3:].replace("─", "").replace("━", "").split()) for line in lines]


def attacks(played):
    name = {key: who.name for key, who in played.history.encounter.combatants.items()}
    facts = played.history.steps[-1].facts
    return [(name[f.by], name[f.who]) for f in facts if isinstance(f, Hit | Missed)]


def test_a_volley_at_one_target_is_one_line():
    played = fight("next imp1", "attack Kell roll=12,2,12,2 damage=3,4")
    assert rows(played, room=9) == ["Imp ×4: 2 hit Kell for 7 Kell 30 → 23"]


def test_a_volley_is_summed_up_above_its_targets():
    played = fight("next imp1", "attack Kell,Rook roll=12,2,12,2 damage=3,4")
    assert rows(played) == [
        "Imp ×4: 2 hit for 7",
        "2 of 2 hit for 7 Kell 30 → 23",
        "0 of 2 hit Rook unhurt",
    ]


def test_in_a_short_pane_the_fallen_stay_and_the_rest_are_counted():
    played = fight("next imp1", "damage Isa 28", "attack party roll=2,2,12,2 damage=3")
    assert rows(played, room=2) == ["Hit for 3 Isa 2 → −1 DYING", "+2 more"]


@pytest.mark.parametrize("width", [30, 45, 110])
@pytest.mark.parametrize("room", range(7))
def test_a_volley_fits_its_pane(width, room):
    headline = Headlines(fight("next imp1", "attack party roll=40,2,12,2").history)[-1]
    for selected in (False, True):
        lines = step_lines(headline, width, 2, room, selected)
        assert max(map(width_of, lines)) <= width
        assert not room or room == 1 or len(lines) <= room


def test_a_warning_that_all_earn_is_given_once():
    played = fight("next Kell", *["attack Kell by=imp* roll=2,2,2,2"] * 3)
    said = "Imp 1 has no React left. The same goes for Imp 2, Imp 3 and Imp 4."
    assert played.state["warnings"] == [said]
    assert f"! {said}" in " ".join(rows(played, room=2))


def test_a_group_s_turn_is_one_rule_and_its_ticks_one_line():
    played = fight("give imp1-3 burning 1", "next imp1 burning=1,2,3")
    assert rows(played) == ["The turn of Imp ×4", "Burning 1 Imp ×3 10 → 9, 10 → 8, 10 → 7"]


def test_members_who_fare_alike_share_a_result():
    assert rows(fight("damage imp* 3")) == ["3 damage Imp ×4 10 → 7"]


def test_arrivals_and_triggers_have_lines_of_their_own():
    played = fight("add Ghoul x3 hp=5 arrives=later", 'when hurt=Kell "arrive ghoul*"')
    played.do('when hurt=Kell "damage Rook 2" auto', "attack Kell 12 3 by=imp1")
    assert rows(played) == [
        "Imp 1 hits Kell for 3 Kell 30 → 27",
        "Rook 30 → 28",
        "Kell is hurt: arrive ghoul* (offered)",
        "Kell is hurt: damage Rook 2",
    ]
    assert rows(played.do("accept")) == ["Accepted: arrive ghoul*", "Ghoul ×3 arrive"]
    assert rows(played.do("undo", "arrive")) == ["Ghoul ×3 arrive"]


def test_again_passes_over_fallen_targets_and_attackers():
    played = fight("next imp1", "attack party roll=12,2,2,2 damage=31", "damage imp4 99", "again")
    assert attacks(played) == [("Imp 1", "Rook"), ("Imp 2", "Isa"), ("Imp 3", "Rook")]


def test_again_by_one_foe_after_a_volley_is_one_attack():
    played = fight("add Ogre hp=9", "next imp1", "attack party roll=2,2,2,2", "next Ogre", "again")
    assert attacks(played) == [("Ogre", "Kell")]


def test_again_on_a_group_s_turn_is_its_own_last_volley():
    played = fight("next imp1", "attack Rook roll=2,2,2,2", "attack imp1 2 by=Kell", "again")
    assert attacks(played) == [(f"Imp {n}", "Rook") for n in range(1, 5)]
