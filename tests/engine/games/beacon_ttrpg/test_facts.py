"""The facts that BEACON reports, and those of steps stored with tallies."""

from pathlib import Path

import pytest

from beacon_engine.games.beacon_ttrpg.rules.facts import Countered, Interposed, ManeuverHit, Pushed
from beacon_engine.history.stored_steps import read_step
from beacon_engine.model.facts import Damaged, Fell, Healed, Hit, Missed
from beacon_saves.encounters import file_format


def ids(fight):
    return [who.id for who in fight.history.table().everyone]


def facts(fight, *lines):
    return list(fight.do(*lines).history.steps[-1].facts)


def test_an_attack_reports_each_target(fight):
    dhalia, _, ardent, cleaver = ids(fight)
    assert facts(fight, "attack Ardent,Cleaver roll=8,7 damage=20 by=Dhalia") == [
        Hit(ardent, dhalia),
        Damaged(ardent, dhalia, 20),
        Fell(ardent, "dead", dhalia),
        Missed(cleaver, dhalia),
    ]


def test_a_pc_falls_only_at_the_last_wound(fight):
    dhalia = ids(fight)[0]
    assert facts(fight, "damage Dhalia 47") == [Damaged(dhalia, None, 47)]
    assert facts(fight, "damage Dhalia 1") == [Damaged(dhalia, None, 1), Fell(dhalia, "out")]
    assert facts(fight, "set Ardent hp=0") == []


def test_healing_stops_at_the_maximum_and_a_foes_is_for_the_gm(fight):
    dhalia, _, ardent, _ = ids(fight)
    healed = [Healed(dhalia, 3), Healed(ardent, 3, gm_only=True)]
    assert facts(fight, "damage Dhalia,Ardent 3", "heal Dhalia,Ardent 9") == healed
    assert facts(fight, "damage Dhalia,Ardent 3", "rest Dhalia,Ardent full") == healed


def test_a_shove_and_the_reactions_to_it(fight):
    dhalia, dmitri, ardent, _ = ids(fight)
    line = "attack Dhalia 15 shove by=Ardent interpose=Dmitri"
    shoved = [ManeuverHit(dmitri, ardent, maneuver="shove"), Pushed(dmitri, ardent)]
    assert facts(fight, line) == [Interposed(dmitri, dhalia), *shoved]
    line = "attack Dhalia 15 1 by=Ardent counterattack=2"
    assert facts(fight, line)[2:] == [Countered(dhalia), Missed(ardent, dhalia)]


@pytest.mark.parametrize(
    ("tallies", "offered"),
    [
        ([("hit", "")], ["counterattack=", "interpose=dmitri"]),
        (
            [("hit", "shove"), ("pushed", "")],
            ["shoved=prone", "counterattack=", "interpose=dmitri"],
        ),
        ([("hit", ""), ("countered", "")], ["interpose=dmitri"]),
        ([("interposed", ""), ("hit", "")], ["counterattack="]),
    ],
)
def test_a_step_stored_with_tallies_offers_its_reactions(fight, tallies, offered):
    dhalia, _, ardent, _ = ids(fight)
    history = fight.do("set party focus=2", "attack Dhalia 15 1 by=Ardent").history
    stored = {key: value for key, value in history.steps.stored[-1].items() if key != "facts"}
    stored["tallies"] = [
        {"kind": kind, "who": dhalia, "by": ardent, "detail": detail} for kind, detail in tallies
    ]
    reactions = history.game.view.reactions(history.table(), read_step(history.game, stored))
    assert [each.text.lower() for each in reactions] == offered


def test_the_frozen_fight_has_facts():
    data = (Path(__file__).parents[3] / "frozen" / "beacon-ttrpg-1.beacon").read_bytes()
    steps = file_format.read(data, "frozen").history.steps
    found = [fact for step in steps for fact in step.facts]
    assert ManeuverHit("0.2", "0.6", maneuver="grapple") in found
    assert Hit("0.4", "0.6") in found
