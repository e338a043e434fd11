"""Wounds, conditions, boons and damage."""

import pytest

from tests.support import Fight


def fight(*lines):
    return Fight(
        "beacon-road", "add Mira pc hp=24 defense=12 tier=1", "add Imp hp=20 defense=12", *lines
    )


def test_every_wound_starts_at_the_books_severity():
    book = {"blinded": 4, "charmed": 3, "dazed": 2, "deafened": 2, "disarmed": 1, "distracted": 2}
    book |= {
        "dominated": 5,
        "downed": 2,
        "goaded": 1,
        "incapacitated": 5,
        "rooted": 3,
        "sickened": 3,
    }
    book |= {"slowed": 2, "stunned": 4, "terrified": 3, "exposed:ward": 1, "vulnerable:psychic": 4}
    book |= dict.fromkeys(("bleeding", "blighted", "burning", "corroding", "weakened"), 1)
    fight(*(f"give Imp {wound.replace(':', ' ')}" for wound in book)).check("Imp", effects=book)
    fight("option edition=core", "give Imp slowed").check("Imp", effects={"slowed": 1})


@pytest.mark.parametrize(("severity", "die"), list(enumerate(["d4", "d6", "d8", "d10", "d12"], 1)))
@pytest.mark.parametrize("wound", ["bleeding", "blighted", "burning", "corroding"])
def test_a_tick_rolls_its_severitys_die(wound, severity, die):
    table = fight("option dice=table", f"give Imp {wound} {severity}", "start", "next")
    assert table.state["question"]["name"] == wound
    assert table.state["question"]["prompt"].endswith(f"roll {die}")
    table.do("answer 3").check("Imp", hp=17)


@pytest.mark.parametrize(
    ("wound", "setup", "hp"),
    [
        ("burning", "give Imp resistant thermal", 18),
        ("blighted", "give Imp vulnerable entropic", 12),
        ("corroding", "give Imp sheltered", 18),
        ("bleeding", "give Imp sheltered", 16),
        ("bleeding", "set Imp living=no", 20),
    ],
)
def test_ticks_are_typed_but_bleeding_is_plain_loss(wound, setup, hp):
    fight(setup, f"give Imp {wound}", "start", f"next {wound}=4").check("Imp", hp=hp)


def test_regeneration_comes_after_the_ticks_and_does_not_wake_the_dying():
    table = fight("damage Mira 22", "give Mira regenerating 3", "give Mira burning", "start")
    table.do("next Mira burning=4").check("Mira", hp=2, state="dying")


def test_the_worst_and_then_the_oldest_wound_eases_and_nothing_timed_does():
    table = fight(
        "give Imp stunned rounds=9", "give Imp dazed", "give Imp rooted", "give Imp hastened"
    )
    table.do("give Imp charmed", "give Imp flanked", "start", "next", "next")
    expected = {"stunned": 4, "dazed": 2, "rooted": 2, "hastened": 4, "charmed": 3, "flanked": 1}
    table.check("Imp", effects=expected)


def test_a_pc_is_asked_which_eases_and_nothing_changes_meanwhile():
    table = fight("give Mira exposed iron", "give Mira exposed ward", "start", "next Mira", "next")
    assert table.state["question"]["choices"] == ["exposed:iron", "exposed:ward", "none"]
    assert table.state["active"] == "Mira"
    assert "question is open" in table.refused("damage Imp 1")
    table.refused("answer burning")
    table.do("answer exposed:ward").check("Mira", iron=7, ward=12)
    table.do("undo", "next ease=none").check("Mira", iron=7, ward=7)


@pytest.mark.parametrize(("rule", "who", "asked"), [("auto", "Mira", False), ("ask", "Imp", True)])
def test_the_house_rule_says_who_is_asked(rule, who, asked):
    table = fight(
        f"option ease={rule}", "give all rooted", "give all dazed", "start", f"next {who}", "next"
    )
    assert bool(table.state["question"]) == asked


def test_a_fixed_wound_keeps_its_whole_effect_until_it_is_gone():
    fight("give Imp downed", "start", "next", "next").check("Imp", iron=7, effects={"downed": 1})


def test_levels_keep_the_higher_shift_and_stop_at_five():
    table = fight("give Imp burning 3", "give Imp burning 2").check("Imp", effects={"burning": 3})
    table.do("give Imp burning +1").check("Imp", effects={"burning": 4})
    assert "stops at 5" in table.do("give Imp burning +3").warnings
    table.do("give Imp burning -1").check("Imp", effects={"burning": 4})
    table.do("give Imp burning -4").check("Imp", effects={})


def test_the_newest_goad_replaces_the_old():
    table = fight("add Vex pc hp=9", "give Imp goaded from=Mira", "give Imp goaded from=Vex")
    assert [effect["source"] for effect in table.state["combatants"][1]["effects"]] == ["Vex"]


@pytest.mark.parametrize(
    ("effects", "iron", "ward"),
    [
        (["exposed iron", "downed", "surprised"], -3, 2),
        (["concealed", "sheltered"], 17, 17),
        (["concealed", "fortified ward"], 17, 22),
        (["deflecting kinetic"], 12, 12),
        (["incapacitated", "fortified iron"], 6, 6),
    ],
)
def test_defenses(effects, iron, ward):
    fight(*(f"give Imp {effect}" for effect in effects)).check("Imp", iron=iron, ward=ward)


@pytest.mark.parametrize(("edition", "dice"), [("summary", "2d8"), ("core", "d8")])
def test_the_healing_boon_applies_once(edition, dice):
    table = fight(f"option edition={edition} dice=table", "damage Mira 10", "give Mira healing 3")
    assert table.state["question"]["prompt"].endswith(dice)
    table.do("answer 6").check("Mira", hp=20, effects={})


