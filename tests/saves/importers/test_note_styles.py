"""The habits of different old-school books and blogs, and text that must not get lost."""

import pytest

from beacon_engine.games import load_game
from beacon_engine.model import limits
from beacon_saves.importers import gather
from beacon_saves.library.library import Library

TABLE = "| AC | 13 |\n|---|---|\n| HD | 2 |\n"
LINES = "AC: 13\nHD: 2\n"


def read(text):
    result = gather(Library(load_game("wwn")), [("in.md", text)])
    assert result.skipped == []
    return result


def one(text):
    (creature,) = read(text).creatures
    return creature


def notes(text):
    return {each["name"]: each.get("notes", "") for each in read(text).creatures}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Elk: AC 12 HP 3d8 (16)", {"hd": 3, "hp": 16}),
        ("Elk: AC 12, HD 3, HP 3d6 (8 hp)", {"hd": 3, "hp": 8}),
        ("Elk: AC 7, HD 2, #AT 2, D 1-6, ML 7", {"attacks": 2, "dmg": "1d6", "attack": None}),
        ("Elk: AC 7 HD 2 #AT 2 D 2d4 ML 7", {"attacks": 2, "dmg": "2d4"}),
        ("Elk: AC 7, HD 2, #AT 1, D by weapon", {"dmg": "Wpn", "attack": None}),
        ("Elk\n- **AC:** 7\n- **HD:** 2\n- **#AT:** 1, **D:** gore (2-8)", {"dmg": "2d4"}),
        ("Elk: AC 7, HD 2, SV W 13, D 12", {"dmg": None}),
        ("Elk: AC 7, HD 2, Dmg sleep (1-4 turns)", {"dmg": None}),
        ("Elk: AC 7, HD 2, #AT 1, MV (50')", {"attacks": 1, "speed": None, "notes": None}),
        ("**Elk** HD 2 AC 7 1d8 F1 MV 15 ML 6", {"ac": 12, "dmg": "1d8", "speed": 50}),
        ("Elk HD 2 AC 7 1d4/1d4/1d8 F1 ML 6", {"attacks": 2, "dmg": "1d4"}),
        ("| NPC | HD | AC | SKL |\n|-|-|-|-|\n| Elk | 2 | 12 | +2 |", {"skill": 2}),
    ],
)
def test_values_are_read_in_each_style(text, expected):
    creature = one(text)
    assert {field: creature.get(field) for field in ("name", *expected)} == {
        "name": "Elk"
    } | expected


@pytest.mark.parametrize("kind", ["Large Fairy-Sly-Chaotic", "Small/Large Mortal-Any Alignment"])
def test_a_level_before_the_figures_is_no_name(kind):
    entry = (
        "{}\nIt haunts the fords.\n" + kind + "\nLevel 2 AC 12 HP 2d8 (9)\nSpeed 30 Morale 6\n\n"
    )
    assert list(notes(entry.format("Ford Hag") + entry.format("Weir Boy"))) == [
        "Ford Hag",
        "Weir Boy",
    ]


def test_a_remark_in_a_list_is_no_name():
    text = "# Toll Men\n\n- they wait behind the old gate\n- AC 12, HD 1, ML 6\n"
    assert notes(text) == {"Toll Men": "they wait behind the old gate"}


@pytest.mark.parametrize("name", ["10 Foot Golem", "7 Headed Eel", "100 Year Toad"])
def test_a_measure_stays_in_the_name(name):
    assert one(f"{name}: AC 13, HD 2")["name"] == name


@pytest.mark.parametrize(
    "text",
    [
        "40 Thieves: AC 13, HD 2",
        f"40 Thieves\n{LINES}",
        f"## 40 Thieves\n\n{LINES}",
        f"## 40 Thieves\n\n{TABLE}",
        "| Stat | 40 Thieves |\n|-|-|\n| AC | 13 |\n| HD | 2 |",
        "| Name | AC | HD |\n|-|-|-|\n| 40 Thieves | 13 | 2 |",
    ],
)
def test_a_count_is_dropped_with_a_note(text):
    (note,) = read(text).notes
    assert note.endswith("Thieves: the `40` before its name is left out (a count).")


def test_remarks_among_the_values_become_notes():
    text = "Elk (HD 2; AC 12; MV 30; never slips on ice, nor on mud; Luck 4)"
    assert notes(text) == {"Elk": "never slips on ice, nor on mud"}


