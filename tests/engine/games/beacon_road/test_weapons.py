"""The usual attack, carried weapons, size, and what enchants a weapon."""

import pytest

from beacon_engine.games.beacon_road.book import RULEBOOK
from beacon_engine.language.completion import complete
from tests.support import Fight


def fight(fields, *lines):
    hero = f"add Hero pc hp=40 defense=15 body=d8 mind=d12 will=d6 {fields}"
    return Fight("beacon-road", hero, "add Ogre hp=90 defense=12", "start", "next Hero", *lines)


def dice(table, line="attack Ogre"):
    """The pool and the damage dice that a hit asks for. The attack is not made."""
    pool = table.do(line).state["question"]["prompt"].rpartition("roll ")[2]
    damage = table.do("answer 15").state["question"]["prompt"].rpartition("roll ")[2]
    table.do("cancel")
    return pool, damage


@pytest.mark.parametrize(
    ("fields", "modifiers", "pool", "damage"),
    [
        ("skirmish=1 finesse=3 weapon=longsword", "", "3/d8!", "2d8+d8"),
        ("skirmish=1 finesse=3", "", "3/d8!", "2d6+d8"),
        ("skirmish=1 finesse=3 weapon=greataxe", "", "1/d8!", "1d10+d8"),
        ("finesse=3 hunt=2 weapon=longbow", "", "2/d8!", "1d8+d8"),
        ("finesse=3 hunt=2 weapon=dagger", "ranged", "2/d8!", "1d6+d8"),
        ("study=1 finesse=3 action=study attribute=mind", "", "1/d12!", "1d6+d12"),
        ("study=1 finesse=3 action=study attribute=mind", "action=fin", "3/d12!", "2d6+d12"),
        ("study=1 action=study attribute=mind", "attribute=will", "1/d6!", "1d6+d6"),
        ("wreck=1 action=wreck", "with=longbow", "1/d8!", "1d8+d8"),
        ("wreck=1 hunt=2 action=wreck ranged_action=hunt", "with=longbow", "2/d8!", "1d8+d8"),
        ("hunt=2 ranged_attribute=mind", "with=longbow", "2/d12!", "1d8+d12"),
        ("skirmish=2 ranged_attribute=mind", "", "2/d8!", "1d6+d8"),
    ],
)
def test_the_usual_attack(fields, modifiers, pool, damage):
    assert dice(fight(fields), f"attack Ogre {modifiers}") == (pool, damage)


@pytest.mark.parametrize(
    ("modifiers", "weapon"),
    [
        ("", "flail"),
        ("with=long", "longbow"),
        ("with=d", "dagger"),
        ("dag", "dagger"),
        ("mace", "mace"),
        ("ranged", "longbow"),
        ("fla", "flail"),
    ],
)
def test_a_few_letters_pick_a_carried_weapon(modifiers, weapon):
    table = fight("weapon=flail weapons=longbow,dagger", f"attack Ogre 5 {modifiers}")
    assert f"with {weapon}:" in table.log
    assert ("flanking" in table.log) == (modifiers == "fla")
    assert not table.warnings


def test_a_second_weapon_wins_its_letters_from_a_modifier():
    table = fight("weapon=longbow weapons=spear", "attack Ogre 5 spe")
    assert "with spear:" in table.log
    assert not table.warnings


def test_completion_offers_the_carried_weapons_first():
    scope = fight("weapon=staff weapons=sling hunt=2").history.scope()
    first, second, *_ = complete("attack Ogre with=", scope).suggestions
    assert (first.text, second.text) == ("staff", "sling")
    assert "2/d8! vs IRON, 1d8+d8" in second
    assert "sling" in [each.text for each in complete("attack Ogre sl", scope).suggestions]


@pytest.mark.parametrize(
    ("fields", "modifiers", "die"),
    [
        ("weapon=longsword size=large", "", "d10"),
        ("weapon=longsword size=colossal", "", "d10"),
        ("weapon=warhammer size=large", "two-handed", "d12"),
        ("weapon=dagger size=small", "", "d4"),
        ("weapon=dagger size=tiny", "", "d4"),
        ("size=large", "", "d8"),
        ("weapon=greataxe size=large", "with=unarmed", "d8"),
        ("weapon=longspear:d10", "", "d10"),
        ("weapon=mace weapons=sling:d8 size=small", "with=sling", "d8"),
    ],
)
def test_size_steps_the_effect_die_unless_the_weapon_has_its_own(fields, modifiers, die):
    assert dice(fight(fields), f"attack Ogre {modifiers}")[1] == f"1{die}+d8"