def test_pushed_and_slammed_happen_at_once():
    table = fight("give Imp pushed 15", "give Imp slammed 25").check("Imp", hp=20, effects={})
    table.do("amend slammed=11").check("Imp", hp=9)


@pytest.mark.parametrize(
    ("effects", "damage", "taken"),
    [
        (["resistant thermal"], "7 thermal", 3),
        (["resistant thermal", "sheltered"], "7 thermal", 3),
        (["resistant thermal", "vulnerable thermal"], "7 thermal", 7),
        (["vulnerable glacial"], "7 glacial", 14),
        (["sheltered"], "7", 7),
        (["resistant thermal"], "9 kinetic thermal", 7),
        (["resistant thermal"], "9 thermal kinetic", 6),
        (["vulnerable psychic"], "11 psychic kinetic thermal", 16),
    ],
)
def test_typed_damage(effects, damage, taken):
    fight(*(f"give Mira {e}" for e in effects), f"damage Mira {damage}").check(
        "Mira", hp=24 - taken
    )


@pytest.mark.parametrize(
    ("who", "amount", "state", "staggered"),
    [
        ("Mira", 11, "up", False),
        ("Mira", 12, "up", True),
        ("Mira", 24, "dying", True),
        ("Mira", 35, "dying", True),
        ("Mira", 36, "dead", True),
        ("Imp", 20, "dead", True),
    ],
)
def test_staggered_dying_and_dead(who, amount, state, staggered):
    fight(f"damage {who} {amount}").check(who, state=state, staggered=staggered)


def test_healing_stops_at_the_maximum_wakes_nobody_and_set_overrules():
    table = fight("damage Mira 26", "heal Mira 99").check("Mira", hp=24, state="dying", iron=6)
    table.do("damage Imp 25", "heal Imp 9").check("Imp", hp=-5, state="dead")
    table.do("set Imp,Mira hp=4").check("Imp", state="up").check("Mira", state="up", max_hp=24)


def test_reviving_costs_a_trauma_and_the_fourth_warns():
    table = fight("stress Mira +9")
    assert "over the stress limit" in table.warnings
    for trauma in ("cold", "haunted", "soft", "vic"):
        assert "retire" not in table.warnings
        table.do("damage Mira 1", "set Mira hp=-2", f"revive Mira {trauma}")
    assert "retire" in table.warnings
    table.check("Mira", state="up", hp=1, stress=0, traumas=4)


def test_stress_stays_at_zero_and_belongs_to_pcs():
    table = fight("stress Mira +2", "stress Mira -5").check("Mira", stress=0)
    assert "only PCs" in table.refused("stress Imp +1")


def test_harm_spills_upward():
    table = fight(*["harm Mira 1 Battered"] * 5)
    assert [harm["level"] for harm in table["Mira"]["harm"]] == [1, 1, 2, 2, 3]
    assert "fatal" in table.do("harm Mira 2 Gut wound").warnings
    assert len(table.do("harm Mira 0 batt")["Mira"]["harm"]) == 1


@pytest.mark.parametrize(("most", "hp"), [(24, -11), (25, -12)])
def test_a_beacon_point_leaves_one_hp_above_death(most, hp):
    table = fight(f"set Mira max_hp={most}", "damage Mira 99")
    assert "no Beacon Point" in table.refused("bless Mira live")
    table.do("set Mira beacon_points=1", "bless Mira live")
    table.check("Mira", state="dying", hp=hp, beacon_points=0).do("damage Mira 1").check(
        "Mira", state="dead"
    )


def test_rest_and_restore():
    table = fight("set Mira armor=2 archetype=wizard", "stress Mira +3", "damage Mira 20 box=armor")
    table.do("rest Mira recovery=7").check("Mira", hp=21, stress=2, armor=1)
    table.do("restore Mira", "recover Mira recovery=2").check("Mira", armor=2, hp=23, stress=3)


def test_a_homebrew_wound_ticks_and_eases_like_the_books():
    frost = {"scaled": True, "tick": ["d4", "d6"], "tick_type": "glacial"}
    table = Fight("beacon-road", homebrew={"wound": {"frostbitten": frost}})
    table.do("add Imp hp=20", "give Imp vulnerable glacial rounds=5", "give Imp frost 2", "start")
    table.do("next frostbitten=5", "next")
    table.check("Imp", hp=10, effects={"vulnerable:glacial": 4, "frostbitten": 1})


@pytest.mark.parametrize(
    ("first", "second", "level", "ends"),
    [
        ("2", "2 rounds=1", 2, None),
        ("3 rounds=1", "1", 3, "Imp's turn in round 2"),
        ("1 rounds=5", "2 rounds=1", 2, "Imp's turn in round 2"),
        ("1 rounds=1", "1 rounds=5", 1, "Imp's turn in round 6"),
    ],
)
def test_the_same_wound_again_shows_the_higher_severity_and_its_own_time(
    first, second, level, ends
):
    (wound,) = fight(f"give Imp bleeding {first}", f"give Imp bleeding {second}").state[
        "combatants"
    ][1]["effects"]
    assert (wound["level"], wound["ends"]) == (level, ends)


@pytest.mark.parametrize("edit", ["max_hp=10", "pc=no"])
def test_an_edit_can_be_the_end_of_the_dying(edit):
    fight("push Mira", "damage Mira 30").check("Mira", acts=0).do(f"set Mira {edit}").check(
        "Mira", state="dead"
    )
