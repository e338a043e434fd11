"""Position, pushes, abilities and warnings on an attack, and checks that are no attacks."""

import pytest

from tests.support import Fight

HERO = "add Hero pc hp=40 defense=15 body=d10 mind=d6 will=d12 skirmish=2 study=1 utter=2 prowl=1"


def fight(*lines, turn="Hero"):
    roster = (f"{HERO} weapon=longsword", "add Pal pc hp=20", "add Imp x2 hp=50 defense=12")
    steps = [step for line in lines for step in line.split(";") if step]
    return Fight("beacon-road", *roster, "start", f"next {turn}", *steps)


def asked(table):
    return table.state["question"]["prompt"]


@pytest.mark.parametrize(
    ("setup", "line", "needs"),
    [
        ("", "attack imp1 position=controlled", 7),
        ("", "attack imp1 position=risky", 12),
        ("", "attack imp1 position=desperate", 17),
        ("", "power ice-dart imp1 position=desperate", 17),
        ("give Hero set-up", "attack imp1", 7),
        ("give Hero set-up", "attack imp1 position=desperate", 12),
        ("give Hero set-up", "power ice-dart imp1", 7),
        ("give imp1 incapacitated", "attack imp1 position=desperate", 11),
    ],
)
def test_position_moves_the_target_number(setup, line, needs):
    for roll, outcome in ((needs - 1, "miss"), (needs, "hit")):
        table = fight(setup, f"{line} roll={roll} damage=5").check("Hero", effects={})
        assert table.state["outcome"] == outcome


def test_position_moves_the_number_that_a_parry_sets():
    table = fight("attack Hero 16 5 position=controlled parry=20", turn="imp1")
    assert table.check("Hero", hp=35).state["outcome"] == "hit"


def test_an_attack_on_several_defenses_wounds_by_the_first():
    table = fight("set imp1 ward=18", "attack imp1 15 5 vs=iron,ward").check("Imp 1", hp=45)
    assert "vs IRON 12 and WARD 18, hit (IRON)" in table.log
    table.do("attack imp1 15 vs=ward,iron").check("Imp 1", hp=45)


def test_a_set_up_and_an_assist_last_for_the_whole_attack():
    table = fight("give Hero set-up", "assist Hero by=Pal")
    table.do("attack imp1-2 roll=8,3 reroll=9 damage=5")
    table.check("Imp 1", hp=45).check("Imp 2", hp=45).check("Hero", effects={})


def test_each_push_and_each_helper_counts_once():
    table = fight("assist Hero by=Pal", "assist Hero by=imp2", "attack imp1 push=roll,roll")
    assert asked(table).endswith("2/d10! adv2")
    table.do("answer 5").check("Hero", stress=1)


@pytest.mark.parametrize("power", ["double-strike", "plasmic-darts"])
def test_a_push_buys_one_roll_of_a_power(power):
    log = fight(f"power {power} imp1 roll=15,15 damage=4,4 push=roll,damage").log
    assert (log.count("adv1 pushing"), log.count("+1 pushing")) == (1, 1)


@pytest.mark.parametrize(
    ("line", "warns"),
    [
        ("power clarity Pal push=roll", True),
        ("power plasmic-cage imp1 15 push=damage", True),
        ("power plasmic-cage imp1 15 push=roll", False),
        ("power ice-dart imp1 5 push=damage", False),
    ],
)
def test_a_push_with_no_roll_warns(line, warns):
    assert ("push" in fight(line).warnings) == warns


@pytest.mark.parametrize(
    ("ability", "warns"),
    [
        ("battleborn", False),
        ("shadow", False),
        ("elemental-affinity:thermal", False),
        ("mastermind", False),
        ("deadly", True),
        ("regeneration", True),
    ],
)
def test_which_abilities_let_a_box_pay_for_one_push(ability, warns):
    table = fight(f"set Hero abilities={ability}", "attack imp1 5 push=roll,damage special")
    assert bool(table.check("Hero", special=1, stress=1).warnings) == warns


