"""Whole Beacon Road characters, through sheets, the library and a carried party."""

import tomllib

import pytest
from attrs import fields

from beacon_engine.games.beacon_road.stats import Sheet
from beacon_saves.encounter_file import EncounterFile
from tests.support import beacon

EVERY_FIELD = """
[[combatant]]
name = "Odile"
damage_bonus = -1
reduction = 2
box_stops = 10
extra_acts = 1
extra_reacts = -1
pc = true
archetype = "rogue"
bloodline = "troll"
size = "huge"
stride = 25
hp = 33
tier = 1
body = "d6"
mind = "d8"
will = "d4"
iron = 15
ward = 16
grit = 17
finesse = 2
weapon = "longspear:d10"
weapons = ["dagger", "dagger", "sling:d8"]
action = "finesse"
attribute = "will"
ranged_action = "hunt"
ranged_attribute = "mind"
powers = ["interrupt:hunt/mind", "bash:upgraded", "aim", "salt-spray"]
abilities = ["expertise:prowl", "bargain:blood", "oath-of-salt"]
resistant = ["thermal"]
vulnerable = ["glacial"]
armor = 2
shield = 2
special = 3
max_stress = 9
beacon_points = 1
living = false
tactics = "Waits, then [b]pounces[/b]; flees at 5."
attack = [{ name = "Hook", roll = "2/d6!", vs = "ward", damage = "2d4", wound = "bleeding 2" }]
"""
# Our own characters, which need what those that the author has published need.
PARTY = """
[power.hooking-thrust]
roll = "wreck/body"
vs = ["iron", "ward"]
dice = "half"
attribute_die = true
hit = [{ effect = "distracted", vs = "ward", rounds = 1 }]

[[combatant]]
name = "Ashka"
pc = true
build = "adept"
bloodline = "draconic"
abilities = ["Elemental Affinity: glacial", "Rote Learning"]
powers = ["Fog", "Rime Breath", "Basic Melee Attack"]
weapon = "staff"

[[combatant]]
name = "Dorrin"
pc = true
build = "berserker"
bloodline = "dwarf"
abilities = ["Strapping"]
weapon = "spear:d8"
armor = "medium"
shield = "heavy"
iron = 14

[[combatant]]
name = "Pim"
pc = true
build = "engineer"
bloodline = "halfling"
abilities = ["Infiltrator"]
powers = ["Interrupt: Hunt", "Hooking Thrust", "Fizzing Tonic", "Assist"]
weapon = "spear-thrower:d8"
weapons = ["battleaxe"]
action = "finesse"
ranged_action = "hunt"
ranged_attribute = "mind"
special = 2

[[combatant]]
name = "Grol"
pc = true
build = "pugilist"
bloodline = "troll"
stride = 35
abilities = ["Regeneration", "Bargain: blood"]
powers = ["Off-Hand Strike", "Reaction Attack", "Charge"]
"""


def run(*arguments):
    result = beacon(*arguments)
    assert result.exit_code == 0, result.stderr
    return result


def sheets(path):
    return {who.name: who.stats.sheet for who in EncounterFile(path).history.table().everyone}


def started(tmp_path, text):
    (tmp_path / "first.toml").write_text(text)
    path = tmp_path / "first.beacon"
    return path, run("new", path, "--from", tmp_path / "first.toml").stderr


def test_the_sample_sets_every_field(tmp_path):
    sheet, blank = sheets(started(tmp_path, EVERY_FIELD)[0])["Odile"], Sheet()
    same = [f.name for f in fields(Sheet) if getattr(sheet, f.name) == getattr(blank, f.name)]
    assert same == ["stride"]  # which differs from the bloodline's, and must not go back to it


@pytest.mark.parametrize("text", [EVERY_FIELD, PARTY], ids=["every field", "party"])
def test_a_sheet_the_library_and_a_carried_party_keep_everything(tmp_path, text):
    first, _ = started(tmp_path, text)
    paths = [tmp_path / f"{name}.beacon" for name in ("sheet", "library", "party")]
    (tmp_path / "again.toml").write_text(run("sheet", first).stdout)
    run("new", paths[0], "--from", tmp_path / "again.toml")
    run("new", paths[1])
    for name in sheets(first):
        run("keep", first, name)
        run("do", paths[1], f"add {name}")
    run("new", paths[2], "--party-from", first)
    assert [sheets(path) for path in paths] == [sheets(first)] * 3


def test_a_sheet_is_written_back_as_it_was_given(tmp_path):
    written = run("sheet", started(tmp_path, EVERY_FIELD)[0]).stdout
    assert tomllib.loads(written)["combatant"] == tomllib.loads(EVERY_FIELD)["combatant"]


def test_a_party_is_entered_whole_and_only_unknown_names_warn(tmp_path):
    path, warnings = started(tmp_path, PARTY)
    named = [line.split("`")[1] for line in warnings.splitlines()]
    assert named == ["rime-breath", "rote-learning", "fizzing-tonic"]
    party = sheets(path)
    assert party["Ashka"].abilities == ("meditation", "elemental-affinity:glacial", "rote-learning")
    assert (party["Dorrin"].stride, party["Dorrin"].base_defense("iron")) == (20, 14)
    assert (party["Pim"].size, party["Pim"].power("interrupt")) == ("small", "hunt")
    assert (party["Grol"].size, party["Grol"].stride, party["Grol"].full_hp) == ("large", 35, 28)
    assert "`rime-breath`" in run("import", tmp_path / "first.toml").output


def test_a_table_may_use_the_newer_headings_for_something_else(tmp_path):
    table = tmp_path / "foes.csv"
    table.write_text("Name,HP,Size,Actions,Powers\nEel,7,3 m,bites,zap\nOx,9,Large,gores,\n")
    said = run("import", table).output
    assert "There is no size `3 m`" in said
    assert "no power `zap`" in said
    run("new", tmp_path / "x.beacon")
    run("do", tmp_path / "x.beacon", "add Eel", "add Ox")
    assert [each.size for each in sheets(tmp_path / "x.beacon").values()] == ["medium", "large"]
