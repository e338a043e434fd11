"""Creatures by Magnitude, and those that ship with the game."""

import pytest

from beacon_engine.forecast.fights import play_fights
from beacon_engine.games import load_game
from beacon_engine.games.beacon_road.book import RULEBOOK
from beacon_engine.games.beacon_road.rules.catalog import abilities
from beacon_engine.games.beacon_road.rules.presets import BUILDS, dice_from_dots
from beacon_engine.history.building import fields_of
from beacon_engine.model.views import text_of
from tests.support import Fight

SHIPPED = list(load_game("beacon-road").rules.creatures())
MONSTERS = [each["name"] for each in SHIPPED if not each.get("pc")]
READY = [each["name"] for each in SHIPPED if each.get("pc")]
POWERS = RULEBOOK.printed.power


def first(fight):
    return next(iter(fight.history.table().everyone))


def added(words):
    return Fight("beacon-road", f"add {words}")


@pytest.mark.parametrize(
    ("magnitude", "hp", "tier", "defense", "roll", "damage"),
    [
        (0, 1, 0, 8, "d20!", "0"),
        (1, 9, 0, 12, "1/d4!", "1d4"),
        (2, 21, 0, 14, "2/d6!", "2d6"),
        (3, 42, 1, 15, "2/d6!", "3d8"),
        (4, 66, 2, 18, "3/d8!", "4d10"),
        (5, 96, 3, 21, "4/d10!", "5d12"),
        (6, 189, 4, 24, "5/d12!", "6d20"),
    ],
)
def test_a_magnitude_makes_a_whole_creature(magnitude, hp, tier, defense, roll, damage):
    fight = added(f"Brute magnitude={magnitude}")
    fight.check("Brute", hp=hp, max_hp=hp, tier=tier, iron=defense, ward=defense, grit=defense)
    sheet = first(fight).stats.sheet
    (attack,) = sheet.attack
    assert (attack.roll, attack.damage, attack.vs, attack.type) == (
        roll,
        damage,
        "iron",
        ("kinetic",),
    )
    assert sheet.pool("survey", "mind") == roll


def test_other_fields_override_a_magnitude():
    fight = added('Brute magnitude=4 hp=30 tier=0 ward=9 will=d4 attack="Bite, d20, grit, 3"')
    fight.check("Brute", max_hp=30, iron=16, ward=9, grit=12)
    assert [attack.name for attack in first(fight).stats.sheet.attack] == ["Bite"]
    added("Brute magnitude=4 defense=11 max_hp=70").check("Brute", iron=11, grit=11, hp=70)


def test_a_magnitude_overrides_the_library_and_rescales_a_combatant():
    added("Cave Bear magnitude=1").check("Cave Bear", hp=9, iron=12, tier=0, size="large")
    fight = added('Brute hp=5 iron=30 attack="Bite, d20, iron, 3"')
    fight.do("set Brute magnitude=2", "set Brute magnitude=3").check("Brute", hp=42, iron=15)
    attacks = first(fight).stats.sheet.attack
    assert [(each.name, each.damage) for each in attacks] == [("Strike", "3d8"), ("Bite", "3")]


@pytest.mark.parametrize("name", MONSTERS)
def test_a_monster_has_a_power_a_reaction_and_tactics(name):
    fight = added(f'"{name}"')
    table, who = fight.history.table(), first(fight)
    costs = [POWERS[power].cost for power in who.stats.sheet.power_names]
    assert costs[0] in ("act", "both")
    assert costs[-1] in ("react", "either")
    lines = [text_of(line) for line in table.view.panes(table, who)[0].lines]
    assert f"Tactics {who.stats.sheet.tactics}" in lines


def action_of(sheet, name):
    return sheet.power(name).partition("/")[0] or POWERS[name].roll.partition("/")[0]


@pytest.mark.parametrize("name", MONSTERS + READY)
def test_a_shipped_creature_meets_its_powers_needs_and_has_the_dots_to_roll_them(name):
    fight = added(f'"{name}"')
    assert fight.warnings == ""
    sheet = first(fight).stats.sheet
    has = {"body": sheet.body, "mind": sheet.mind, "will": sheet.will, "shield": sheet.max_shield}
    for power in sheet.power_names:
        for need, least in POWERS[power].needs.items():
            assert (has | sheet.ratings).get(need, 0) >= least, (power, need)
        if action := action_of(sheet, power):
            assert sheet.rating(action), power


@pytest.mark.parametrize("name", READY)
def test_a_ready_pc_is_a_lawful_starting_character(name):
    fight = added(f'"{name}"')
    sheet, fields = first(fight).stats.sheet, fields_of(fight.history.game, first(fight))
    assert (sum(sheet.ratings.values()), max(sheet.ratings.values())) == (7, 2)
    assert all(sheet.rating(a) >= dots for a, dots in BUILDS[sheet.archetype].dots.items())
    dice = dice_from_dots(sheet.ratings)
    assert {attribute: fields.get(attribute, "none") for attribute in dice} == dice
    (ability,) = sheet.abilities
    assert abilities()[ability].source == sheet.archetype
    assert len(sheet.powers) <= 7
    for power in sheet.power_names:
        action = action_of(sheet, power)
        rating = sheet.rating(action) if action else 2
        discount = sheet.rating(action or "utter") if ability == "spellcraft" else 0
        assert POWERS[power].stress - discount <= rating, power


def test_the_ready_pcs_share_no_archetype_weapon_or_power():
    sheets = [first(added(f'"{name}"')).stats.sheet for name in READY]
    own = [word for each in sheets for word in (each.archetype, each.weapon, *each.power_names)]
    assert (len(sheets), len(own)) == (4, len(set(own)))


@pytest.mark.parametrize(
    ("foes", "plain", "sensible"),
    [
        ("Gutter Hound x2", "easy", "easy"),
        ("Marsh Wolf x3", "fair", "easy"),
        ("Iron Fiend", "hard", "fair"),
        ("Star Fiend", "deadly", "deadly"),
    ],
)
def test_the_forecast_rises_with_the_foes_tier(foes, plain, sensible):
    history = Fight("beacon-road", *(f"add {name}" for name in (*READY, foes))).history
    for style, rating in (("plain", plain), ("sensible", sensible)):
        assert play_fights(history.game, history.encounter, 1, range(60), style).rating == rating
