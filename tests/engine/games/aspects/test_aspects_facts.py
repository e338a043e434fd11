"""The facts that Aspects of Nature reports."""

from pathlib import Path

from beacon_engine.model.facts import Checked, CriticalHit, Damaged, Fell, Healed, Hit, Missed
from beacon_saves.encounters import file_format
from tests.support import Fight


def facts(*lines):
    """The last line's facts, and the ids of Fen and the Bandit."""
    history = Fight("aspects", "add Fen pc", "add Bandit", *lines).history
    return list(history.steps[-1].facts), *history.encounter.combatants


def test_a_strike_that_incapacitates():
    found, fen, bandit = facts("attack Bandit 13 by=Fen save=11")
    assert found == [
        Hit(bandit, fen),
        Damaged(bandit, fen, 13),
        CriticalHit(bandit, fen),
        Checked(bandit, "critical save", 11, "failure", gm_only=True),
        Fell(bandit, "incapacitated", fen),
    ]


def test_a_strike_with_no_effect_misses():
    found, fen, bandit = facts("attack Bandit 0 snag=1 by=Fen")
    assert found == [Missed(bandit, fen), Damaged(bandit, fen, 0)]


def test_healing_counts_damage_only_and_a_foes_is_for_the_gm():
    found, fen, bandit = facts("damage all 3", "heal all 9")
    assert found == [Healed(fen, 3), Healed(bandit, 3, gm_only=True)]
    assert facts("fatigue Fen 3", "heal Fen 3 fatigue")[0] == []


def test_the_frozen_fight_has_facts():
    data = (Path(__file__).parents[3] / "frozen" / "aspects-1.beacon").read_bytes()
    steps = file_format.read(data, "frozen").history.steps
    assert (Damaged("0.6", "0.1", 13), CriticalHit("0.6", "0.1")) in [step.facts for step in steps]
