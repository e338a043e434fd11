"""Each format, by small examples of our own."""

import json
import re
import subprocess
import sys

import pytest

from beacon_engine import GAMES
from beacon_engine.games import load_game
from beacon_engine.importing.reading import Reading
from beacon_saves.disk import decode

from .samples import (
    CSV,
    EEL,
    EEL_LINES,
    MARKDOWN,
    READ,
    SHEET,
    new_actor,
    old_actor,
    pack,
    read,
    refusal,
    weapon,
)


@pytest.mark.parametrize(
    "saved",
    [
        CSV.encode(),
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.encode("utf-16"),
        f"```csv\n{CSV}```".replace("14", "1.4E+01").replace("Ng", "\x1b[32mNg").encode(),
        CSV.replace("'", "’").encode("cp1252"),
        "sep=;\nNAME ; Hit Points ; iron ; BODY\nNgar'tho;14,0;12;D4\nThief, Café;24;15;-".encode(),
        "Name\tHP\tIRON\tBody\t\n\t\t\nNgar'tho\t'14\t12\td4\nThief, Café\t24.0\t15\n".encode(),
        f"Name,My bestiary\n\n{CSV},,,\n\nName,HP,IRON,Body\n".encode(),
        CSV.replace('"Thief, Café"', "“Thief, Café”").replace("14", '"14"').encode(),
        CSV.replace("Name", "Beast").replace("tho", "t\x1b\x07ho").encode(),
        "Name | HP | IRON | Body\n-|-|-|-\n[Ngar'tho](x)|14|12|`d4`\n_Thief, Café_|24|15|".encode(),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved):
    result = read(decode(saved), "beacon-road")
    assert (result.creatures, result.skipped) == (READ, [])


@pytest.mark.parametrize(
    ("game", "text", "fields"),
    [
        ("aspects", "Creature,STR,Wit\nOx,d12,4", {"strength": "d12", "wit": "d4"}),
        ("beacon-ttrpg", "Name,HP,Dodge\nOx,9,8", {"hp": 9, "dodge": 8}),
        ("wwn", "name,HD,Move (ft),morale\nOx,2d8,30,7", {"hd": 2, "speed": 30, "ml": 7}),
        ("wwn", "name,hd,movement\nOx,3+1,10m", {"hd": 3, "hp": 14, "speed": 30}),
        ("wwn", "name,hd,dmg,dmg_bonus\nOx,1 HP,,3", {"hd": 1, "hp": 1, "dmg": "Wpn+3"}),
        ("wwn", "name,hp,dmg,dmg_bonus\nOx,5,1d6+1,2", {"hp": 5, "dmg": "1d6+3"}),
        ("wwn", "name,hp,shock_dmg,shock_ac\nOx,5,3,-", {"hp": 5, "shock": "3/-"}),
        ("wwn", "name,hp,Shock,Shock AC\nOx,5,3,15", {"hp": 5, "shock": "3/15"}),
    ],
)
def test_headings_are_matched_by_name_label_or_alias(game, text, fields):
    assert read(text, game).creatures == [{"name": "Ox", **fields}]


def test_columns_that_are_not_ours_are_named():
    result = read('Name,Species,HP,Reward,Description\nOx,ox,9,5,"Big,\nand slow"', "beacon-road")
    assert result.creatures == [{"name": "Ox", "hp": 9, "notes": "Big, and slow"}]
    assert result.remarks() == ["Columns ignored: Species and Reward."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Docks\n\nName,HP,irn\nOx,9,9",
            "in, line 3: There is no column `irn`. Did you mean `iron`?",
        ),
        ("Nmae,HP,IRON\nOx,9,9", "Did you mean `name`?"),
        ("Name,HP,Hit points\nOx,9,9", "both give `hp`"),
        ("Name,Colour\nOx,red", "No column is a field of Beacon Road"),
        ('Name,HP,Notes\nOx,9,"open\nYak,8,x', "line 2: A quote"),
        ("Type,HP,IRON\nnpc,9,9", "no name column"),
        ("Name,HP\n", "holds no creature"),
        ("", "holds no creature"),
        ("Name,HP\nOx,many", "line 2: `Ox`: hp: `many` is not a whole number."),
        ("Name,HD,AC,ML\nOx,1,10,7", "Import into `wwn`"),
        (MARKDOWN, "Import into `wwn`"),
        (EEL_LINES[0], "Import into `wwn`"),
        (pack(new_actor()), "Import into `wwn`"),
        ("PK\x03\x04", "Save the sheet as CSV"),
        (
            SHEET.replace("hp =", "hpp ="),
            "line 6: hpp: There is no field `hpp`. Did you mean `hp`?",
        ),
        (SHEET.replace("Beacon Road", "aspects"), "line 1: This sheet is for another game"),
    ],
)
def test_what_puts_a_whole_text_in_doubt_refuses_it(text, message):
    assert message in refusal(text, "beacon-road")