def test_size_counts_for_a_weapon_power_and_not_for_a_named_attack():
    table = fight('weapon=longsword size=large attack="Claw, d20!, iron, 2d6"')
    assert dice(table)[1] == "2d6"
    assert dice(table, "power deep-cut Ogre")[1] == "1d10+d8"


def test_a_weapons_own_die_must_be_an_effect_die():
    assert "d12" in fight("").refused("set Hero weapon=spear:d7")


def test_the_weapons_are_the_books():
    # The die, the die in two hands, reach, range and hands, from C4162-4246.
    printed = {
        ("d6", "", 5, 20, 1): "dagger hammer handaxe shortspear",
        ("d6", "", 5, 0, 1): "mace shortsword",
        ("d8", "", 5, 0, 1): "battleaxe flail longsword",
        ("d10", "", 5, 0, 2): "greataxe greatsword",
        ("d6", "", 5, 0, 2): "staff",
        ("d6", "d8", 5, 0, 1): "mattock spear",
        ("d8", "d10", 5, 0, 1): "warhammer",
        ("d8", "", 10, 0, 2): "longspear",
        ("d6", "", 0, 50, 2): "shortbow",
        ("d8", "", 0, 100, 2): "longbow",
        ("d10", "", 0, 150, 2): "greatbow heavy-crossbow",
        ("d8", "", 0, 50, 2): "light-crossbow",
        ("d8", "", 0, 100, 1): "sling",
        ("d8", "", 0, 50, 1): "spear-thrower",
    }
    weapons = RULEBOOK.of({}).weapon
    assert {
        name: (w.die, w.two_handed, w.reach, w.range, w.hands) for name, w in weapons.items()
    } == {name: row for row, names in printed.items() for name in names.split()}


ARMED = 'weapon=staff weapons=dagger utter=2 attack="Claw, d20!, iron, 1d4"'


@pytest.mark.parametrize(
    ("enchant", "expected"),
    [
        ("give Hero wolfbite", ["2d6+d8", "1d6+d8", "1d4", "2d6+d8", "2d6"]),
        ("power wolfbite", ["2d6+d8", "1d6+d8", "1d4", "2d6+d8", "2d6"]),
        ("power wolfbite with=dagger", ["1d6+d8", "2d6+d8", "1d4", "1d6+d8", "2d6"]),
        ("power wolfbite with=Claw", ["1d6+d8", "1d6+d8", "2d4", "1d6+d8", "2d6"]),
    ],
)
def test_wolfbite_is_on_one_weapon(enchant, expected):
    lines = [f"attack Ogre with={each}" for each in ("staff", "dagger", "Claw")]
    lines += ["power deep-cut Ogre", "power ice-dart Ogre"]
    table = fight(ARMED, enchant)
    assert [dice(table, line)[1] for line in lines] == expected


def test_wolfbites_types_stay_on_its_weapon_and_its_die_does_not_add_to_strengthened():
    table = fight(ARMED, "power wolfbite", "give Hero strengthened 2")
    assert dice(table, "attack Ogre staff")[1] == "3d6+d8"
    assert "3 kinetic and 3 glacial and 3 plasmic" in table.do("attack Ogre 15 9 staff").log
    assert "takes 9 kinetic:" in table.do("attack Ogre 15 9 dagger").log


@pytest.mark.parametrize("ability", ["arcane-fighter", "arcane-potency"])
def test_the_arcane_abilities_add_a_type_in_melee(ability):
    table = fight("weapon=dagger", f"give Hero {ability} thermal", "attack Ogre 15 9")
    assert "5 kinetic and 4 thermal" in table.log
    assert "adds thermal" in table.log
    assert "takes 9 kinetic:" in table.do("attack Ogre 15 9 ranged").log


def test_arcane_potency_makes_fists_a_light_weapon():
    assert dice(fight("wreck=1 action=wreck"))[0] == "1/d8!"
    assert dice(fight("wreck=1 action=wreck abilities=arcane-potency"))[0] == "1/d8! dis1"


@pytest.mark.parametrize("line", ["attack Ogre", "power deep-cut Ogre"])
def test_meditation_rolls_utter_for_one_attack(line):
    table = fight("skirmish=1 finesse=1 utter=3", "give Hero meditation")
    assert dice(table, line) == ("3/d8!", "2d6+d8")
    assert "Meditation" in table.do(f"{line} 5").log
    assert dice(table, line) == ("1/d8!", "1d6+d8")


def test_amending_the_weapon_chooses_the_action_anew():
    table = fight("skirmish=1 finesse=3 weapon=greataxe", "attack Ogre 15 9")
    table.do("amend with=dagger")
    assert [dice for dice, _ in table.history.steps[-1].dice.values()] == ["3/d8!", "2d6+d8"]
