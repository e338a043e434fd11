"""What holds for many powers: stress, targets, weapons, pushes and a sheet's own versions."""

import pytest

from beacon_engine.games.beacon_road.book import RULEBOOK
from tests.support import Fight

from .test_powers import fight

POWERS = RULEBOOK.printed.power


def asked(table):
    return table.state["question"]["prompt"]


@pytest.mark.parametrize(
    ("line", "stress"),
    [
        ("fireball imp1 5", 7),
        ("fireball imp1 5 action=wreck", 5),
        ("shattered-earth imp1 5", 5),
        ("haunt imp1 5", 1),
        ("clarity Pal", 2),
        ("shadowstep", 1),
        ("exhale imp1 5", 0),
        ("carouse imp1 5", 7),
        ("sabotage imp1 5", 4),
        ("stunning-strike imp1 5 action=utter", 4),
    ],
)
def test_spellcraft_takes_the_casting_action_off_spells_only(line, stress):
    table = fight("set Hero spellcraft=yes utter=1 sway=2", f"power {line}")
    table.check("Hero", stress=stress)
    assert ("Spellcraft" in table.log) == POWERS[line.split()[0]].is_spell


def test_the_spells_are_the_will_powers_but_carouse_and_eight_more():
    by_will = {name for name, power in POWERS.items() if "will" in power.needs} - {"carouse"}
    more = {"haunt", "inhale", "exhale", "clarity", "inner-flame", "cleanse", "shadowstep"}
    more |= {"ink-blot", "lesser-fireball"}
    assert {name for name, power in POWERS.items() if power.is_spell} == by_will | more


@pytest.mark.parametrize(
    ("abilities", "line", "stress", "owed"),
    [
        ("bargain", "fireball imp1 5", 0, 8),
        ("bargain,spellcraft", "fireball imp1 5", 0, 5),
        ("bargain", "fireball imp1 5 push=roll", 1, 8),
        ("bargain,ritual", "mental-imposition imp1 5", 0, 17),
        ("bargain", "sprint", 3, None),
    ],
)
def test_a_bargain_is_owed_the_stress_of_a_spell_or_ritual(abilities, line, stress, owed):
    table = fight(f"set Hero abilities={abilities}", f"power {line}").check("Hero", stress=stress)
    assert f"owes the pact {owed}." in table.log if owed else "pact" not in table.log


def test_mental_imposition_needs_ritual():
    assert "needs the ritual ability" in fight("power mental-imposition imp1 5").warnings
    table = fight("set Hero abilities=ritual", "power mental-imposition imp1 5")
    assert "needs" not in table.warnings


def test_inhale_costs_the_whole_roll_and_exhale_deals_what_was_recovered():
    table = fight("heal Pal 7", "power inhale Pal take=recovery recovery=7")
    table.check("Pal", hp=30, stress=1).check("Hero", hp=33, stress=0)
    table.do("heal Hero 5", "power exhale imp1 14 take=recovery recovery=8")
    table.check("Hero", hp=40, stress=3).check("Imp 1", hp=48)


@pytest.mark.parametrize(
    ("held", "take", "moved", "warned"),
    [
        (5, "stress", 3, False),
        (2, "str", 2, False),
        (5, "stress:1", 1, False),
        (1, "stress:3", 1, True),
    ],
)
def test_inhale_moves_up_to_3_stress(held, take, moved, warned):
    table = fight(f"stress Pal +{held}", f"power inhale Pal take={take}")
    table.check("Pal", stress=held - moved).check("Hero", stress=moved)
    assert bool(table.warnings) == warned


def test_the_amount_of_stress_is_offered_and_is_from_1_to_3():
    table = fight("stress Pal +5")
    for amount in (0, 4, "x"):
        assert "stress" in table.refused(f"power inhale Pal take=stress:{amount}")
    table.do("power inhale Pal", "answer stress:2").check("Hero", stress=2)


def test_stress_exhaled_on_a_monster_is_said_to_be_gone():
    assert "simply gone" in fight("power exhale imp1 14 take=stress").log


@pytest.mark.parametrize(
    ("line", "dice"), [("inner-flame Pal", "2d4"), ("inhale Pal take=recovery", "2d8")]
)
def test_a_push_adds_a_die_to_healing(line, dice):
    assert asked(fight("option dice=table", f"power {line} push=damage")).endswith(dice)


