"""Front matter, `statblock` fences, and JSON and YAML bestiaries."""

import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine.games import load_game
from beacon_engine.model.text import on_its_lines
from beacon_saves.importers.folders import gather_files, list_files
from beacon_saves.importers.yaml_documents import PastLimit, load_yaml
from beacon_saves.importers.yaml_labels import read_labels
from beacon_saves.library.library import Library

from .samples import check_clean, read, refusal

HERON = """\
name: Ash Heron
ac: 13
hp: 11
hit_dice: 3d8
speed: 20 ft., fly 60 ft.
stats: [9, 15, 10, 3, 12, 6]
skillsaves:
  - MORALE: "8"
  - "Instinct: 5"
senses: Sees in smoke
traits:
  - name: Stock Still
    desc: It has AC 17 until it **moves**.
actions:
  - name: Beak
    desc: "+4 to hit, reach 10 ft. Hit: 5 (1d8 + 1) piercing."
  - name: Wing
    desc: "+2 to hit. Hit: 2 (1d4) bludgeoning."
  - name: Cinders
    desc: All nearby save or take 2d6 damage.
"""
MOLE, NEWT = {"AC": 12, "Hit Dice": 2}, {"armor_class": "14", "hd": "1", "morale": 7}
BOTH = [{"name": "Mole", "hd": 2, "ac": 12}, {"name": "Newt", "hd": 1, "ac": 14, "ml": 7}]
LISTED = [{"name": "Mole"} | MOLE, {"Name": "Newt"} | NEWT]
LAYOUTS = [
    LISTED,
    {"Mole": MOLE, "Newt": NEWT},
    [{"Mole": MOLE}, {"Newt": NEWT}],
    {"name": "Pond", "version": 2, "armor": [{"name": "Mail", "ac": 15}], "monsters": LISTED},
    {"name": "Pond", "usual": {"ac": 10}, "monsters": LISTED},
    {"zones": {"bank": {"foes": {"Mole": MOLE}}, "pool": [LISTED[1]]}},
    [{"name": "Mole", "stats": MOLE}, {"name": "Newt", "numbers": NEWT}],
    {"Mole": {"stats": MOLE}, "Newt": [{key: value} for key, value in NEWT.items()]},
]


def fence(text):
    return f"# Marsh\n\n```statblock\n{text}\n```\n"


def front_matter(text):
    return f"---\nstatblock: true\n{text}\n---\n"


def bomb(levels):
    rows = (f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]" for n in range(levels))
    return "\n".join(["l0: &l0 [ha, ha]", *rows, f"name: Imp\nac: 12\nhd: 1\ntraits: *l{levels}"])


@pytest.mark.parametrize("wrap", [fence, front_matter, str])
@pytest.mark.parametrize("flaw", ["", "lair: reeds: the tall ones\n", "\tkin: *many*\n"])
def test_a_statblock_reads_alike_whether_or_not_it_is_valid(wrap, flaw):
    (heron,) = read(wrap(flaw + HERON)).creatures
    expected = {"name": "Ash Heron", "ac": 13, "hp": 11, "hd": 3, "speed": 20, "ml": 8, "inst": 5}
    assert heron.items() >= (expected | {"atk": 4, "dmg": "1d8+1"}).items()
    attacks = [(each["name"], each["atk"], each["dmg"]) for each in heron["attack"]]
    assert attacks == [("Beak", 4, "1d8+1"), ("Wing", 2, "1d4")]
    notes = on_its_lines(heron["notes"]).splitlines()
    assert {"Senses: Sees in smoke", "Stock Still: It has AC 17 until it moves."} <= set(notes)
    assert "Cinders: All nearby save or take 2d6 damage." in notes


@pytest.mark.parametrize("printed", ["1-1", "7 [12]", "no", "1:30", "010", "+2", "1e3", "2001-1-1"])
def test_values_stay_as_printed(printed):
    assert load_yaml(f"a: {printed}") == read_labels(f"a: {printed}") == [{"a": printed}]


def test_labels_give_the_same_outline_as_valid_yaml():
    text = f"{HERON}story: |-\n  One: two.\n  - three\nlair:\n- damp\n- deep:\n    wet: ~\n"
    assert read_labels(text) == load_yaml(text)


def test_the_first_value_of_a_label_wins_and_a_tag_does_nothing():
    text = "name: !!python/name:os.getcwd Imp\nac: 12\nac: 15\nhpDice: 2d8"
    assert read(fence(text)).creatures == [{"name": "Imp", "hd": 2, "ac": 12}]


def test_a_bonus_under_attack_leaves_room_for_the_damage_of_an_action():
    text = "name: Imp\nac: 12\nhd: 1\nstats:\n- Attack: +3\n"
    text += "actions:\n- name: Fork\n  desc: 2 attacks, 1d6"
    (imp,) = read(fence(text)).creatures
    assert (imp["atk"], imp["attacks"], imp["dmg"]) == (3, 2, "1d6")


