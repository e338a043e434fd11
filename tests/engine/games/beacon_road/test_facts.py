"""The facts that rules report, and older steps, which hold tallies in their place."""

from pathlib import Path

import pytest

from beacon_engine.games.beacon_road.rules.facts import AttackHit, CouldMarkBox, CouldReact
from beacon_engine.model.facts import CriticalHit, Damaged, Fell, Healed, Missed, Overkill
from beacon_saves.encounters import file_format
from tests.support import Fight

OLDER_FILE = Path(__file__).with_name("with_tallies.beacon")
ANN, BO, IMP = "2.1", "3.1", "4.1"
SETUP = (
    "option dice=auto",
    "add Ann pc hp=30 defense=10 body=d8 skirmish=2 armor=2 shield=2 beacon_points=1",
    "add Bo pc hp=30 defense=10",
    "add Imp hp=30 defense=12",
    "start",
    "next Imp",
)


def facts(*lines):
    return Fight("beacon-road", *SETUP, *lines).history.steps[-1].facts


def older():
    fight = Fight()
    fight.history = file_format.read(OLDER_FILE.read_bytes(), "older").history
    return fight


def played_today():
    return Fight("beacon-road", *(step.command.text for step in older().history.steps))


def test_a_killing_critical_hides_only_the_foes_options():
    assert facts("attack Imp 22 25 crit_damage=6 by=Ann") == (
        AttackHit(IMP, ANN),
        CouldReact(IMP, gm_only=True),
        CriticalHit(IMP, ANN, 1),
        CouldMarkBox(IMP, gm_only=True),
        Damaged(IMP, ANN, 31),
        Overkill(IMP, ANN, 1, gm_only=True),
        Fell(IMP, "dead", ANN),
    )


@pytest.mark.parametrize("line", ["attack Ann 9", "attack Ann 15 parry=16"])
def test_a_miss_or_a_parried_hit_is_a_miss(line):
    reported = facts(line)
    assert Missed(ANN, IMP) in reported
    assert AttackHit(ANN, IMP) not in reported


def test_healing_reports_what_was_regained():
    assert facts("damage Ann,Imp 4", "heal Ann,Imp 9") == (
        Healed(ANN, 4),
        Healed(IMP, 4, gm_only=True),
    )
    assert facts("damage Ann 33", "revive Ann cold") == (Healed(ANN, 4),)


@pytest.mark.parametrize("opened", [older, played_today])
class TestOlderStepsActLikeNewOnes:
    def test_reactions(self, opened):
        history = opened().history
        offered = [
            [each.text for each in history.game.view.reactions(history.table(), step)]
            for step in history.steps[-5:]
        ]
        assert offered == [
            ["reroll="],
            [],
            ["slammed="],
            ["box@Ann=armor", "box@Ann=shield", "resist@Ann=", "pushing@Ann=resist resist@Ann="],
            [
                "box=armor",
                "box=shield",
                "resist=",
                "block=",
                "parry=",
                "protector=Bo",
                "pushing=resist resist=",
                "pushing=block block=",
                "pushing=parry parry=",
            ],
        ]

    def test_protect(self, opened):
        opened().do("protect Ann by=Bo").check("Ann", hp=24).check("Bo", hp=22)

    def test_block(self, opened):
        opened().do("power block roll=16").check("Ann", hp=24, stress=3)

    def test_bless_stress(self, opened):
        opened().do("bless Ann stress").check("Ann", stress=0, beacon_points=0)

    def test_bless_reroll(self, opened):
        fight = opened().do("bless Ann reroll roll=14").check("Ann", beacon_points=0)
        assert fight.history.steps[-5].outcome == "success"
