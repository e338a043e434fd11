"""Boxes, resistance and a protector, against attacks and whatever else does harm."""

import pytest

from tests.support import Fight

ROSTER = (
    "add Brann pc hp=40 defense=15 body=d10 mind=d4 will=d6 tier=1 armor=4",
    "add Mira pc hp=24 defense=12 armor=2",
    "add Imp hp=50 defense=12 utter=2",
)


def fight(*lines):
    return Fight("beacon-road", *ROSTER, "start", "next Imp", *lines)


def resisted_with(table):
    rolled = table.history.steps[-1].dice
    return [pool for key, (pool, _) in rolled.items() if key.startswith("resist@")]


@pytest.mark.parametrize(
    ("vulnerable", "boxes", "hp"),
    [
        ("none", "armor", 40),
        ("thermal", "armor", 30),
        ("thermal", "armor,armor", 40),
        ("thermal,kinetic", "armor,armor", 40),
    ],
)
def test_where_armor_negates_only_a_doubling_takes_a_second_box(vulnerable, boxes, hp):
    table = fight("option armor=negate", f"set Brann vulnerable={vulnerable}")
    table.do(f"attack Brann 16 10 type=kinetic,thermal box={boxes}")
    table.check("Brann", hp=hp, armor=4 - len(boxes.split(",")))


def test_piercing_wastes_a_box_against_a_wound_too():
    hit = "attack Brann 25 4 crit=bleeding piercing"
    fight(f"{hit} negate=armor").check("Brann", armor=3, effects={"bleeding": 1})
    fight(f"{hit} negate=armor,armor").check("Brann", armor=2, effects={})


@pytest.mark.parametrize(
    ("ability", "line", "allowed"),
    [
        ("battleborn", "attack Brann 16 4 box=special", True),
        ("warded", "attack Brann 16 4 box=special", True),
        ("fortitude", "attack Brann 16 4 box=special", False),
        ("fortitude", "attack Brann 16 4 type=kinetic,entropic box=special", True),
        ("fortitude", "power caustic-flame Brann 16 negate=special", True),
        ("fortitude", "power wither Brann 16 vs=grit negate=special", True),
        ("fortitude", "power plasmic-cage Brann 16 negate=special", False),
        ("elemental-affinity:glacial", "power ice-dart Brann 16 4 negate=special", True),
        ("elemental-affinity:glacial", "damage Brann 4 glacial box=special", True),
        ("elemental-affinity:glacial", "damage Brann 4 thermal box=special", False),
        ("shadow", "attack Brann 16 4 box=special", False),
        ("deadly", "attack Brann 16 4 box=special", False),
    ],
)
def test_a_special_box_needs_an_ability_that_allows_it(ability, line, allowed):
    table = fight(f"set Brann abilities={ability}", line).check("Brann", special=2)
    assert ("No ability of Brann's" not in table.warnings) == allowed
    bare, _, answer = line.rpartition(" ")
    history = table.do("undo", bare).history
    offered = [
        each.text for each in history.game.view.reactions(history.table(), history.steps[-1])
    ]
    assert (answer in offered) == allowed


def test_a_foes_special_box_needs_no_ability():
    assert not fight("set Imp special=1", "damage Imp 9 box=special").check("Imp", hp=50).warnings


@pytest.mark.parametrize(("vs", "die"), [("iron", "d10"), ("ward", "d4"), ("grit", "d6")])
def test_a_hit_is_resisted_with_tier_and_the_attribute_behind_its_defense(vs, die):
    assert resisted_with(fight(f"attack Brann 16 4 vs={vs} resist=16")) == [f"1/{die}! adv1"]


@pytest.mark.parametrize(("ways", "hp"), [("half,wound", 35), ("wound,all", 40)])
def test_each_consequence_has_its_own_roll_react_and_stress(ways, hp):
    table = fight(f"attack Brann 25 10 crit=bleeding resist=25,14 resisted={ways}")
    table.check("Brann", hp=hp, effects={}, reacts=0, stress=6)


def test_a_list_of_resistance_rolls_still_goes_round_the_targets():
    table = fight("power ice-dart Brann,Mira roll=16,16 damage=8 resist=16,16 resisted=half,wound")
    table.check("Brann", hp=36, effects={"slowed": 2}).check("Mira", hp=16, effects={})