@pytest.mark.parametrize(
    "pointer", ["monster: Ogre", "creature: Ogre\nhp: 30", "extends: [[Ogre]]"]
)
def test_a_fence_that_points_elsewhere_is_skipped(pointer):
    result = read(fence(f"name: Gort\n{pointer}") + fence(HERON))
    assert [creature["name"] for creature in result.creatures] == ["Ash Heron"]
    assert ["points to `Ogre`" in why for _, why in result.skipped] == [True]


def test_front_matter_that_announces_a_fence_is_no_creature():
    result = read(f"---\nstatblock: inline\nname: Heron\n---\n{fence(HERON)}")
    assert (len(result.creatures), result.skipped) == (1, [])


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dump", [json.dumps, lambda data: yaml.safe_dump(data, sort_keys=False)])
def test_a_bestiary_of_any_layout(layout, dump):
    result = read(dump(layout))
    assert (result.creatures, result.skipped) == (BOTH, [])


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(json.dumps, LISTED)),
        '{"monsters": [\n' + ",\n".join(map(json.dumps, LISTED)) + "\n]}",
        yaml.safe_dump_all(LISTED),
        f"# Pond\n\n```yaml\n{yaml.safe_dump(LISTED)}```\n",
        fence(yaml.safe_dump({"Mole": MOLE, "Newt": NEWT})),
        f"```yaml\n{yaml.safe_dump(LISTED)}```",
        f"Pond life\n\n{yaml.safe_dump(LISTED)}",
        "Mole: &small\n  ac: 12\n  hd: 2\nNewt:\n  <<: *small\n  hd: 1\n  ac: 14\n  ml: 7",
        "- name: Mole\n  ac: 12\n  hd: 2\n  lair: a: b\n- name: Newt\n  ac: 14\n  hd: 1\n  ml: 7",
        "# Mole\n- AC: 12\n- HD: 2\n\n# Newt\n- AC: 14\n- HD: 1\n- ML: 7",
    ],
)
def test_other_ways_to_list_creatures(text):
    assert read(text).creatures == BOTH


def test_notes_that_happen_to_be_valid_yaml_lose_no_creature():
    text = "Name: Mole\nAC: 12\nHD: 2\nGear:\n  hat: felt\n\nName: Newt\nAC: 14\nHD: 1"
    assert [creature["ac"] for creature in read(text).creatures] == [12, 14]


def test_a_count_of_attacks_goes_with_the_dice_of_an_action():
    text = "name: Imp\nac: 12\nhd: 1\nattacks: 3\nactions:\n- name: Fork\n  desc: 1d6 damage"
    (imp,) = read(fence(text)).creatures
    assert (imp["attacks"], imp["dmg"]) == (3, "1d6")


@pytest.mark.parametrize(
    ("attacks", "atk"),
    [
        ({"claw": "1d4", "bite": "1d6"}, None),
        ({"claw": {"bonus": 2, "damage": "1d4"}}, 2),
        ({"bonus": 2, "damage": "1d4"}, 2),
        ([{"name": "Claw", "desc": "d20+2 to strike, 2 (1d4) damage"}], 2),
        ([{"name": "Claw", "entries": ["{@atk mw} {@hit 2} to hit.", "({@damage 1d4})"]}], 2),
    ],
)
def test_the_shapes_of_an_attack(attacks, atk):
    (imp,) = read(json.dumps({"name": "Imp", "ac": 12, "hd": 1, "attacks": attacks})).creatures
    assert (imp.get("atk"), imp["dmg"], "{@" in imp["notes"]) == (atk, "1d4", False)


def test_an_old_school_rate_in_meters_is_a_third_too():
    (rat,) = read(fence("name: Rat\nac: 7 (12)\nhd: 1\nspeed: 36m (12m)")).creatures
    assert rat["speed"] == 36


def test_values_in_parts():
    toad = {
        "name": "Toad",
        "armor_class": [{"type": "hide", "value": 15}],
        "hp": {"average": 20, "formula": "4d8+2"},
        "speed": {"swim": 40, "walk": 10},
        "attacks": [{"name": "Tongue", "bonus": 3, "damage": "1d6", "count": 2}],
    }
    (found,) = read(json.dumps(toad)).creatures
    expected = {"ac": 15, "hp": 20, "hd": 4, "speed": 10, "atk": 3, "attacks": 2, "dmg": "1d6"}
    assert found.items() >= expected.items()


def test_no_entry_of_a_bestiary_is_dropped_in_silence():
    result = read(json.dumps([*LISTED, {"name": "Rumour"}, {"name": "Fly", "hd": 1}]))
    assert [creature["name"] for creature in result.creatures] == ["Mole", "Newt", "Fly"]
    assert ["Rumour" in why for _, why in result.skipped] == [True]
    twice = read('{"Mole": {"ac": 12, "hd": 2}, "Mole": {"ac": 13, "hd": 3}}')
    assert [creature["ac"] for creature in twice.creatures] == [12, 13]


