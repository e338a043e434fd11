import pytest

from beacon_engine import Refusal
from beacon_engine.games import load_game
from beacon_engine.history.building import blank_scope, check_homebrew
from beacon_engine.language.fields import read_fields
from tests.support import Fight

GAME = load_game("wwn")


def read(field, written):
    return read_fields({field: written}, GAME.fields, blank_scope(GAME))[field]


@pytest.mark.parametrize(
    ("field", "written", "value"),
    [
        ("ac", "13a", 13),
        ("ac", "15 (mail)", 15),
        ("ac", 13.0, 13),
        ("atk", "+4", 4),
        ("atk", "−1", -1),
        ("attacks", "x2", 2),
        ("hd", "5d8", 5),
        ("hd", "2", 2),
        ("speed", "30'", 30),
        ("speed", "60’ fly", 60),
        ("speed", "40 ft", 40),
        ("save", "14+", 14),
        ("dmg", "1D10 + 2", "1d10+2"),
        ("dmg", "wpn + 1", "Wpn+1"),
        ("shock", "3/AC 15", "3/15"),
        ("shock", "4/–", "4/-"),
        ("shock", "None", "none"),
        ("shock", "Wpn+4/-", "Wpn+4/-"),
        ("weapon", "Sword, Long", "long-sword"),
        ("weapon", "longsword", "long-sword"),
        ("weapon", "Unarmed Attack", "unarmed"),
        ("armor", "plate", "plate-armor"),
        ("shield", "Large Shield", "large"),
    ],
)
def test_values_are_read_as_stat_blocks_print_them(field, written, value):
    assert read(field, written) == value


@pytest.mark.parametrize(
    ("field", "written", "fix"),
    [
        ("shock", "2", "2/13"),
        ("dmg", "lots", "1d8+1"),
        ("dmg", "d20 adv1", "Bad dice"),
        ("atk", "+7 x2", "attacks="),
        ("hd", "many", "5d8"),
        ("hd", "1001", "1,000"),
        ("weapon", "longswrd", "long-sword"),
        ("shield", "tower", "small"),
    ],
)
def test_a_bad_value_names_its_fix(field, written, fix):
    with pytest.raises(Refusal) as refusal:
        read(field, written)
    assert fix in str(refusal.value)


def test_hit_points_are_rolled_for_each_newcomer_and_never_asked():
    fight = Fight("wwn", "option dice=table", "add Ogre x12 hd=3")
    rolled = [who["stats"]["max_hp"] for who in fight.state["combatants"]]
    assert fight.state["question"] is None
    assert 3 <= min(rolled) < max(rolled) <= 24
    fight.do("add Troll hd=4 hit-dice=20").check("Troll", hp=20, max_hp=20)
    assert "hd=1" in fight.refused("add Ghost ac=12")


@pytest.mark.parametrize(
    ("fields", "atk", "dmg", "shock"),
    [
        ("pc str=14 weapon=long-sword", 1, "1d8+1", "3/13"),
        ("pc str=14 dex=18 weapon=long-sword atk=4", 4, "1d8+2", "4/13"),
        ("pc str=18 weapon=long-sword dmg=1d8 shock=2/13 atk=1", 1, "1d8", "2/13"),
        ("pc str=3 weapon=mace", -2, "1d6-2", "none"),
        ("pc skill=1 dex=14", 2, "1d2+2", "none"),
        ("hd=3 weapon=war-axe dmg=Wpn+4 shock=Wpn+4/-", 3, "1d10+4", "7/-"),
        ("weapon=club dmg=Wpn+1 shock=Wpn+1", 0, "1d4+1", "none"),
        ("dmg=Wpn+1 shock=Wpn+1", 0, "1d6+1", "3/13"),
        ("dmg=2d6", 0, "2d6", "none"),
    ],
)
def test_only_a_weapon_gets_attribute_modifiers(fields, atk, dmg, shock):
    Fight("wwn", f"add Kell hp=5 {fields}").check("Kell", atk=atk, dmg=dmg, shock=shock)


@pytest.mark.parametrize(
    ("fields", "ac"),
    [
        ("dex=14", 11),
        ("shield=small", 13),
        ("armor=linothorax shield=large", 14),
        ("armor=linothorax shield=small dex=7", 13),
        ("armor=plate shield=yes", 18),
        ("ac=15 shield=yes dex=18", 15),
    ],
)
def test_armor_class_comes_from_armor_unless_it_is_given(fields, ac):
    Fight("wwn", f"add Kell pc hp=5 {fields}").check("Kell", ac=ac)


def test_the_library_holds_the_books_creatures():
    assert len(GAME.rules.creatures()) == 35
    fight = Fight("wwn", "add Legendary God-Titan", 'add "Automaton, Warbot"', "add Petty Mage")
    fight.check("Legendary God-Titan", save=2, attacks=3, shock="10/-")
    fight.check("Automaton, Warbot", ac=20, dmg="1d12+5").check("Petty Mage", effort=3)
    fight.do("add Barbarian Fighter weapon=war-axe armor=buff-coat")
    fight.check("Barbarian Fighter", dmg="1d10+1", shock="4/15", ac=12)


def test_set_overrules_present_values(fight):
    fight.do("set Isa hp=2 effort=1 strain=4 main=0")
    fight.check("Isa", hp=2, max_hp=6, effort=1, max_effort=2, strain=4, main=0)
    fight.do("set Isa max_hp=1").check("Isa", hp=1)
    fight.do("set Isa hp=0").check("Isa", state="dying")
    fight.do("set Isa hp=1").check("Isa", state="up", effects={})


HOMEBREW = {
    "wound": {"venom": {"text": "Burns.", "scaled": True, "tick": ["d4", "d6"]}},
    "condition": {"hexed": {"text": "Unlucky.", "hit": -2, "saves": -1}},
    "boon": {"warded": {"text": "Hard.", "ac": 1, "scaled": True, "stops_shock": True}},
    "weapon": {"glaive": {"dmg": "2d4", "shock": "2/16", "traits": ["2H"]}},
}


def test_homebrew_works_like_the_book():
    check_homebrew(GAME, HOMEBREW)
    fight = Fight("wwn", "add Kell pc hp=9 str=14 weapon=glaive", "add Rat hp=9", homebrew=HOMEBREW)
    fight.check("Kell", dmg="2d4+1", shock="3/16")
    fight.do("give Rat warded 2", "give Rat venom 2", "give Kell hexed", "start initiative=8,1")
    fight.do("attack Rat 13").check("Rat", ac=12, hp=9)
    assert fight.state["total"] == 11
    fight.do("next venom=6").check("Rat", hp=3)
    assert not fight.warnings


@pytest.mark.parametrize(
    "homebrew",
    [
        {"weapon": {"lash": {"dmg": "sharp"}}},
        {"weapon": {"lash": {"dmg": "d4", "shock": "Wpn"}}},
        {"weapon": {"lash": {"dmg": "d4", "traits": ["XX"]}}},
        {"wound": {"rot": {"tick": ["d"]}}},
        {"wound": {"rot": {"level": 0}}},
    ],
)
def test_homebrew_with_no_meaning_is_refused(homebrew):
    with pytest.raises(Refusal, match=r"lash|rot"):
        check_homebrew(GAME, homebrew)
