"""Homebrew that is faulty, missing, or named like a built-in."""

import re
import tomllib

import pytest
from attrs import evolve

from beacon_engine import Refusal
from beacon_engine.games.beacon_road.book import RULEBOOK
from beacon_engine.history.history import History
from beacon_engine.history.stored_state import store_state
from beacon_engine.rules.rulebook import read_data
from tests.support import Fight

PRINTED = RULEBOOK.printed
ATTACK = {"roll": "sway/will", "vs": ["ward"]}


def fight(homebrew, *lines):
    return Fight(
        "beacon-road",
        "option dice=auto",
        "add Hero pc hp=90 defense=12 will=d8 sway=2 max_stress=99",
        "add Imp hp=900 defense=12",
        "start",
        "next Hero",
        *lines,
        homebrew=homebrew,
    )


@pytest.mark.parametrize(
    ("entry", "rule", "cause"),
    [
        ("condition.numb", "core = { acts_as = { slowd = 1 } }", "slowd"),
        ("condition.numb", "acts_as = { slowd = 1 }", "slowd"),
        ("boon.numb", 'acts_as = { "" = 1 }', "effect"),
        ("stance.numb", 'core = { acts_as = { "exposed:irn" = 1 } }', "irn"),
        ("wound.numb", "acts_as = { burning = -9 }", "below 0"),
        ("wound.numb", 'core = { tick = ["lots"] }', "lots"),
        ("power.zap", 'always = [{ effect = "slowd" }]', "slowd"),
        ("power.zap", 'always = [{ effect = "" }]', "effect"),
        ("power.zap", 'always = [{ effect = "exposed", detail = "irn" }]', "irn"),
        ("power.zap", 'always = [{ effect = "burning", level = -9 }]', "below 0"),
        ("power.zap", 'always = [{ effect = "burning", vs = "irn" }]', "irn"),
        ("power.zap", 'roll = "sway/will"\nvs = [""]', "defense"),
        ("power.zap", "stance = true", "stance"),
        ("weapon.maul", 'die = "2d6"', "2d6"),
    ],
)
def test_a_fault_is_refused_by_name_and_worked_around_in_a_stored_fight(entry, rule, cause):
    homebrew = tomllib.loads(f"[{entry}]\n{rule}")
    with pytest.raises(Refusal, match=rf"^{re.escape(f'[{entry}]')}: .*{cause}"):
        RULEBOOK.checked(homebrew)
    assert len(RULEBOOK.left_out(homebrew)) == 1


def test_a_stored_fight_with_a_faulty_core_rule_plays_on():
    numb = {"condition": {"numb": {"defense": -1, "core": {"acts_as": {"slowd": 1}}}}}
    played = fight(numb, "option edition=core", "give Imp numb", "damage Imp 5")
    played.check("Imp", hp=895, iron=11, effects={"numb": 1})


def test_acts_as_may_narrow_any_effect():
    warded = {"boon": {"warded": {"acts_as": {"sheltered:thermal": 1}}}}
    played = fight(warded, "give Imp warded", "damage Imp 10 thermal", "damage Imp 10 kinetic")
    played.check("Imp", hp=885)


def test_a_combatant_may_name_what_the_book_lacks():
    homebrew = {"wound": {"rot": {}}, "weapon": {"maul": {"die": "d12"}}, "power": {"zap": {}}}
    played = fight(
        homebrew,
        "set Hero weapon=maul powers=zap",
        'set Imp attack="Bite, d20, iron, 3, kinetic, rot"',
        "give Imp rot",
    )
    game, bare = played.history.game, evolve(played.history.encounter, homebrew={})
    played.history = History(game, store_state(game, bare))
    assert "zap has no rule here" in played.do("power zap Imp").warnings
    played.do("attack Imp 15 4", "attack Hero 15 by=Imp").check("Hero", hp=87, effects={})
    assert "no rule for rot" in played.warnings
    played.do("power inhale Imp take=rot").check("Hero", effects={"rot": 1})
    played.do("next", "next").check("Imp", hp=896, effects={})


@pytest.mark.parametrize("name", PRINTED.power)
def test_a_power_under_any_printed_name_can_be_used(name):
    for entry in ({"text": "Mine."}, {"roll": "sway/will"}, ATTACK, {"stance": True}):
        played = fight({"power": {name: entry}, "stance": {name: {}}})
        lines = ["Imp roll=3", "Imp roll=15 upgraded", "Imp vs=iron"]
        if "stance" in entry:  # the one kind that needs no target
            lines.append("")
        for rest in lines:
            played.do("give Imp burning", f"power {name} {rest}")
            assert f"Hero uses {name}." in played.log


@pytest.mark.parametrize(
    ("table", "name"),
    [(t, name) for t in ("wound", "condition", "boon", "stance") for name in getattr(PRINTED, t)],
)
def test_an_effect_under_any_printed_name_can_be_given(table, name):
    played = fight({table: {name: {"text": "Mine."}}}, f"give Hero,Imp {name}")
    played.do("attack Imp 30 5 crit_damage=1", "next", "next", "next").check("Imp", hp=894)


@pytest.mark.parametrize("name", PRINTED.weapon)
def test_a_weapon_under_any_printed_name_can_be_swung(name):
    played = fight({"weapon": {name: {"die": "d4"}}}, f"set Hero weapon={name}")
    played.do(f"power off-hand-strike Imp roll=15,15 damage=3,2 off-hand={name}")
    played.check("Imp", hp=895)


def test_carouse_with_only_text_is_only_an_act():
    played = fight({"power": {"carouse": {"text": "Drink."}}}, "power carouse Imp")
    played.check("Hero", acts=1, stress=0, effects={}).check("Imp", effects={})


def test_a_copy_of_carouse_keeps_its_code():
    copy = read_data(RULEBOOK.package, "powers.toml")["power"]["carouse"] | {"stress": 5}
    played = fight({"power": {"carouse": copy}}, "power carouse Imp 3 coin=1")
    played.check("Hero", stress=3, effects={"sickened": 3})
