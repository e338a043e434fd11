"""Foundry VTT actors: armor, bonuses, notes and the old-school systems."""

import json

import pytest
import yaml

from beacon_engine.model.text import on_its_lines

from .samples import new_actor, old_actor, pack, read, refusal, weapon


def only(actor):
    result = read(pack(actor))
    (creature,) = result.creatures
    return creature, " ".join(result.notes)


def item(kind, name, **system):
    return {"name": name, "type": kind, "system": system}


def old_school(**more):
    own = {"saves": {"death": {"value": 12}}, "details": {"morale": 0}, "movement": {"base": 120}}
    return old_actor("system", **own | more)


MAIL = item("armor", "Mail", ac=15, mod=1, type="medium", equipped=True)
SHIELD = item("armor", "Shield", ac=14, type="shield", equipped=True)
PACKED = item("armor", "Plate", ac=18, type="heavy", equipped=False)


@pytest.mark.parametrize(
    ("armor", "ac"), [([PACKED], 13), ([MAIL, PACKED], 16), ([SHIELD], 14), ([MAIL, SHIELD], 17)]
)
def test_equipped_armor_gives_the_ac(armor, ac):
    creature, said = only(new_actor() | {"items": armor})
    assert (creature["ac"], f"ac is {ac}" in said) == (ac, ac != 13)
    assert armor[0]["name"] in creature["notes"]


def test_an_older_actors_ac_already_counts_its_armor_unless_it_was_never_set():
    mail = item("armor", "Mail", aac={"value": 15, "mod": 0}, ac=4, equipped=True)
    assert only(old_actor(items=[mail]))[0]["ac"] == 13
    assert only(old_actor(items=[mail], aac={"value": 10}))[0]["ac"] == 15


def test_effects_in_force_add_their_bonuses():
    def effect(name, key, **more):
        return {"name": name, "changes": [{"key": key, "mode": 2, "value": "2"}], **more}

    effects = [
        effect("Ward", "system.combat.ac.mod"),
        effect("Lapsed", "system.combat.ac.mod", disabled=True),
        effect("Fury", "system.combat.allAttack"),
        effect("Luck", "system.saves.luck.mod"),
    ]
    creature, said = only(new_actor() | {"effects": effects})
    assert (creature["ac"], creature["atk"]) == (15, 7)
    assert "the effects of Luck are not applied" in said


def test_abilities_and_biography_become_notes():
    story = (
        "<h2>Eels</h2><p>Fear&nbsp;@UUID[Actor.x1]{otters} &amp; salt.<br>[[/r 2d4]] a pool.</p>"
    )
    items = [
        weapon(),
        weapon(name="Stare", damage=""),
        item("ability", "Slick", description="<p>No grip <b>holds</b> it.</p>"),
    ]
    creature, _ = only(old_actor(items=items, details={"biography": story}))
    assert on_its_lines(creature["notes"]).splitlines() == [
        "Stare",
        "Slick: No grip holds it.",
        "Eels",
        "Fear otters & salt.",
        "2d4 a pool.",
    ]


@pytest.mark.parametrize(("hd", "hp"), [("1d8", 4), ("5d8", None), ("12", None), ("3d8+3", 16)])
def test_placeholder_hit_points_are_blank(hd, hp):
    creature, said = only(old_actor(hp={"hd": hd, "value": 4, "max": 4}))
    assert (creature.get("hp"), "placeholder" in said) == (hp, hp != 4)


@pytest.mark.parametrize(
    ("present", "hp", "remark"),
    [
        ("lots", None, "its present hp `lots` is left out; hp 4 is Foundry's placeholder"),
        (None, None, "hp 4 is Foundry's placeholder"),
        (22, 4, "hp is its maximum of 4, though it has 22 at present"),
        (0, 4, ""),
    ],
)
def test_a_placeholder_beside_other_present_hit_points(present, hp, remark):
    creature, said = only(old_actor(hp={"hd": "5d8", "value": present, "max": 4}))
    assert creature.get("hp") == hp
    assert remark in said if remark else "hp" not in said


@pytest.mark.parametrize(
    ("movement", "speed"),
    [
        ({"base": 120}, 40),
        ({"base": "100'", "encounter": 0}, 33),
        ({"base": 9, "encounter": 50}, 50),
    ],
)
def test_an_old_school_actor_moves_its_encounter_rate(movement, speed):
    creature, _ = only(old_school(movement=movement))
    assert (creature["speed"], creature.get("ml"), creature.get("save")) == (speed, None, None)


def test_descending_figures_stand_in_for_those_never_set():
    actor = old_school(aac={"value": 0}, ac={"value": 4}, thac0={"value": 16, "bba": 0})
    creature, said = only(actor)
    assert (creature["ac"], creature["atk"]) == (15, 3)
    assert "descending 4" in said
    assert "THAC0 16" in said


def test_a_basic_fantasy_actor():
    system = {
        "armorClass": {"value": 14},
        "attackBonus": {"value": 2},
        "hitDice": {"size": "d8", "number": 2, "mod": 1},
        "hitPoints": {"value": 7, "max": 12},
        "move": {"value": 40},
        "morale": {"value": 9},
        "saves": {"death": {"value": 12}},
    }
    tusk = item("weapon", "Tusk", damage={"value": "2d4"}, bonusAb={"value": 1})
    creature, _ = only({"name": "Hog", "type": "monster", "system": system, "items": [tusk]})
    expected = {"ac": 14, "hd": 2, "hp": 12, "atk": 3, "dmg": "2d4", "speed": 40, "ml": 9}
    assert creature.items() >= expected.items()


def test_weapons_of_one_name_are_kept_if_they_differ():
    claws = [weapon(name="Claw"), weapon(name="Claw"), weapon(name="Claw", damage="2d6")]
    creature, _ = only(old_actor(items=claws))
    assert [each["name"] for each in creature["attack"]] == ["Claw", "Claw 3"]


def test_a_bonus_that_is_no_number_is_left_out_with_a_note():
    creature, said = only(old_actor(items=[weapon(name="Fang", bonus="@str")]))
    assert (creature["atk"], "the bonus of Fang `@str` is left out" in said) == (5, True)


def test_actors_may_be_nested_or_kept_as_yaml():
    actor = new_actor() | {"items": [MAIL]}
    for text in (json.dumps({"label": "Fens", "items": [actor]}), yaml.safe_dump(actor)):
        assert read(text).creatures == [only(actor)[0]]


def test_an_actor_of_an_unrelated_system_says_so():
    actor = {"name": "Imp", "type": "npc", "system": {"attributes": {}}, "items": []}
    assert "not an actor of Worlds Without Number" in refusal(pack(actor))