@pytest.mark.parametrize(
    "line", ["clarity Pal push=roll", "inner-flame Pal push=roll", "ink-blot imp1 5 push=damage"]
)
def test_a_push_with_nothing_to_push_warns(line):
    assert "for a push" in fight(f"power {line}").warnings


@pytest.mark.parametrize("power", ["plasmic-darts", "double-strike", "triple-strike"])
def test_a_push_buys_one_roll(power):
    table = fight(f"power {power} imp1 push=roll")
    assert "pushing" in asked(table)
    assert "pushing" not in asked(table.do("answer 5"))


def test_deadly_goes_on_a_feints_blow_and_not_on_a_shot():
    table = fight("set Hero abilities=deadly", "power feint imp1 push=deadly")
    assert "pushing" not in asked(table)
    assert "pushing" in asked(table.do("answer 14"))
    assert not table.do("answer 5").warnings
    table.do("power double-strike imp1 roll=5,5 with=longbow push=deadly")
    assert "melee" in table.warnings


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("fireball foes roll=5,5", ""),
        ("acid-arrow foes 5 splash=3", ""),
        ("plasmic-darts foes roll=5,5,5", ""),
        ("double-strike foes roll=5,5", ""),
        ("advance party", ""),
        ("ice-dart foes roll=5,5", "takes 1 target, not 2"),
        ("acid-arrow foes,Pal 5 splash=3,3", "takes 2 targets, not 3"),
        ("double-strike foes,Pal roll=5,5,5", "takes 2 targets, not 3"),
        ("clarity party", "takes 1 target, not 2"),
        ("sprint Pal", "does nothing to Pal"),
        ("ice-dart Hero 5", "their own targets"),
    ],
)
def test_too_many_targets_warn(line, warning):
    warnings = fight(f"power {line}").warnings
    assert warning in warnings if warning else not warnings


@pytest.mark.parametrize(
    "line",
    [
        "plasmic-darts foes action=hunt roll=15,15 damage=3,3",
        "riposte foes roll=15,15 damage=3,3",
        "feint foes roll=15,15,15,15 damage=3,3",
    ],
)
def test_no_target_is_left_out(line):
    table = fight("set Hero hunt=1", f"power {line}")
    table.check("Imp 1", hp=47).check("Imp 2", hp=47)
    assert "takes 1 target" in table.warnings


@pytest.mark.parametrize(
    "line",
    ["riposte imp1 15", "deep-cut imp1 15", "feint imp1 roll=14,15", "goading-stance imp1 15",
     "intercept imp1 15", "off-hand-strike imp1 15"],
)  # fmt: skip
def test_a_melee_power_takes_a_melee_weapon(line):
    table = fight("set Hero weapon=longbow weapons=shortsword", f"power {line}")
    assert asked(table).endswith("2d6+d12")
    table = fight("set Hero weapon=longbow", "option dice=auto", f"power {line}")
    assert "takes a melee attack" in table.warnings


@pytest.mark.parametrize(
    ("sheet", "rest", "die"),
    [("", "", 8), ("", "with=Claw", 10), ("", "with=shortsword", 6), ("weapon=none", "", 10)],
)
def test_pow_is_the_die_of_what_is_used(sheet, rest, die):
    claw = f'set Hero attack="Claw, d20, iron, 3d10+2" {sheet}'
    assert asked(fight(claw, f"power deep-cut imp1 15 {rest}")).endswith(f"2d{die}+d12")


def test_the_off_hand_is_a_carried_light_weapon():
    table = fight("set Hero weapons=longbow,handaxe", "power off-hand-strike imp1 15 9")
    assert "with handaxe" in asked(table)


def test_a_sheet_gives_a_power_its_own_action_and_attribute():
    own = "set Hero powers=haunt:hunt/will sway=0 hunt=2 mind=none will=d8 spellcraft=yes"
    table = fight(own, "power haunt imp1")
    assert asked(table).endswith("2/d8!")
    assert not table.do("answer 5").check("Hero", stress=1).warnings
    assert asked(table.do("power haunt imp1 action=study")).endswith("3/d8!")


@pytest.mark.parametrize(
    ("powers", "line", "said"),
    [
        ("bash", "bash imp1 15 9", "pushed 15 feet"),
        ("bash", "bash imp1 15 9 upgraded", "slammed 30 feet"),
        ("bash:upgraded", "bash imp1 15 9", "slammed 30 feet"),
        ("shattered-earth:upgraded", "shattered-earth imp1 5", "difficult terrain"),
    ],
)
def test_an_upgrade_is_typed_or_on_the_sheet(powers, line, said):
    table = fight(f"set Hero powers={powers}", f"power {line}")
    assert said in table.log
    assert not table.warnings


