"""Powers that spell out their damage or healing, and the flat rules of one character."""

import tomllib

import pytest

from beacon_engine import Refusal
from beacon_engine.games.beacon_road.book import RULEBOOK
from beacon_engine.model.views import text_of
from tests.support import Fight

HOMEBREW = tomllib.loads("""
[power]
zap = { damage = "3d6" }
jab = { damage = 7, types = "thermal" }
bolt = { damage = "2d8+3", roll = "utter/will" }
breath = { damage = "3d6", vs = "ward", types = "thermal" }
mend = { healing = "2d6" }
salve = { healing = 5 }
drain = { damage = 6, vs = "grit", healing = 3 }
brace-up = { cost = "react", target = "self", always = [{ effect = "stoneskin" }] }

[boon]
stoneskin = { reduction = 3, scaled = true }
fireproof = { reduction = 5, names = "damage-type" }
rage = { damage = 2, scaled = true }
tempered = { box_stops = 15 }

[ability]
plated = { text = "Riveted on.", box_stops = 10, iron = 2 }
tireless = { acts = 1, reacts = 1, damage = 1 }
""")


def fight(*lines):
    return Fight(
        "beacon-road",
        "option dice=auto",
        "add Hero pc hp=90 defense=12 will=d8 utter=2 armor=4 special=1",
        "add Imp hp=100 defense=12 armor=2",
        "add Ogre magnitude=3 hp=100",
        "start",
        "next Hero",
        *lines,
        homebrew=HOMEBREW,
    )


def looked_up(played, name):
    table = played.history.table()
    return next(entry.text for entry in table.view.entries(table) if entry.name == name)


@pytest.mark.parametrize("line", ["power zap Imp,Ogre 11", "power zap Imp,Ogre damage=11"])
def test_damage_alone_needs_no_roll_and_is_shared(line):
    played = fight(line).check("Imp", hp=89).check("Ogre", hp=89).check("Hero", acts=1)
    assert not played.warnings
    played.do("amend damage=4").check("Imp", hp=96)


def test_written_damage_is_rolled_pushed_and_answered():
    assert "4d6" in fight("power zap Imp push=damage").log
    fight("power zap Imp 12 box=armor").check("Imp", hp=94, armor=1)
    fight("set Imp resistant=thermal", "power jab Imp").check("Imp", hp=97)


def test_a_roll_goes_against_iron_and_a_critical_adds_the_first_die():
    fight("power bolt Imp 11").check("Imp", hp=100)
    fight("power bolt Imp 12 9").check("Imp", hp=91)
    fight("power bolt Imp 32 9 crit_damage=10").check("Imp", hp=81)
    assert "Critical on Imp: 2d8" in fight("power bolt Imp 32 9").log


def test_a_monster_rolls_its_usual_attack_where_the_power_has_only_a_defense():
    played = fight("next Ogre", "power breath Hero")
    assert "2/d6!" in played.history.steps[-1].dice[next(iter(played.history.steps[-1].dice))][0]
    fight("next Ogre", "power breath Hero 15 10").check("Hero", hp=80)


def test_healing_goes_to_the_targets_or_the_user():
    played = fight("damage Hero,Imp 20", "power mend Imp 8", "power salve")
    played.check("Imp", hp=88).check("Hero", hp=75)
    assert "3d6" in fight("power mend push=damage").log


def test_a_power_that_harms_heals_its_user_on_a_hit():
    played = fight("damage Hero 20", "power drain Imp 5").check("Hero", hp=70)
    played.do("power drain Imp 14").check("Hero", hp=73).check("Imp", hp=94)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("zap", "Act. Deals 3d6 kinetic, with no roll to hit."),
        ("bolt", "Act. Roll utter/will vs IRON; 2d8+3 kinetic."),
        ("drain", "Act. Roll the usual attack vs GRIT; 6 kinetic. Heals its user 3."),
        ("plated", "Riveted on. Automatic: IRON +2, a box stops 10."),
    ],
)
def test_the_look_up_words_it(name, text):
    assert looked_up(fight(), name) == text


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('power.zap = { damage = "lots" }', "lots"),
        ("power.zap = { damage = -3 }", "below 0"),
        ("power.zap = { healing = true }", "text"),
        ('power.zap = { damage = 3, dice = "one", roll = "utter/will" }', "not both"),
        ("ability.hide = { reduction = -1 }", "below 0"),
        ("boon.hide = { box_stops = -1 }", "below 0"),
    ],
)
def test_a_fault_is_refused(entry, cause):
    with pytest.raises(Refusal, match=cause):
        RULEBOOK.checked(tomllib.loads(entry))


@pytest.mark.parametrize("rule", ["box_stops=10", "abilities=plated"])
def test_each_box_stops_ten(rule):
    played = fight(f"set Hero {rule}", "damage Hero 26 kinetic box=armor,armor")
    played.check("Hero", hp=84, armor=2)
    assert "26 kinetic, less 10 armor box and less 10 armor box is 6: 90 → 84" in played.log
    played.do("damage Hero 4 box=armor,armor").check("Hero", hp=84, armor=1)
    assert "would not help" in played.warnings


def test_the_best_rule_for_a_box_stands_and_piercing_wastes_the_first():
    played = fight("set Imp box_stops=10", "give Imp tempered")
    played.do("attack Imp 15 20 piercing box=armor,armor").check("Imp", hp=95, armor=0)


def test_reductions_add_up_after_resistance_and_come_off_a_hit_once():
    played = fight("set Imp reduction=1 resistant=thermal", "give Imp stoneskin 2")
    played.do("damage Imp 20 thermal kinetic").check("Imp", hp=92)
    assert "less 1 innate and less 6 stoneskin is 8" in played.log
    played.do("damage Imp 5 box=armor").check("Imp", hp=92, armor=2)


def test_a_reduction_that_names_a_type_is_for_that_part():
    played = fight("give Imp fireproof thermal", "damage Imp 6 thermal kinetic")
    played.check("Imp", hp=97).do("damage Imp 6 kinetic").check("Imp", hp=91)


def test_a_reduction_lessens_burning_but_not_bleeding():
    played = fight("set Imp reduction=2", "give Imp burning", "give Imp bleeding")
    played.do("turn Imp burning=3 bleeding=3").check("Imp", hp=96)


def test_a_react_that_gives_a_reduction_reworks_the_hit():
    played = fight("set Hero powers=brace-up", "next Ogre", "attack Hero 15 10")
    played.do("power brace-up by=Hero").check("Hero", hp=83)


def test_a_bonus_is_added_to_attacks_and_powers():
    played = fight("set Hero damage_bonus=1", "give Hero rage 2", "attack Imp 15 6")
    assert "Damage 6, plus 1 innate and plus 4 rage is 11." in played.log
    played.check("Imp", hp=89).do("power jab Imp").check("Imp", hp=77)


def test_an_ability_is_always_in_force_and_shown():
    played = fight("set Ogre abilities=tire,plated extra_acts=1")
    assert not played.warnings
    played.check("Ogre", acts=4, reacts=3, iron=17, ward=15)
    table = played.history.table()
    panes = table.view.panes(table, list(table.everyone)[-1])
    shown = [text_of(line) for pane in panes for line in pane.lines]
    assert {"IRON 17 = 15 + 2 plated", "plated: IRON +2, a box stops 10", "Act +1"} <= set(shown)
    played.do("give Ogre stunned").check("Ogre", acts=0, reacts=0)
