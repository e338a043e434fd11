"""A prepared fight holds the party as the campaign has it now."""

import json

import pytest

from beacon_saves import EncounterFile
from tests.campaign_support import do, fight, hp, path_of, refused, statuses, who
from tests.support import beacon, shown

pytestmark = pytest.mark.usefixtures("camp")


def test_it_shows_todays_party_and_house_rules_without_being_written():
    before = path_of("one").read_bytes()
    do("camp", "damage Brann 5", "set Vex name=Vexa tier=2", "add Mira pc hp=20")
    do("camp", "option dice=table")
    assert hp("one") == {"Brann": 35, "Vexa": 30, "Mira": 20}
    assert who("one", "Vexa")["stats"]["tier"] == 2
    assert EncounterFile(path_of("one")).history.encounter.options["dice"] == "table"
    assert path_of("one").read_bytes() == before


def test_a_house_rule_that_the_campaign_takes_back_goes():
    do("camp", "option edition=summary")
    do("one", "note kept")
    do("camp", "undo")
    assert "edition" not in EncounterFile(path_of("one")).history.encounter.options


def test_the_forecast_uses_todays_party():
    def wins():
        return json.loads(beacon("forecast", "one", "--fights", 20, "--json").stdout)["party_wins"]

    do("one", "set Imp weapon=mace")
    strong = wins()
    do("camp", "set party hp=1", "give party burning 5")
    assert wins() < strong


def test_from_start_it_has_its_own_copy():
    do("camp", "damage Brann 5")
    do("one", "start")
    do("camp", "damage Brann 5")
    assert hp("one")["Brann"] == 35
    path_of("camp").unlink()
    assert "cannot be found" not in do("one", "next")


def test_start_takes_what_changed_while_the_fight_was_open():
    with EncounterFile(path_of("one"), write=True) as one:
        do("camp", "damage Brann 5")
        one.do("start")
    assert hp("one")["Brann"] == 35


def test_remove_sits_someone_out_of_that_fight_alone():
    do("one", "remove Vex")
    do("camp", "damage Vex 3")
    assert (hp("one"), hp("two")["Vex"]) == ({"Brann": 40}, 27)
    do("one", "note later", "undo 2")
    assert hp("one")["Vex"] == 27
    do("one", "remove Vex", "start", "damage Brann 1", "finish")
    assert hp("camp") == {"Brann": 39, "Vex": 27}


def test_one_who_sits_out_still_does_after_a_time_among_the_dead():
    do("one", "remove Vex,Brann")
    do("camp", "damage Vex 99")
    do("one", "note meanwhile")
    do("camp", "set Vex hp=5")
    assert hp("one") == {}


def test_preparations_that_touch_the_party_are_played_again_and_can_be_amended():
    do("one", "damage Brann 3", "add Ogre hp=50")
    do("camp", "damage Brann 10")
    assert hp("one")["Brann"] == 27
    do("one", "amend 2 amount=4")
    assert hp("one")["Brann"] == 26
    do("one", "undo")
    assert hp("one")["Brann"] == 27


def test_a_change_in_the_party_costs_no_undo_and_no_redo():
    do("one", "start", "damage Brann 7", "undo 2")
    do("camp", "damage Brann 1")
    assert hp("one")["Brann"] == 39
    do("one", "redo 2")
    assert hp("one")["Brann"] == 33
    do("one", "undo 3")
    assert [each["name"] for each in shown("one")["combatants"]] == ["Brann", "Vex"]


def test_a_trigger_stays_with_a_member_who_is_renamed():
    do("one", 'when hurt=Vex "note ouch"')
    do("camp", "set Vex name=Shade")
    do("one", "start", "damage Shade 1")
    assert len(shown("one")["offers"]) == 1


def test_a_member_with_a_foes_name_is_told_apart_and_keeps_it_at_home():
    do("camp", "add Imp ally hp=5")
    do("one", "start", 'damage "Imp the ally" 2', "finish")
    assert hp("camp")["Imp"] == 3


def test_a_sheets_pc_gives_way_to_the_member(tmp_path):
    sheet = tmp_path / "s.toml"
    sheet.write_text('[[combatant]]\nname="Vex"\npc=true\nhp=1\n[[combatant]]\nname="Rat"\nhp=2\n')
    assert beacon("new", "three", "--campaign", "camp", "--from", sheet).exit_code == 0
    assert hp("three") == {"Brann": 40, "Vex": 30}


def test_a_campaign_takes_no_fight_and_no_foe():
    assert "between fights" in refused("do", "camp", "start")
    assert "party alone" in refused("do", "camp", "add Imp hp=3")
    assert "party alone" in refused("do", "camp", "set Vex side=foes")


def test_names_and_games_must_agree():
    assert "already there" in refused("campaign", "camp")
    assert "already there" in refused("campaign", "One")
    assert "already there" in refused("new", "camp")
    assert "Did you mean `camp`" in refused("new", "x", "--campaign", "cmap")
    assert "plays beacon-road" in refused("new", "x", "--campaign", "camp", "--game", "wwn")
    assert "not a campaign" in refused("new", "x", "--campaign", path_of("one"))
    assert statuses() == {"one": "prepared", "two": "prepared"}


def test_a_campaign_from_a_sheet_or_an_encounter_takes_the_party_alone(tmp_path):
    do("one", "start", "damage Vex 4")
    assert beacon("sheet", "one", tmp_path / "party.txt").exit_code == 0
    for name, source, vex in (("a", "one", 26), ("b", tmp_path / "party.txt", 30)):
        assert beacon("campaign", name, "--from", source).exit_code == 0
        assert [each["name"] for each in shown(name)["combatants"]] == ["Brann", "Vex"]
        assert (hp(name)["Vex"], shown(name)["title"]) == (vex, name)
        fight(f"{name}1", name)
        assert hp(f"{name}1")["Vex"] == vex


def test_the_players_are_not_told_of_the_fights():
    assert "two" not in beacon("show", "camp", "--players").output
    assert "fights" not in json.loads(beacon("show", "camp", "--players", "--json").stdout)
    assert "two" in beacon("show", "camp").output