@pytest.mark.parametrize(
    "line", ["attack imp1 15 9 push=deadly", "power riposte imp1 15 9 push=deadly"]
)
def test_deadly_gives_advantage_and_a_die_for_one_box(line):
    table = fight("set Hero abilities=deadly", line).check("Hero", special=1)
    assert "adv1 pushing" in table.log
    assert "+1 pushing" in table.log
    assert not table.warnings


@pytest.mark.parametrize("line", ["attack imp1 5", "power deep-cut imp1 5"])
@pytest.mark.parametrize(
    ("setup", "acts", "warns"),
    [
        ("give Hero stunned", 0, False),
        ("give Hero dazed;act", 0, False),
        ("give Hero dazed", 0, False),
        ("", 1, False),
        ("act;act", 0, True),
        ("give Hero stunned;give Hero incapacitated", 0, True),
    ],
)
def test_deadly_buys_the_act_only_of_the_dazed_or_stunned(line, setup, acts, warns):
    table = fight("set Hero abilities=deadly", setup, f"{line} push=deadly")
    assert bool(table.check("Hero", acts=acts, special=1).warnings) == warns


def test_sharpshooter_ignores_long_range_with_a_weapon_only():
    sharp = "set Hero abilities=sharpshooter"
    log = fight(sharp, "attack imp1 5 with=longbow long").log
    assert "Sharpshooter" in log
    assert "dis1" not in log
    assert "dis1 long range" in fight(sharp, "power ice-dart imp1 5 long").log


def test_ambush_counts_in_the_ambush_phase():
    table = Fight("beacon-road", f"{HERO} abilities=ambush", "add Imp hp=9", "ambush Hero")
    assert "adv1 Ambush" in table.do("start", "next", "attack Imp 5").log


@pytest.mark.parametrize(
    ("setup", "targets", "applies"),
    [
        ("give Hero hidden", "imp1", True),
        ("give imp1 incapacitated", "imp1", True),
        ("give imp1 flanked", "imp1", True),
        ("give Hero flanking", "imp1", True),
        ("give Hero hidden", "imp1-2", False),
    ],
)
def test_vital_strike(setup, targets, applies):
    rolls = "14,14" if "-" in targets else "14"
    table = fight("set Hero abilities=vital-strike", setup, f"attack {targets} {rolls} 6")
    assert ("+d4 Vital Strike" in table.log) == applies


def test_not_to_be_trifled_with_helps_one_attack():
    table = fight("give Hero not-to-be-trifled-with", "attack imp1 5")
    assert "adv1 not-to-be-trifled-with" in table.log
    table.check("Hero", effects={})


@pytest.mark.parametrize("line", ["attack imp1 5 by=Hero", "power riposte imp1 5 by=Hero"])
def test_a_react_leaves_the_invisible_hidden_and_an_act_does_not(line):
    table = fight("power invisibility", "next imp1", line)
    assert set(table["Hero"]["effects"]) == {"hidden", "invisible"}
    table = fight("power invisibility", "attack imp1 5").check("Hero", effects={})
    assert "adv1 hidden" in table.log


def test_a_check_is_no_attack():
    table = fight("give Hero hidden", "give Hero goaded from=imp2", "give Hero aiming")
    table.do("power exploit-opponent imp1 15 detail=ward")
    assert "attacks" not in table.log
    assert "adv1" not in table.log
    assert "dis1" not in table.log
    assert set(table["Hero"]["effects"]) == {"hidden", "goaded", "aiming"}
    table.check("Imp 1", effects={"exposed:ward": 1})


def test_a_damage_of_0_stays_0_on_a_critical():
    table = fight('set imp1 attack="Nip, d20!, iron, 0"', "attack Hero 46", turn="imp1")
    assert table.check("Hero", hp=40).state["outcome"] == "critical"