def test_the_tags_of_a_list_are_not_notes():
    assert notes("<ul>\n<li><b>Elk</b> HD 2 AC 12</li>\n</ul>\n<hr>") == {"Elk": ""}


@pytest.mark.parametrize("second", [TABLE, LINES])
@pytest.mark.parametrize("first", [TABLE, LINES])
@pytest.mark.parametrize("level", ["##", "###"])
def test_an_entry_keeps_its_sub_headings(first, second, level):
    text = (
        f"# Moor\n\n## Elk\n\n{first}\n### Rut\n\nIt charges.\n\n"
        f"{level} Calf\n\nIt is small.\n\n{second}\n## Weather\n\nIt rains.\n"
    )
    assert notes(text) == {"Elk": "Rut␤It charges.", "Calf": "It is small."}


def test_a_kind_that_refers_to_its_main_entry_gets_that_text():
    text = (
        f"## Deer\n\nKeen: Never surprised.\n\n### Elk\n\n{TABLE}\nKeen: See main entry.\n\n"
        f"### Roe\n\n{TABLE}\nIt is shy.\n"
    )
    assert notes(text) == {
        "Elk": "Keen: See main entry.␤Keen: Never surprised.",
        "Roe": "It is shy.",
    }


@pytest.mark.parametrize(
    "below",
    [
        f"### Elk\n\n{TABLE}",
        f"### Elk\n\n{LINES}",
        f"### Elk\n\n{LINES}\nSee main entry.",
        f"### Big ones\n\n#### Elk\n\n{TABLE}",
        "Elk: AC 13, HD 2",
        "| Name | AC | HD |\n|-|-|-|\n| Elk | 13 | 2 |",
    ],
)
def test_text_over_creatures_that_none_of_them_takes_is_pointed_out(below):
    result = read(f"## Deer\n\nThey are *never* surprised.\n\n{below}")
    assert result.other_notes == ["in.md, line 1: The text under `Deer` is in no creature's notes."]


@pytest.mark.parametrize(
    "text",
    [
        f"## Elk\n\nIt is *never* surprised.\n\n{TABLE}",
        f"## Elk\n\nIt is *never* surprised.\n\n{LINES}\n### Calf\n\n{LINES}",
        f"## Deer\n\nThey are never surprised.\n\n### Elk\n\n{TABLE}\nSee main entry.",
        f"## Deer\n\nThe Great Red Elk\n{LINES}",
        f"## Deer\n\n* {{1d4}} {{@mood}} elk\n{LINES}",
        f"## Weather\n\nIt rains all day.\n\n## Elk\n\n{TABLE}",
    ],
)
def test_text_that_is_taken_or_stands_over_no_creature_is_not(text):
    assert read(text).notes == []


def test_our_own_sign_for_a_line_break_is_read_as_one():
    assert one(f"Elk\n{LINES}\n␤It is shy. ␤It runs.")["notes"] == "It is shy.␤It runs."
    assert one("Red␤Elk: AC 13, HD 2")["name"] == "Red Elk"


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_any_line_end_reads_alike(end):
    front = "---\nstatblock: true\nname: Hen\nac: 11\nhd: 1\n---\n"
    text = f"{front}## Elk\n\n{TABLE}\nShy.\n\nRoe\n{LINES}"
    assert read(text.replace("\n", end)).creatures == read(text).creatures


@pytest.mark.parametrize(
    "layout",
    [
        "| Name | AC | HD | Notes |\n|-|-|-|-|\n| Elk | 13 | 2 | {} |",
        "| Name | AC | HD | Notes |\n|-|-|-|-|\n| [[Elk]] | 13 | 2 | {} |",
        f"# Elk\n\n{TABLE}| Notes | {{}} |",
        f"# Elk\n\n{TABLE}\n{{}}",
        f"# Elk\n\n{LINES}\n{{}}",
        "Elk: AC 13, HD 2; {}",
    ],
)
def test_long_text_is_kept_or_cut_with_a_note(layout):
    words = "it roams " * 1500 + "far"
    assert one(layout.format(words))["notes"] == words
    result = read(layout.format("it roams " * 5000))
    assert len(result.creatures[0]["notes"]) == limits.NOTES
    assert any("notes are cut" in note for note in result.notes)
