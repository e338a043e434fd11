"""The abilities that are used with `power NAME`, and where they are offered."""

import pytest
from attrs import evolve

from beacon_engine.games.beacon_road.rules.catalog import abilities
from beacon_engine.games.beacon_road.rules.used_abilities import USED_ABILITIES
from beacon_engine.language.completion import complete
from beacon_engine.language.parser import parse
from tests.support import Fight


def fight(ability, *lines):
    hero = "add Hero pc hp=40 defense=15 body=d8 will=d6 skirmish=1 utter=3 weapon=longsword"
    others = ("add Pal pc hp=30 defense=12", "add Imp hp=50 defense=12")
    return Fight("beacon-road", f"{hero} abilities={ability}", *others, "start", *lines)


def asked(table):
    return table.state["question"]["prompt"]


def scope_with(table, selected):
    scope = table.history.scope()
    return evolve(scope, implied=[w.id for w in scope.table.everyone if w.name == selected])


def resolved(table, line, selected):
    """A line's arguments, as typed in the app with this row selected."""
    scope = scope_with(table, selected)
    return scope.game.verbs["power"].resolve(scope, parse(line, scope)).args


def test_every_used_ability_is_in_the_catalog_as_used():
    assert {abilities()[name].kind for name in USED_ABILITIES} == {"used"}


def test_regeneration_spends_a_box_on_a_wound_or_a_recovery():
    table = fight("regeneration", "next Hero", "damage Hero 20", "give Hero burning 3")
    table.do("power regeneration recovery=5").check("Hero", hp=25, effects={"burning": 3})
    table.do("power regeneration take=burning")
    table.check("Hero", hp=25, effects={}, special=0, stress=0, acts=2, reacts=2)
    assert "no special box" in table.refused("power regeneration")


def test_an_ability_may_name_its_owner_in_place_of_by():
    table = fight("regeneration", "next", "damage Hero 20", "power regeneration Hero recovery=5")
    assert not table.check("Hero", hp=25).warnings


@pytest.mark.parametrize("name", ["arcane-fighter", "arcane-potency"])
def test_an_arcane_ability_adds_one_type_until_the_fight_ends(name):
    table = fight(f"{name}:radiant", "next Hero", f"power {name}")
    table.check("Hero", effects={f"{name}:radiant": 1}, acts=2, stress=0)
    table.do(f"power {name} type=thermal").check("Hero", effects={f"{name}:thermal": 1})
    table.do("give Imp vulnerable thermal", "attack Imp 15 9").check("Imp", hp=37)
    table.do("finish").check("Hero", effects={})
    assert "glacial" in fight(name, f"power {name} by=Hero").state["question"]["choices"]


@pytest.mark.parametrize("line", ["attack Imp", "power deep-cut Imp"])
def test_meditation_rolls_utter_once(line):
    table = fight("meditation", "next Hero", "power meditation").check("Hero", stress=1, acts=2)
    assert asked(table.do(line)).endswith("3/d8!")
    table.do("answer 5").check("Hero", effects={})


def test_foresight_assists_for_no_stress_twice_in_a_score():
    table = fight("foresight", "next Hero", "power foresight Pal")
    table.check("Hero", stress=0, acts=1).check("Pal", effects={"assisted": 1})
    again = ("clear Pal assisted", "power foresight Pal by=Hero")
    assert not table.do("next Pal", *again).check("Hero", reacts=1).warnings
    assert "twice" in table.do(*again).warnings
    assert not table.do("restore Hero", "finish", again[1]).warnings
    assert "teammate" in table.refused("power foresight by=Hero")


def test_reflexes_take_the_turn_now_and_stay_cautious():
    table = fight("reflexes", "give Hero burning", "next", "power reflexes by=Hero burning=3")
    assert (table.state["active"], table.warnings) == ("Hero", "")
    table.check("Hero", hp=37, acts=2, reacts=2, rash=False)
    assert [table.do("next").state["active"] for _ in range(3)] == ["Imp", "Pal", None]


def test_a_hit_before_reflexes_belongs_to_an_earlier_turn():
    table = fight("reflexes", "next", "attack Pal 15 5", "power reflexes by=Hero")
    assert "has not been hit this turn" in table.refused("protect Pal by=Hero")


def test_reflexes_are_offered_while_the_monsters_go():
    table = fight("reflexes", "next")
    now = table.history.table()
    assert "Reflexes: Hero" in now.view.prompt(now)
    assert now.view.prompt_verbs(now) == ("power",)
    assert complete("power ", scope_with(table, "Imp")).suggestions[0].text == "reflexes"
    assert resolved(table, "power ref", "Imp") == resolved(table, "power ref", "Hero")
    now = table.do("power reflexes", "next").history.table()
    assert (now.active.name, now.view.prompt(now)) == ("Imp", "")


def test_not_to_be_trifled_with_names_a_feat_and_gives_advantage():
    name = "not-to-be-trifled-with"
    table = fight(name, "next Hero", f"power {name} feat=gang").check("Hero", stress=1, acts=2)
    assert "small gang" in table.log
    assert f"adv1 {name}" in asked(table.do("attack Imp"))
    table.do("answer 5").check("Hero", effects={})


def test_an_ability_that_the_sheet_lacks_warns():
    table = fight("mule", "power meditation by=Hero").check("Hero", stress=1)
    assert "not among Hero's abilities" in table.warnings


def test_an_owners_abilities_head_the_list_and_need_the_fewest_letters():
    table = fight("meditation,mule", "set Hero powers=bash:upgraded,breath", "next Hero")
    offered = [each.text for each in complete("power ", table.history.scope()).suggestions]
    assert offered[:3] == ["bash", "breath", "meditation"]
    table.do("power me").check("Hero", effects={"meditation": 1})
    assert "uses mental-imposition" in table.do("next Pal", "power me Imp 5").log


@pytest.mark.parametrize(
    ("line", "selected"), [("sprint", "Imp"), ("meditation", "Pal"), ("goading-stance", "Hero")]
)
def test_the_row_under_the_cursor_is_no_target_of_a_power_that_needs_none(line, selected):
    assert "who" not in resolved(fight("meditation", "next Hero"), f"power {line}", selected)


@pytest.mark.parametrize(
    ("ability", "said"), [("savage", "for you to apply"), ("sharpshooter", "works by itself")]
)
def test_an_ability_that_is_not_used_says_what_it_does(ability, said):
    refusal = fight(ability, "next Hero").refused(f"power {ability}")
    assert said in refusal
    assert abilities()[ability].text in refusal
