"""Printed values as fields, by worked examples."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import Refusal
from beacon_engine.games import load_game
from beacon_engine.games.wwn.importing.labels import SPELLINGS
from beacon_engine.importing.reading import Reading
from beacon_engine.model import limits
from beacon_engine.model.text import on_its_lines
from beacon_saves.importers import ImportResult, gather
from beacon_saves.library.library import Library


def convert(*blocks, shape="block", prose=""):
    """Import blocks that are written as `AC: 7 | HD: 2`, with no reader in the way."""
    game, reading = load_game("wwn"), Reading("in")
    for line, block in enumerate(blocks, 1):
        labelled = [part.partition(": ")[::2] for part in block.split(" | ")]
        reading.add(line, {"name": f"Ox {line}"}, shape=shape, labelled=labelled, prose=prose)
    game.importer.convert(reading)
    result = ImportResult(Library(game))
    for record in reading.records:
        result._keep(result._checked(record, reading))
    result.notes += reading.notes
    return result


def table(text, game="wwn"):
    return gather(Library(load_game(game)), [("in", text)])


EXAMPLES = [
    ("AC: 7 [12]", {"ac": 12}),
    ("AC: 12 [7]", {"ac": 12}),
    ("AC: -2[21]", {"ac": 21}),
    ("AC: 7 (12)", {"ac": 12}),
    ("AC: 7 (hide) [12]", {"ac": 12}),
    ("AC: 14 (16)", {"ac": 14}),
    ("AC: 13, 14 w/ shield", {"ac": 13}),
    ("AC: 15a | AC: 3", {"ac": 15}),
    ("AC: 6 | AAC: 14", {"ac": 14}),
    ("AAC: 8", {"ac": 8}),
    ("AC: 4", {"ac": 15}),
    ("AC: 4 | Atk: +1", {"ac": 4}),
    ("AC: 4 | Inst: 3", {"ac": 4}),
    ("AC: 4 | Atk: +1 | THAC0: 18", {"ac": 15}),
    ("AC: varies", {"ac": None}),
    ("AC: 400", {"ac": None}),
    ("HD: 3*", {"hd": 3, "hp": None}),
    ("HD: 3+1**", {"hd": 3, "hp": 14}),
    ("HD: 3d10+6", {"hd": 3, "hp": 22}),
    ("HD: 3hd", {"hd": 3, "hp": None}),
    ("HD: 3 (CR 5)", {"hd": 3, "hp": None}),
    ("HD: ½", {"hd": 1, "hp": 2}),
    ("HD: 1d8 / 2", {"hd": 1, "hp": 2}),
    ("HD: 1/4", {"hd": 1, "hp": 1}),
    ("HD: 1 / 2 / 3", {"hd": 1, "hp": None}),
    ("HD: 1d2 hit points", {"hd": 1, "hp": 1}),
    ("HD: 1–1", {"hd": 1, "hp": 3}),
    ("HD: 2-5", {"hd": 2, "hp": None}),
    ("HD: 2--5", {"hd": 2, "hp": None}),
    ("HD: 2+1 (9hp)", {"hd": 2, "hp": 9}),
    ("HD: 2 (hp 7)", {"hd": 2, "hp": 7}),
    ("HD: 2 to 4 (9/13/18hp)", {"hd": 2, "hp": 9}),
    ("HD: 5-7 (6hp/HD)", {"hd": 5, "hp": 30}),
    ("HD: by size | HP: 19 (4d8+1)", {"hd": 4, "hp": 19}),
    ("HD: d0 | HP: 2d6", {"hd": 2, "hp": 7}),
    ("hit_dice: 90 | HP: 1,200", {"hd": 90, "hp": 1200}),
    ("HD: 9 (+8)", {"hd": 9, "atk": 8}),
    ("THAC0: 17 [+3]", {"atk": 3}),
    ("THAC0: 20", {"atk": -1}),
    ("THAC0: by HD", {"atk": None}),
    ("Attack: +4", {"atk": 4, "attacks": None}),
    ("Attack: +4 | Attacks: 2 x horn (1d6)", {"atk": 4, "attacks": 2, "dmg": "1d6"}),
    ("Attacks: 2 x horn (1d6) | Attack: +4", {"atk": 4, "attacks": 2, "dmg": "1d6"}),
    ("Attacks: 2", {"atk": None, "attacks": 2}),
    ("Atk: 2 | THAC0: 15", {"atk": 4, "attacks": 2}),
    ("Atk: 2 horns (1d6)", {"atk": None, "attacks": 2, "dmg": "1d6"}),
    ("Atk: 2 horn +3 (1d6)", {"atk": 3, "attacks": 2, "dmg": "1d6"}),
    ("Atk: +5 x2 for 1d8 + 1", {"atk": 5, "attacks": 2, "dmg": "1d8+1"}),
    ("Atk: +5/+5", {"atk": 5, "attacks": None}),
    ("Att: 2×horn(1d4)+2×hoof(1d8)", {"atk": None, "attacks": 2, "dmg": "1d4"}),
    ("Att: 1 × glare (sleep), 1 × horn (1d6)", {"attacks": 1, "dmg": None}),
    ("Attacks: two horns d6", {"attacks": 2, "dmg": "d6"}),
    ("Attacks: 3 | Damage: 1-3/1-3/2-8", {"attacks": 2, "dmg": "1d3"}),
    ("Attacks: 3 (2 hooves, bite) | Damage: 1d4/1d4/1d8", {"attacks": 2, "dmg": "1d4"}),
    ("Attacks: 1 bite, 2 horns | Damage: 1d4 horn, 1d8 bite", {"attacks": 1, "dmg": "1d8"}),
    ("Attacks: 3/2 | Damage: 1d8", {"attacks": 1, "dmg": "1d8"}),
    ("Attacks: 1d4 horns | Damage: 1d6", {"attacks": None, "notes": "Attacks: 1d4 horns"}),
    ("Att: 1 x horn (sleep for 1d6 turns)", {"dmg": None}),
    ("Att: 1 x horn (1d10 x 10)", {"dmg": "1d10*10"}),
    ("Damage: 2-7", {"dmg": "1d6+1"}),
    ("Damage: 1d6 + poison", {"dmg": "1d6"}),
    ("Damage: 1d6+1d4", {"dmg": "1d6+1d4"}),
    ("Damage: by weapon +1", {"dmg": "Wpn+1"}),
    ("Damage: sleep", {"dmg": None}),
    ("Shock: 2/AC 15 (horns)", {"shock": "2/15"}),
    ("AC: 5 | MV: 120’ (40’)", {"speed": 40}),
    ("AC: 5 | MV: 100'", {"speed": 33}),
    ("AC: 5 | MV: 12", {"speed": 40}),
    ('AC: 5 | MV: 12"', {"speed": 40}),
    ("AC: 5 | MV: 6'", {"speed": 2}),
    ("AC: 5 | MV: 120' | Skill: +1", {"speed": 120}),
    ("MV: 60' (10')", {"speed": 60}),
    ("MV: 30' (10')", {"speed": 30}),
    ("MV: 90' (30')", {"speed": 30}),
    ("Speed: 0 ft., fly 50 ft.", {"speed": 50}),
    ("Speed: 0", {"speed": 0}),
    ("Speed: see page 12", {"speed": None}),
    ("ML: 7 (9 with king)", {"ml": 7}),
    ("ML: 6--8", {"ml": 6}),
    ("ML: 19", {"ml": None}),
    ("SV: D12 W13", {"save": None}),
    ("Saves: 12, 13, 14, 15, 16", {"save": None}),
    ("Save As: Fighter: 4", {"save": None}),
    ("Save: 14+", {"save": 14}),
]


@pytest.mark.parametrize(("block", "expected"), EXAMPLES)
def test_worked_examples(block, expected):
    result = convert(block if "HD: " in block or "HP" in block else f"{block} | HD: 2")
    (ox,) = result.creatures
    assert {field: ox.get(field) for field in expected} == expected


def test_what_is_converted_or_left_out_is_said_and_plain_values_are_not():
    result = convert("AC: 6 | HD: 1+1 | MV: 9 | ML: n/a | SV: F2", "AC: 10 | HD: 2 | Atk: +1")
    assert result.notes == [
        "in, line 1: Ox 1: ac `6` is read as 13 (taken as descending); hd `1+1` is read as 1; "
        "hp is 5, from its hit dice; speed `9` is read as 30 (a third of 90 feet); "
        "save `F2` is left out (another game's); ml `n/a` is left out."
    ]


@pytest.mark.parametrize("shape", ["row", "front matter", "fence", "document"])
def test_a_low_ac_in_doubt_is_kept_by_all_but_a_block(shape):
    blocks = ("AC: 14 | HD: 1", "AC: 6 | HD: 1")
    result = convert(*blocks, shape=shape)
    assert [each["ac"] for each in result.creatures] == [14, 6]
    assert "Ox 2: ac `6` is read as 6 (taken as ascending)" in result.notes[0]
    assert "`6 [13]`" in convert(*blocks).skipped[0].why


def test_one_pair_makes_the_whole_file_old_school():
    result = convert("AC: 3 [16] | HD: 1", "AC: 6 | HD: 1", "AC: 11 | HD: 1 | MV: 90'")
    assert [each["ac"] for each in result.creatures] == [16, 13, 11]
    assert result.creatures[2]["speed"] == 30


def test_a_block_with_no_numbers_is_skipped():
    assert "no number" in convert("AC: n/a | HD: varies").skipped[0].why


def test_further_attacks_are_named_and_riders_and_abilities_are_notes():
    result = convert(
        "HD: 4 | Att: 2 × horn (1d4), 1 × bite (1d8 + rot) or bellow | Special: Never tires",
        prose="A grey beast.",
    )
    (ox,) = result.creatures
    assert ox["attack"] == [
        {"name": "Horn", "dmg": "1d4", "attacks": 2},
        {"name": "Bite", "dmg": "1d8", "attacks": 1},
    ]
    assert on_its_lines(ox["notes"]).splitlines() == [
        "Special: Never tires",
        "A grey beast.",
        "Attacks: 2 x horn (1d4), 1 x bite (1d8 + rot) or bellow",
    ]
    assert "named attacks are Horn and Bite" in result.notes[0]
    assert "`Bellow`" in result.notes[0]


def test_notes_past_the_limit_are_cut_and_that_is_said():
    result = convert("HD: 1", prose="Moo.\n" + "moo " * limits.NOTES)
    assert len(result.creatures[0]["notes"]) == limits.NOTES
    assert "notes are cut" in result.notes[0]


def test_a_table_is_converted_too_but_a_slip_in_it_skips_the_row():
    result = table("Name,HD,AC,THAC0,ML,Special\nOx,2+1,7,18,varies,Gores\nYak,2,lots,18,7,")
    assert result.creatures == [
        {"name": "Ox", "hp": 10, "hd": 2, "ac": 12, "atk": 1, "notes": "Special: Gores"}
    ]
    assert "`lots`" in result.skipped[0].why
    assert not result.ignored


@pytest.mark.parametrize(
    ("game", "field"), [("beacon-road", "iron"), ("beacon-ttrpg", "dodge"), ("wwn", "ac")]
)
def test_any_games_table_gives_the_first_of_several_and_its_description(game, field):
    result = table(f"Name,HP,{field},Description\nOx,9 / 12,varies,Slow", game)
    assert result.creatures == [{"name": "Ox", "hp": 9, "notes": "Slow"}]
    assert "hp `9 / 12` is read as 9" in result.notes[0]
    assert f"{field} `varies` is left out" in result.notes[0]


@pytest.mark.parametrize(
    ("typed", "hd", "hp"), [("1+1", 1, 5), ("1/2", 1, 2), ("3d10+6", 3, 22), ("2**", 2, 9)]
)
def test_add_takes_hit_dice_as_they_are_printed(typed, hd, hp):
    library = Library(load_game("wwn"))
    _, ox = library.tried({"name": "Ox", "hd": typed})
    assert (ox.stats.sheet.hd, ox.stats.hp) == (hd, hp)
    assert library.tried({"name": "Ox", "hd": typed, "hp": 7})[1].stats.hp == 7


def test_add_refuses_a_range_of_hit_dice():
    with pytest.raises(Refusal, match=r"1\+1"):
        Library(load_game("wwn")).tried({"name": "Ox", "hd": "3-5"})


_PIECES = [*"0123456789d+-/*x()[],;.'\" ½²٣ſİ", "hp", " or ", "claw", "wpn", "two ", "9" * 5_000]
_TEXTS = st.lists(st.sampled_from(_PIECES), max_size=12).map("".join) | st.text(max_size=12)


@settings(max_examples=300)
@given(
    values=st.dictionaries(st.sampled_from([each[0] for each in SPELLINGS.values()]), _TEXTS),
    shape=st.sampled_from(["block", "row", "fence", "actor"]),
)
def test_any_text_gives_a_creature_or_a_reason(values, shape):
    block = " | ".join(f"{label}: {text}" for label, text in values.items())
    result = convert(block, shape=shape)
    assert len(result.creatures) + len(result.skipped) == 1