def test_a_bad_row_is_skipped_with_its_line_and_the_rest_are_read():
    text = 'Name,HP,Weapon\n"Ox\nof old",9\nYak,9,mase\nThief, Old,9,mace\n,4\nBeasts\nTotal,31'
    result = read(text, "beacon-road")
    assert [creature["name"] for creature in result.creatures] == ["Ox of old"]
    assert [where for where, _ in result.skipped] == [f"in, line {n}" for n in range(4, 9)]
    assert "Did you mean `mace`?" in result.skipped[0].why
    assert "needs double quotes" in result.skipped[1].why


def test_markdown_holds_tables_of_creatures_other_tables_and_stat_lines():
    result = read(f"{MARKDOWN}\nToad: HD 1, AC 10")
    assert result.creatures == [EEL, {"name": "Toad", "hd": 1, "ac": 10}]
    assert result.notes == ["in, line 3: This table holds no creatures, and is left out."]


@pytest.mark.parametrize("text", EEL_LINES)
def test_a_stat_line_reads_the_same_in_every_form(text):
    result = read(f"Chapter 2: The fens, pages 10 to 14\n\n{text}\n")
    notes = {"notes": found[0]} if (found := re.search("It .*", text)) else {}
    assert (result.creatures, result.skipped) == ([EEL | notes], [])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Morael 9", "Newt: There is no `Morael` in a stat block. Did you mean `morale`?"),
        ("Dmg lots", "dmg `lots` is left out"),
        ("ML 19", "at most 12"),
    ],
)
def test_a_value_in_doubt_is_left_out_of_a_stat_line_with_a_note(text, said):
    result = read(f"Newt: HD 4, AC 13, {text}")
    assert [creature.keys() - {"notes"} for creature in result.creatures] == [{"name", "hd", "ac"}]
    assert said in " ".join(result.notes)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Newt413+52d6+112/1540'96+113+", "`4 13 +5 2d6+1 12/15 40' 9 6 +1 13+` or as"),
        ("Newt 4 13 +5 1d8 40' 9 +1 13+", "does not give HD, AC"),
    ],
)
def test_a_stat_line_in_doubt_is_skipped(text, why):
    result = read(f"{EEL_LINES[3]}\n{text}")
    assert result.creatures == [EEL]
    assert result.skipped[0].where == "in, line 2"
    assert why in result.skipped[0].why


def test_a_dash_in_a_stat_line_gives_nothing():
    result = read("Toad: HD 1, AC 10, Atk +0, Shock -, Inst -, XP 50")
    assert result.creatures == [{"name": "Toad", "hd": 1, "ac": 10, "atk": 0}]
    assert result.notes == ["in, line 1: Toad: no field takes XP; inst `-` is left out."]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("wrap", [lambda a: a, lambda a: [a], lambda a: {"actors": [a]}])
def test_foundry_actors_of_both_versions(wrap, indent):
    for root in ("data", "system"):
        assert read(json.dumps(wrap(old_actor(root)), indent=indent)).creatures == [
            EEL | {"hp": 18}
        ]
    (eel,) = read(json.dumps(wrap(new_actor()), indent=indent)).creatures
    assert eel | {"save": 13} == EEL | {"hp": 18}


def test_foundry_bonuses_and_weapons():
    armed = [
        weapon(damage=""),
        weapon(bonus="1", shock={"damage": "1", "ac": 15}),
        weapon(name="Fin"),
        weapon(name="Spark", shock={"damage": "1d4", "ac": 15}),
    ]
    result = read(
        pack(
            old_actor(name="Armed", items=armed, damageBonus=2),
            old_actor(name="Bare", items=[], damageBonus=1),
            old_actor(name="Soft", items=[weapon(damage="1d4 + poison", shock={"damage": None})]),
        )
    )
    assert [(c["atk"], c["dmg"], c["shock"]) for c in result.creatures] == [
        (6, "1d8+3", "3/15"),
        (5, "Wpn+1", "Wpn+1"),
        (5, "1d4", "none"),
    ]
    first, fin = result.creatures[0]["attack"]
    assert (first["atk"], fin["name"], fin["atk"], fin["dmg"]) == (6, "Fin", 5, "1d8+3")
    assert re.search("left out: Spark.*poison", " ".join(result.notes))


def test_a_pack_is_a_journal_and_its_bad_lines_are_skipped():
    result = read(
        pack(
            '{"name": "Cut sho',
            old_actor(),
            old_actor(name="Gone"),
            old_actor(name="Hero") | {"type": "character"},
            old_actor(name="Odd", aac={"value": float("nan")}),
            old_actor(aac={"value": 17}),
            {"_id": "Gone", "$$deleted": True},
        )
    )
    assert {c["name"]: c.get("ac") for c in result.creatures} == {"Odd": None, "Eel, Giant": 17}
    assert "Odd: ac `NaN` is left out" in " ".join(result.notes)
    assert [where for where, _ in result.skipped] == ["in, line 1", "in, line 4"]


def test_json_may_come_fenced_or_commented_with_points_in_its_numbers():
    text = pack(old_actor(items=[weapon(shock={"damage": 2.0, "ac": 15.0})]))
    for wrapped in (f"```json\n{text}\n```", f"// Eels\n{text}", f"# Eels\n[{text}]"):
        assert read(wrapped).creatures[0]["shock"] == "2/15"


def test_json_that_is_cut_short_is_refused():
    text = json.dumps([new_actor(), old_actor()], indent=2)
    assert "not JSON" in refusal(text[:-40])
    assert "ends before" in refusal(text[:-1])


def test_a_sheet_brings_its_homebrew_and_may_name_a_library_creature():
    result = read(f'{SHEET}\n[[combatant]]\nname = "Ash Imp"\ntier = 2', "beacon-road")
    assert result.store().added == ["Leech", "Ash Imp"]
    library = result.library
    assert "count" not in library.creatures["Leech"]
    assert (library.creatures["Ash Imp"]["hp"], library.creatures["Ash Imp"]["tier"]) == (10, 2)
    assert ("drained" in library.homebrew["wound"], library.check()) == (True, [])


def test_of_two_with_one_name_the_first_is_stored():
    result = read("name,hp\nApex Predator,1\napex predator,2")
    assert result.remarks() == ["Used in place of the built-in creatures: Apex Predator."]
    assert result.notes == ["in, line 3: A second, different apex predator is left out."]
    assert result.store(replace=True).added == ["Apex Predator"]
    assert result.library.creatures["Apex Predator"]["hp"] == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_games_headings_give_only_its_own_fields(game):
    rules = load_game(game)
    fields = {field.name for field in rules.fields}
    for field in rules.importer.headings:
        reading = Reading("in")
        reading.add(1, {field: "1"})
        rules.importer.convert(reading)
        assert reading.records[0].written.keys() <= fields


def test_loading_a_game_loads_no_importer():
    code = (
        "import sys; from beacon_engine.games import every_game; list(every_game()); "
        "print([name for name in sys.modules if 'importing' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