def test_a_resistance_roll_can_be_pushed_or_given_an_edge():
    table = fight("attack Brann 16 4 resist=16 pushing=resist edge=1").check("Brann", stress=3)
    assert resisted_with(table) == ["1/d10! adv3"]
    table = fight("set Brann abilities=shadow", "damage Brann 4 resist=16 pushing=resist,special")
    table.check("Brann", stress=2, special=2)


@pytest.mark.parametrize(
    "line",
    [
        "damage Brann 10",
        "give Brann slammed 10 slammed=10",
        "power acid-arrow Imp,Brann 2 splash=10",
    ],
)
@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("amend box@Brann=armor", {"hp": 35, "armor": 3}),
        ("amend resist=11", {"hp": 35, "stress": 2, "reacts": 1}),
        ("amend resist=10 resisted=all", {"hp": 40, "stress": 4}),
        ("protect Brann by=Mira", {"hp": 40, "reacts": 2}),
    ],
)
def test_damage_that_is_no_attack_can_be_answered(line, answer, expected):
    fight(line, answer).check("Brann", **expected)


def test_position_and_attribute_set_the_roll_against_damage():
    table = fight("damage Brann 10 resist=15 position=desperate attribute=will")
    assert resisted_with(table.check("Brann", stress=4)) == ["1/d6! adv1"]


@pytest.mark.parametrize(
    ("answer", "levels"),
    [
        ("resist=11", [2]),
        ("box=armor", [2]),
        ("box=armor resist=11", [1]),
        ("resist=11 resisted=all", []),
        ("protector=Mira", []),
    ],
)
def test_harm_can_be_lessened(answer, levels):
    table = fight(f"harm Brann 3 Gut stabbed {answer}")
    assert [harm["level"] for harm in table["Brann"]["harm"]] == levels
    assert len(table["Mira"]["harm"]) == ("Mira" in answer)


def test_an_answer_that_give_cannot_use_is_warned_of():
    assert "box= is not used" in fight("give Brann burning box=armor").warnings


def test_protecting_is_an_act_on_ones_own_turn_and_resisting_is_a_react():
    table = fight("next Brann", "attack Mira 15 6 by=Imp", "protect Mira by=Brann resist=15")
    table.check("Brann", hp=37, acts=1, reacts=1, stress=2)


def test_a_protector_has_their_own_boxes_and_not_the_targets_cover():
    table = fight("attack Mira 18 6 cover=sheltered").check("Mira", hp=21)
    table.do("protect Mira by=Brann").check("Brann", hp=34)
    table.do("undo", "protect Mira by=Brann box=armor").check("Brann", hp=37, armor=3)


def test_nobody_protects_themselves():
    assert "which teammate" in fight("attack Mira 18 6").refused("protect Mira by=Mira")


@pytest.mark.parametrize("answer", ["resist=16", "block=16"])
def test_a_reaction_to_an_attack_from_hiding_warns(answer):
    assert "from hiding" in fight("give Imp hidden", f"attack Brann 16 4 {answer}").warnings


@pytest.mark.parametrize(
    "line",
    ["attack Mira 13 4 resist=roll", "damage Mira 4 resist=roll", "resist by=Mira roll=roll"],
)
@pytest.mark.parametrize(("printing", "helped"), [("", False), (":resist", True)])
def test_forged_in_the_fires_other_printing_helps_to_resist(line, printing, helped):
    table = fight(f"set Mira abilities=forged-in-the-fire{printing}", line)
    assert ("adv1 Forged in the Fire" in table.log) == helped
    assert ("d20! adv1" in [pool for pool, _ in table.history.steps[-1].dice.values()]) == helped


def test_inhuman_resolve_warns_of_terror():
    table = fight("set Mira abilities=inhuman-resolve", "give Mira terrified")
    assert "Inhuman Resolve" in table.check("Mira", effects={"terrified": 3}).warnings
    assert not table.do("give Brann terrified").warnings


def test_a_slam_deals_a_d10_for_each_10_feet():
    assert "hits something: 3d10[" in fight("give Imp slammed 30 slammed=roll").log


def test_again_warns_of_a_target_who_is_now_dying():
    table = fight("attack Mira 13 24", "again")
    assert "Mira is dying, and is attacked again." in table.warnings
