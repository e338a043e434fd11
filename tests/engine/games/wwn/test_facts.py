import pytest

from beacon_engine.games import load_game
from beacon_engine.games.wwn.rules.facts import AttackHit, AttackMissed, Avoidable
from beacon_engine.history.stored_steps import read_step, store_step
from beacon_engine.model.facts import Checked, Damaged, Fell, Healed, Hit, Missed, Overkill

GAME = load_game("wwn")


def facts(fight):
    return list(fight.history.steps[-1].facts)


def ids(fight, *names):
    return [fight[name]["id"] for name in names]


def test_a_killing_hit_is_reported_with_its_damage_and_the_fall(fight):
    thug, kell = ids(fight, "Thug 1", "Kell")
    assert facts(fight.do("attack thug1 18 9")) == [
        AttackHit(thug, kell),
        Damaged(thug, kell, 9),
        Overkill(thug, kell, 1, gm_only=True),
        Fell(thug, "dead", kell),
    ]


def test_only_the_gm_learns_that_a_foe_could_avoid_an_attack(fight):
    thug, kell, isa = ids(fight, "Thug 1", "Kell", "Isa")
    assert facts(fight.do("attack thug1 5")) == [
        AttackMissed(thug, kell),
        Avoidable(thug, kell, "shock", gm_only=True),
        Damaged(thug, kell, 3),
    ]
    assert Avoidable(isa, thug, "hit") in facts(fight.do("attack Isa 11 2 by=thug1"))


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("shove thug1 18 check=9 oppose=3", Hit),
        ("grapple thug1 4", Missed),
        ("execute thug1 save=1", Hit),
        ("execute thug1 3 range=long", Missed),
        ("attack thug2 19 with=dagger", Hit),
    ],
)
def test_other_attacks_hit_or_miss_and_leave_nothing_to_rework(fight, line, outcome):
    fight.do("set foes veteran=yes", "set Kell veteran=yes", "set thug2 armor=grand-plate", line)
    assert next(type(fact) for fact in facts(fight) if type(fact) is not Checked) is outcome
    assert not GAME.view.reactions(fight.history.table(), fight.history.steps[-1])


def test_healing_reports_what_was_regained(fight):
    thug, kell = ids(fight, "Thug 1", "Kell")
    assert facts(fight.do("damage Kell,thug1 3", "heal Kell,thug1 5")) == [
        Healed(kell, 3),
        Healed(thug, 3, gm_only=True),
    ]
    assert Healed(kell, 1) in facts(fight.do("damage Kell 20 nonlethal", "finish"))


def test_bleeding_out_is_a_fall_and_an_edit_is_none(fight, to_round):
    (isa,) = ids(fight, "Isa")
    assert facts(fight.do("set Isa hp=0")) == []
    assert Fell(isa, "dead") in facts(to_round(fight, 8))


@pytest.mark.parametrize(
    ("line", "tallies", "offered"),
    [
        (
            "attack thug1 13 5 with=mace",
            [
                {"kind": "hit", "detail": "LL"},
                {"kind": "avoidable", "detail": "hit"},
                {"kind": "damage", "amount": 5, "detail": "dead"},
            ],
            ["nonlethal=yes", "defend"],
        ),
        (
            "attack thug1 5",
            [
                {"kind": "miss"},
                {"kind": "avoidable", "detail": "Shock"},
                {"kind": "damage", "amount": 3},
            ],
            ["luck", "defend"],
        ),
    ],
)
def test_a_step_with_only_tallies_offers_the_same_reactions(fight, line, tallies, offered):
    thug, kell = ids(fight, "Thug 1", "Kell")
    fight.do("set Kell veteran=yes", "set thug1 hp=5", line)
    step, table = fight.history.steps[-1], fight.history.table()
    stored = {key: value for key, value in store_step(step).items() if key != "facts"}
    older = read_step(GAME, stored | {"tallies": [{"who": thug, "by": kell} | t for t in tallies]})
    assert older.facts == step.facts
    assert [each.text.partition("@")[0] for each in GAME.view.reactions(table, older)] == offered