def test_another_games_bestiary_goes_by_that_games_headings():
    text = json.dumps([{"name": "Leech", "HP": 8, "IRON": 11, "description": "Slow."}])
    assert read(text, "beacon-road").creatures == [
        {"name": "Leech", "hp": 8, "iron": 11, "notes": "Slow."}
    ]
    wolf = read('{"Wolf": {"Strength": "d8", "Sense": "d6"}}', "aspects").creatures
    assert wolf == [{"name": "Wolf", "strength": "d8", "sense": "d6"}]
    old = [{"name": "Mole", "hp": 5, "ac": 12, "hd": 1, "ml": 7}]
    assert "Import into `wwn`" in refusal(json.dumps(old), "beacon-road")


def test_data_of_another_kind_holds_no_creature():
    assert "holds no creature" in refusal('{"name": "theme", "colors": {"ac": "red"}}')


@pytest.mark.parametrize("wrap", [fence, front_matter, str])
def test_an_alias_bomb_is_refused_before_it_is_spelt_out(wrap):
    assert "aliases repeat past the limit" in refusal(wrap(bomb(30)))


@pytest.mark.parametrize(
    "text",
    [
        "a: " + "[" * 100_000,
        "a: &a0 []\n" + "".join(f"k{n}: &a{n + 1} [*a{n}]\n" for n in range(60)),
    ],
    ids=["brackets", "aliases"],
)
def test_depth_is_capped(text):
    with pytest.raises(PastLimit, match="nested past the limit"):
        load_yaml(text)


def test_deep_json_is_one_problem():
    text = '{"name": "Imp", "ac": 12, "hd": 1, "traits": ' + "[" * 400 + "]" * 400 + "}"
    assert "nested past the limit" in refusal(text)


_KEYS = st.sampled_from(
    ["name", "ac", "hd", "hp", "speed", "stats", "actions", "attacks", "desc", "damage", "value",
     "count", "bonus", "type", "system", "items", "monster", "<<", ""]
)  # fmt: skip
_TEXTS = st.sampled_from(["Imp", "12", "1d6", "+2 to hit", "²", "<p>&#99999999999;", "\x1b[2J"])
_DOCUMENTS = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | _TEXTS | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=4),
    max_leaves=10,
)
_SCRAPS = st.sampled_from(
    ["\n", "\n  ", "\n- ", "- ", "\t", ": ", "name: Imp", "ac: 12", "hd:", "actions:", "&a ", "*a",
     "<<: ", "[", "]", "{", "}", '"', "|", "? ", "!x ", "\n---\n", "#", "\x00", "\ud800"]
)  # fmt: skip


@settings(max_examples=120)
@given(
    more=st.dictionaries(_KEYS, _DOCUMENTS, max_size=4), game=st.sampled_from(["wwn", "aspects"])
)
def test_no_document_raises(more, game):
    document = {"name": "Imp", "ac": 12, "hp": 3} | more
    for text in (json.dumps(document), yaml.safe_dump([document]), fence(yaml.safe_dump(document))):
        check_clean(text, game)


@settings(max_examples=150)
@given(text=st.lists(_SCRAPS, max_size=14).map("".join))
def test_no_broken_yaml_raises(text):
    for each in (text, fence(text), front_matter(text)):
        check_clean(each, "wwn")


@pytest.mark.parametrize("wrap", [fence, front_matter])
@pytest.mark.parametrize("stats", ["[9, 15, 10]", "\n- 9\n- Morale: 8\n- +2"])
def test_a_list_of_bare_numbers_is_said_to_be_left_out(wrap, stats):
    (note,) = read(wrap(f"name: Imp\nac: 12\nhd: 1\nstats: {stats}\ntags: [fen]")).notes
    assert note.endswith("Imp: no field takes stats (bare numbers).")


def test_front_matter_that_lacks_only_its_key_says_so(tmp_path):
    text = "---\nname: Imp\nAC: 12\nhp: 4\n---\nIt bites.\n"
    assert "add the line `statblock: true`" in refusal(text)
    assert "statblock" not in refusal(text.replace("hp: 4", "tags: fen"))
    assert read(text.replace("name:", "statblock: true\nname:")).creatures[0]["hp"] == 4
    (tmp_path / "imp.md").write_text(text)
    library = Library(load_game("wwn"))
    (skipped,) = gather_files(library, list_files([tmp_path / "imp.md"])).skipped
    assert "add the line `statblock: true`" in skipped.why
    assert gather_files(library, list_files([tmp_path])).passed_over == [str(tmp_path / "imp.md")]


def test_the_statblock_key_is_not_said_to_be_left_out():
    (note,) = read("name: Imp\nac: 12\nstatblock: true\nlair: reeds\nhd: 1").notes
    assert note.endswith("Imp: no field takes lair.")