def test_a_commanded_attack_lapses_with_the_turn():
    table = fight("power attack Pal")
    assert not table.warnings
    table.do("next Pal").check("Pal", effects={}).do("attack imp1 3").check("Pal", acts=1)
    assert "not its user" in fight("power attack").warnings


@pytest.mark.parametrize("power", ["exploit-opponent", "carouse"])
def test_a_check_is_no_attack(power):
    table = fight("give Hero hidden", "give Hero goaded from=imp2", f"power {power} imp1")
    assert asked(table).endswith("3/d12!")
    assert "hidden" in table.do("answer 5")["Hero"]["effects"]
    assert "attacks" not in table.log


@pytest.mark.parametrize(("rest", "stress"), [("", 2), ("long", 3), ("ranged", 3)])
def test_wolfbite_costs_more_at_range(rest, stress):
    fight(f"power wolfbite {rest}").check("Hero", stress=stress, effects={"wolfbite:longsword": 1})


def test_wolfbite_goes_on_the_weapon_that_is_named():
    table = fight("power wolfbite with=dagger", "attack imp1 15")
    assert asked(table).endswith("2d8+d12")
    assert "Wolfbite" in asked(table.do("cancel", "attack imp1 15 with=dagger"))


@pytest.mark.parametrize("line", ["off-hand-strike imp1", "deep-cut imp1", "goading-stance imp1"])
def test_an_invisible_users_attack_is_made_from_hiding(line):
    table = fight("power invisibility", f"power {line}")
    assert "adv1 hidden" in asked(table)
    assert not {"hidden", "invisible"} & table.do("answer 5")["Hero"]["effects"].keys()


@pytest.mark.parametrize(
    ("line", "stays"),
    [
        ("riposte imp1 5", True),
        ("invisibility", True),
        ("clarity", False),
        ("goading-stance", False),
    ],
)
def test_invisibility_ends_with_a_power_that_takes_an_act(line, stays):
    assert ("hidden" in fight("power invisibility", f"power {line}")["Hero"]["effects"]) == stays


def test_a_box_turns_a_splash():
    table = fight("set Pal armor=2", "power acid-arrow imp1,Pal 15 9 splash=8 box@Pal=armor")
    table.check("Pal", hp=16, armor=1).check("Imp 1", hp=41)


@pytest.mark.parametrize(
    ("lines", "edge"),
    [
        (["power flanking-stance imp1"], "adv1 flanking"),
        (["power intercept imp1"], "adv1 charging"),
        (["power defensive-stance", "attack imp1"], "dis1 defensive-stance"),
    ],
)
def test_a_power_bends_its_attack(lines, edge):
    assert edge in asked(fight(*lines))


def test_position_moves_bolster_defenses_target():
    fight("power bolster-defense 6 position=controlled vs=grit").check("Hero", grit=20)


def test_a_listed_power_that_the_book_lacks_takes_an_act():
    table = fight("set Hero powers=savage-strike,aim", "power savage imp1").check("Hero", acts=1)
    assert "Hero uses savage-strike on Imp 1." in table.log
    assert "no rule here" in table.warnings
    assert "not among Pal's" in table.refused("power savage-strike by=Pal")
    assert "act aim" in table.refused("power aim")
    assert "fireball" in table.refused("power firebal1 imp1")


def test_homebrew_takes_any_number_of_targets_unless_it_says():
    zap = {"roll": "sway/will", "vs": ["ward"], "stress": 3}
    homebrew = {"power": {"zap": zap, "zing": zap | {"targets": 1, "spell": True}}}
    hero = "add Hero pc hp=9 sway=2 spellcraft=yes"
    table = Fight("beacon-road", hero, "add Imp x2 hp=9", homebrew=homebrew)
    assert not table.do("power zap foes roll=5,5 by=Hero").check("Hero", stress=3).warnings
    assert table.do("power zing foes roll=5,5 by=Hero").check("Hero", stress=4).warnings


def test_a_long_duration_is_said_in_words():
    assert "charmed 3, for a day" in fight("power carouse imp1 14").log
    assert "for a week" in fight("power mental-imposition imp1 14").log


def test_a_dodge_says_how_far():
    assert "up to 15 feet" in fight("set Hero stride=30", "power dodge").log
