"""Derived statistics, attacks, and the other rolls."""

import pytest

from tests.support import Fight

BRANN = (
    "add Brann pc hp=40 defense=15 body=d10 skirmish=3 hunt=1 "
    "weapon=longsword armor=4 shield=2 special=1"
)


def fight(*lines, turn="Brann"):
    roster = (BRANN, "add Mira pc hp=24 defense=9", "add Imp x2 hp=50 defense=12")
    return Fight("beacon-road", *roster, "start", f"next {turn}", *lines)


def asked(table):
    return table.state["question"]["prompt"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("archetype=warrior tier=1 body=d10 mind=d4 will=d4", {"hp": 40, "iron": 19, "ward": 13}),
        ("archetype=wizard tier=1 mind=d6 will=d8", {"hp": 24, "iron": 9, "ward": 15, "grit": 17}),
        ("archetype=rogue tier=2 body=d8", {"hp": 29, "iron": 18}),
        (
            "archetype=technician shield=heavy armor=exosuit",
            {"hp": 11, "iron": 9, "shield": 4, "armor": 8},
        ),
        (
            "hp=9 abilities=stalwart,inhuman-resolve",
            {"iron": 10, "ward": 8, "grit": 10, "special": 0},
        ),
        ("hp=9 tier=1 abilities=battleborn", {"special": 3}),
        ("hp=9 iron=14 defense=11 shield=light", {"iron": 14, "ward": 11}),
    ],
)
def test_what_is_not_given_is_derived(fields, expected):
    Fight("beacon-road", f"add Hero pc {fields}").check("Hero", **expected)


def test_derived_numbers_follow_an_edit():
    table = Fight("beacon-road", "add Hero pc archetype=rogue iron=20", "set Hero tier=1 body=d6")
    table.check("Hero", hp=22, max_hp=22, iron=20).do("set Hero iron=none").check("Hero", iron=15)


@pytest.mark.parametrize(
    ("roll", "outcome", "hp"),
    [
        ("11", "miss", 50),
        ("11n1", "botch", 50),
        ("12n1", "hit", 43),
        ("21", "hit", 43),
        ("22", "critical", 40),
    ],
)
def test_outcomes(roll, outcome, hp):
    table = (
        fight(f"attack imp1 {roll} 7 crit_damage=3").check("Imp 1", hp=hp).check("Brann", acts=1)
    )
    assert table.state["outcome"] == outcome


def test_targets_share_damage_and_only_a_critical_adds_its_own():
    table = fight("add Imp hp=50 defense=12", "attack imp1-3 roll=14,22,9 damage=7 crit_damage=4")
    assert [table[f"Imp {n}"]["hp"] for n in (1, 2, 3)] == [43, 39, 50]


def test_a_player_is_told_the_pool_the_target_and_the_critical():
    table = fight("give imp1 exposed iron", "attack imp1")
    assert (
        asked(table) == "Brann attacks Imp 1 with longsword vs IRON 7 = 12 − 5 exposed: roll 3/d10!"
    )
    assert asked(table.do("answer 18")) == "Imp 1: hit, critical ×1. Damage: roll 2d8+d10"
    assert asked(table.do("answer 9")).endswith("roll 1d8")
    table.check("Brann", acts=2).do("answer 2").check("Imp 1", hp=39)


def test_the_preview_gives_odds_and_no_dice():
    events, question = fight(turn="imp1").history.preview("attack Brann")
    assert (events, question.odds) == ([], "30% to hit, 4% to crit")


@pytest.mark.parametrize(
    ("setup", "modifiers", "pool", "reason"),
    [
        ("set Brann tier=2", "", "3/d10! adv2", "adv2 Tier"),
        ("give Brann focused", "", "3/d10! adv1", "adv1 focused"),
        ("give Brann distracted", "", "3/d10! dis1", "dis1 distracted"),
        ("give Brann sickened;give Brann distracted", "", "3/d10! dis1", "dis1 distracted"),
        ("give Brann sickened", "", "3/d10! dis1", "dis1 sickened"),
        ("give Brann blinded", "", "3/d10! dis1", "dis1 blinded"),
        ("give Brann terrified from=imp2", "", "3/d10! dis1", "dis1 terrified"),
        ("give Brann terrified from=imp2;damage imp2 99", "", "3/d10!", ""),
        ("give Brann goaded from=imp2", "", "3/d10! dis1", "dis1 goaded"),
        ("give Brann goaded from=imp1", "", "3/d10!", ""),
        ("give Brann hidden", "", "3/d10! adv1", "adv1 hidden"),
        ("give Brann hidden;set Brann abilities=ambush", "", "3/d10! adv2", "adv1 Ambush"),
        ("give Brann flanking;give imp1 flanked", "flanking", "3/d10! adv1", "adv1 flanking"),
        ("act aim", "with=longbow", "1/d10! adv1", "adv1 aiming"),
        ("act aim", "", "3/d10!", ""),
        ("assist Brann by=Mira", "", "3/d10! adv1", "adv1 assisted"),
        ("note -", "charge push=roll dis=1", "3/d10! adv1", "adv1 charging"),
        ("note -", "with=sling from-melee long", "1/d10! dis2", "dis1 in melee"),
        ("note -", "with=dagger action=wreck", "d20! dis1", "dis1 light weapon"),
        ("note -", "with=greataxe action=finesse", "d20! dis1", "dis1 heavy weapon"),
    ],
)
def test_advantage_comes_by_itself_and_says_why(setup, modifiers, pool, reason):
    prompt = asked(fight(*setup.split(";"), f"attack imp1 {modifiers}"))
    assert prompt.endswith(f"roll {pool}")
    assert reason in prompt