def test_a_named_attack_wounds_on_any_hit_and_a_critical_may_wound_mildly():
    table = fight('set imp1 attack="Sting, d20!, iron, d4, kinetic, burning 2"', turn="imp1")
    table.do("attack Hero 15 2").check("Hero", effects={"burning": 2})
    table = fight('attack imp1 33 7 crit="burning 1"').check("Imp 1", effects={"burning": 1})
    assert not table.warnings


def test_aim_lasts_for_one_shot_of_this_turn():
    assert "aiming" in fight("act aim", "attack imp1 5")["Hero"]["effects"]
    fight("act aim", "attack imp1 5 with=sling").check("Hero", effects={})
    fight("act aim", "next").check("Hero", effects={})


def test_bracing_helps_the_first_react_until_the_next_turn():
    table = fight("act brace", "attack imp1 5")
    assert "braced" not in table.log
    assert "adv1 braced" in table.do("next imp1", "attack imp1 5 by=Hero").log
    table.check("Hero", effects={})
    table = fight("act brace", "next Pal", "next", "next", "next", "next Hero")
    assert table.check("Hero", effects={}).state["round"] == 2


STING = 'set Hero attack="Sting, 1/d6!, iron, d4, kinetic, burning 2"'


@pytest.mark.parametrize(
    ("setup", "line", "warning"),
    [
        ("give Hero dazed;next imp1", "attack imp1 5 by=Hero", "threatens nobody"),
        ("give Hero downed;next imp1", "power riposte imp1 5 by=Hero", "threatens nobody"),
        ("next imp1;give Hero slowed", "attack imp1 5 by=Hero", "threatens nobody"),
        ("option edition=core;next imp1;give Hero slowed", "attack imp1 5 by=Hero", ""),
        ("give Hero dazed", "attack imp1 5", ""),
        ("", "attack imp1 5 charge with=sling", "A charge is a melee attack"),
        ("give Hero rooted", "attack imp1 5 charge", "cannot charge"),
        ("next imp1", "attack imp1 5 by=Hero with=sling", "buys no shot"),
        ("next imp1;give Hero commanded", "attack imp1 5 by=Hero with=sling", ""),
        ("", "attack imp1 5 ranged", "not made to be thrown"),
        ("", "attack imp1 5 ranged with=handaxe", ""),
        ("set Hero shield=light", "attack imp1 5 with=greatsword", "both hands"),
        ("set Hero shield=light", "attack imp1 5 with=spear two-handed", "both hands"),
        ("set Hero shield=light", "attack imp1 5 with=spear", ""),
        ("give Hero disarmed", "attack imp1 5", "disarmed"),
        ("give Hero disarmed", "attack imp1 5 with=unarmed", ""),
        ("", "attack imp1 5 special", "there is none"),
        (f"option edition=core;{STING}", "attack imp1 15 2", "at most the action rating, 1"),
        (STING, "attack imp1 15 2", ""),
        ("option edition=core", "power plasmic-cage imp1 15", ""),
    ],
)
def test_an_attack_that_breaks_a_rule_goes_ahead_with_a_warning(setup, line, warning):
    table = fight(setup, line)
    assert table.state["outcome"] in ("hit", "miss")
    assert warning in table.warnings
    assert bool(table.warnings) == bool(warning)


@pytest.mark.parametrize(
    ("before", "attack", "said"),
    [
        ("note none", "attack Ogre attribute=mind", "2/d6!"),
        ("note none", "attack Ogre attribute=will", "roll d20!"),
        ("give Ogre flanked", "attack Ogre", "2/d8! adv1"),
        ("give Kess flanking", "attack Ogre", "2/d8! adv1"),
        ("note none", "attack Ogre flanking", "2/d8! adv1"),
        ("note none", "power deep-cut Ogre position=desperate", "17"),
    ],
)
def test_one_modifier_alone_changes_the_roll(before, attack, said):
    roster = ("add Kess pc hp=20 body=d8 mind=d6 skirmish=2", "add Ogre hp=50 defense=12")
    table = Fight("beacon-road", *roster, "start", "next Kess", before, attack)
    assert said in table.state["question"]["prompt"]
