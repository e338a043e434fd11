"""Answers to a hit: armor, resisting, protecting and special boxes."""

import pytest

from .test_attacks import asked, fight


@pytest.mark.parametrize(
    ("setup", "answers", "expected"),
    [
        ("note -", "box=armor", {"hp": 25, "armor": 3}),
        ("note -", "box=shield", {"hp": 25, "shield": 1}),
        ("note -", "box=special", {"hp": 40, "special": 0}),
        ("note -", "box=armor,armor", {"hp": 25, "armor": 3}),
        ("note -", "box=armor type=kinetic,thermal", {"hp": 18}),
        ("note -", "box=armor,shield type=kinetic,thermal", {"hp": 26}),
        ("note -", "box=armor piercing", {"hp": 10, "armor": 3}),
        ("note -", "box=armor,armor piercing", {"hp": 25, "armor": 2}),
        ("give Brann vulnerable kinetic", "box=armor", {"hp": 10}),
        ("give Brann vulnerable kinetic", "box=armor,armor", {"hp": 25}),
        ("option armor=negate", "box=armor", {"hp": 40}),
        ("option armor=negate;give Brann vulnerable kinetic", "box=armor", {"hp": 10}),
        ("stress Brann +1", "resist=30", {"hp": 25, "stress": 0, "reacts": 1}),
        ("note -", "resist=20", {"hp": 25, "stress": 2}),
        ("note -", "resist=19 resisted=all", {"hp": 40, "stress": 4}),
        ("note -", "resist=botch box=armor", {"hp": 33, "stress": 6}),
        ("note -", "block=21", {"hp": 40, "stress": 1, "reacts": 1}),
        ("note -", "parry=20", {"hp": 10, "stress": 1, "reacts": 1}),
        ("note -", "block=21 blocker=Mira", {"hp": 40, "stress": 0, "reacts": 2}),
        ("note -", "protector=Mira", {"hp": 40, "reacts": 2}),
    ],
)
def test_answers_are_the_same_ahead_or_by_amending(setup, answers, expected):
    hit = "attack Brann roll=20 damage=30"
    fight(*setup.split(";"), f"{hit} {answers}", turn="imp1").check("Brann", **expected)
    fight(*setup.split(";"), hit, f"amend {answers}", turn="imp1").check("Brann", **expected)


@pytest.mark.parametrize(
    ("answer", "armor"), [("negate=armor", 2), ("resist=60 resisted=wound", 3)]
)
def test_a_wound_can_be_avoided(answer, armor):
    table = fight(f"attack Brann roll=55 damage=30 crit=stunned box=armor {answer}", turn="imp1")
    table.check("Brann", hp=25, armor=armor, effects={})


def test_a_parry_can_turn_a_critical_into_a_plain_hit():
    table = fight("attack Brann 26 5 crit_damage=4", "amend parry=20", turn="imp1")
    assert table.check("Brann", hp=35).state["outcome"] == "hit"


def test_a_box_that_is_not_there_is_refused():
    assert "no armor box" in fight(turn="imp1").refused("attack Mira 20 5 box=armor")


def suggestions(table):
    return [
        o.text
        for o in table.history.game.view.reactions(table.history.table(), table.history.steps[-1])
    ]


def test_the_answers_offered_are_those_still_there():
    rolls = ["resist=", "block=", "parry="]
    others = ["protector=Mira", *(f"pushing={roll[:-1]} {roll}" for roll in rolls)]
    table = fight("set Brann abilities=battleborn", "attack Brann 20 12", turn="imp1")
    assert suggestions(table) == ["box=armor", "box=shield", "box=special", *rolls, *others]
    assert suggestions(table.do("amend box=armor")) == ["box=armor,special", *rolls, *others[1:]]
    table.do("react Brann", "react Brann", "attack Mira 18 3")
    assert suggestions(table) == ["resist=", "pushing=resist resist="]
    assert suggestions(table.do("react Mira", "react Mira", "attack Mira 18 3")) == []


def test_a_hit_that_stuns_can_be_answered_but_not_by_one_already_stunned():
    table = fight("attack Mira 19 3 crit=stunned", turn="imp1")
    assert "resist=" in suggestions(table)
    assert "resist=" not in suggestions(table.do("attack Mira 19 3 crit=rooted"))


def test_each_of_several_targets_gets_its_own_answers():
    table = fight("set Mira armor=1", "attack Brann,Mira roll=16,16 damage=12", turn="imp1")
    assert "box@Mira=armor" in suggestions(table)
    table.do("amend box@Mira=armor").check("Mira", hp=18, armor=0).check("Brann", hp=28, armor=4)


def test_a_protector_takes_the_hit_and_a_bodyguard_resists_with_advantage():
    table = fight("set Brann abilities=bodyguard", "attack Mira 15 10", turn="imp1")
    table.do("protect Mira by=Brann resist=16").check("Mira", hp=24)
    table.check("Brann", hp=35, reacts=0, stress=2)
    assert "adv1 Bodyguard" in table.log


def test_special_boxes_pay_for_pushes():
    table = fight("set Brann abilities=deadly", "attack imp1 push=deadly")
    assert asked(table).endswith("adv1")
    assert asked(table.do("answer 15")).endswith("3d8+d10")
    table.do("answer 9").check("Brann", special=0, stress=0)
    table = fight("set Brann abilities=battleborn", "attack imp1 15 9 push=roll,damage special")
    assert not table.check("Brann", special=0, stress=1).warnings


def test_stalwart_stays_put_and_regeneration_spends_a_box():
    table = fight("set Brann abilities=stalwart,regeneration", "give Brann slammed 30 slammed=20")
    table.check("Brann", hp=40).do("give Brann burning 4", "regenerate Brann burn")
    table.check("Brann", effects={}, special=0).refused("regenerate Brann")