@pytest.mark.parametrize(
    ("setup", "modifiers", "dice"),
    [
        ("give Brann strengthened 2", "", "4d8+d10"),
        ("give Brann weakened 5", "", "d10"),
        ("give Brann sickened", "", "1d8+d10"),
        ("note -", "push=damage", "3d8+d10"),
        ("note -", "with=warhammer two-handed", "2d10+d10"),
        ("set Brann weapon=none skirmish=0 body=none", "", "1d6"),
        ("set Brann abilities=vital-strike", "flanking", "2d8+d10+d4"),
        ("set Brann abilities=vital-strike", "", "2d8+d10"),
        ('set Brann attack="Bite, 2/d6!, ward, 2d4+1";give Brann strengthened', "", "3d4+1"),
    ],
)
def test_damage_dice(setup, modifiers, dice):
    assert asked(fight(*setup.split(";"), f"attack imp1 15 {modifiers}")).endswith(f"roll {dice}")


@pytest.mark.parametrize(
    ("setup", "modifiers", "needs"),
    [
        ("note -", "cover=concealed", 17),
        ("give imp1 concealed", "cover=sheltered", 17),
        ("note -", "with=longbow into-melee", 17),
        ("option edition=core", "with=longbow into-melee", 16),
        ("give imp1 deflecting kinetic", "", 17),
        ("give imp1 deflecting kinetic", "type=thermal", 12),
    ],
)
def test_the_situation_moves_the_target_number(setup, modifiers, needs):
    for roll, outcome in ((needs - 1, "miss"), (needs, "hit")):
        assert fight(setup, f"attack imp1 {roll} 5 {modifiers}").state["outcome"] == outcome


def test_an_attack_out_of_turn_is_a_react_and_ends_hiding():
    table = fight("give imp1 hidden", "attack imp1 3")
    assert "hidden" in table.warnings
    table.do("attack Brann 3 by=imp1").check("Imp 1", acts=2, reacts=1, effects={})


@pytest.mark.parametrize(
    ("crit", "effects", "warns"),
    [
        ("burning", {"burning": 2}, False),
        ("exposed", {"exposed:iron": 1}, False),
        ("stunned", {"stunned": 4}, True),
    ],
)
def test_a_critical_can_be_a_wound(crit, effects, warns):
    table = fight(f"attack imp1 33 7 crit={crit}").check("Imp 1", hp=43, effects=effects)
    assert bool(table.warnings) == warns


def test_the_core_edition_warns_of_a_wound_above_the_rating():
    assert "action rating" in fight("option edition=core", "attack imp1 53 7 crit=burning").warnings


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("check Brann prowl roll=11", "success"),
        ("check Brann prowl controlled roll=16", "critical"),
        ("check Brann prowl desperate tier=2 roll=17", "failure"),
        ("check Brann skirmish roll=5n1", "botch"),
        ("fortune 2 desperate roll=16", "success"),
    ],
)
def test_action_and_fortune_rolls(line, outcome):
    assert fight(line).state["outcome"] == outcome


def test_a_tie_goes_to_survey():
    table = fight("surprise imp* by=Mira prowl=12 survey=12,11")
    table.check("Imp 1", effects={}).check("Imp 2", effects={"surprised": 3})


def test_resisting_a_wound_costs_an_act_and_stress():
    table = fight("give Brann burning 3", "resist burning roll=10")
    table.check("Brann", acts=1, stress=4, effects={"burning": 2})


def test_an_assist_costs_the_helper_and_allows_a_second_try():
    table = fight("assist Brann by=Mira", "check Brann prowl roll=3 reroll=14")
    table.check("Mira", reacts=1, stress=1).check("Brann", effects={})
    assert table.state["outcome"] == "success"


def test_beacon_points_rework_the_latest_failure_and_stress_cost():
    table = fight(
        "set Brann beacon_points=2", "attack imp1 roll=5 damage=7 push=roll", "note later"
    )
    table.do("bless Brann reroll roll=15").check("Imp 1", hp=43).check(
        "Brann", beacon_points=1, stress=1
    )
    assert "no failed roll" in table.refused("bless Brann reroll")
    table.do("bless Brann stress").check("Brann", beacon_points=0, stress=0)


def test_again_repeats_the_attack_for_whoever_of_that_side_is_up():
    table = fight("attack Mira 3", "next", "again", turn="imp1")
    table.check("Imp 1", reacts=2).check("Imp 2", acts=1)
    assert "Imp 2 attacks Mira: d20[" in table.log


def test_a_beacon_point_gained_since_the_failure_is_paid_now():
    table = fight(
        "attack imp1 roll=5 damage=7", "set Brann beacon_points=1", "bless Brann reroll roll=15"
    )
    table.check("Imp 1", hp=43).check("Brann", beacon_points=0)
    table.do("undo").check("Imp 1", hp=50).check("Brann", beacon_points=1)


def test_a_named_attack_is_picked_by_a_few_letters():
    table = fight(
        'set imp1 attack="Claw; Spit, d20!, ward, d4"', "attack Mira 9 3 spi", turn="imp1"
    )
    assert "with Spit: 9 vs WARD 9, hit" in table.log
