"""Markdown notes: their tables, fences and front matter, and where names and prose come from."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES, Refusal
from beacon_engine.games import load_game
from beacon_saves.importers import gather
from beacon_saves.importers.formats import read_records
from beacon_saves.library.library import Library

UPRIGHT = "| AC | 13 |\n|---|---|\n| HD | 2 |\n| Morale | 7 |\n"
FENCE = "```statblock\nac: 13\nhd: 2\nmorale: 7\n```\n"
FRONT = "---\nstatblock: true\nname: Moor Hen\nac: 13\nhd: 2\n---\n"
HEN = ("Moor Hen", 13, 2, 7)


def read(text, game="wwn", source="in"):
    return gather(Library(load_game(game)), [(source, text)])


def stats(text, source="in"):
    result = read(text, source=source)
    assert result.skipped == []
    return [(c["name"], c.get("ac"), c.get("hd"), c.get("ml")) for c in result.creatures]


def records(text, game="wwn"):
    return read_records(text, "in.md", load_game(game)).records


def quoted_in(text, title="[!infobox]"):
    return "".join(f"> {line}\n" for line in [title, *text.splitlines()])


LAYOUTS = {
    "upright": UPRIGHT,
    "no outer bars": "AC | 13\n:-|-:\nHD | 2\nMorale | 7",
    "empty header": "| | |\n|-|-|\n|**Armor Class:**|13|\n|**Hit Dice:**|2|\n|**ML**|7|",
    "a header of its own": "| Stat | Value |\n|-|-|\n| AC | 13 |\n| HD | 2 |\n| ML | 7 |",
    "side by side": "| AC | 13 | HD | 2 |\n|-|-|-|-|\n| XP | 20 | ML | 7 |",
    "one row": "| AC | HD | ML |\n|-|-|-|\n| 13 | 2 | 7 |",
    "rows of labels": "| AC | HD |\n|-|-|\n| 13 | 2 |\n| **ML** | **XP** |\n| 7 | 20 |",
    "two tables": "| AC | HD |\n|-|-|\n| 13 | 2 |\n\n| ML | XP |\n|-|-|\n| 7 | 20 |",
    "labels in cells": "| **AC** 13 | **HD:** 2 |\n|-|-|\n| ML 7 | XP 20 |",
    "callout": quoted_in(UPRIGHT),
    "indented": "".join(f"    {line}\n" for line in UPRIGHT.splitlines()),
    "fence": FENCE,
    "fence in a callout": quoted_in(FENCE),
    "fence in a fence": f"````ad-note\n{FENCE}````",
    "yaml fence": FENCE.replace("statblock", "yaml"),
    "plain fence": "```\nAC 13, HD 2, ML 7\n```",
    "table in a fence": f"~~~\n{UPRIGHT}~~~",
    "under a heading of its own": f"### Stats\n{UPRIGHT}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_creature_reads_the_same_in_every_layout(layout):
    text = f"# Birds\n\n## Moor Hen\n\nIt nests in the reeds.\n\n{LAYOUTS[layout]}"
    assert stats(text) == [HEN]


@pytest.mark.parametrize("block", [UPRIGHT, FENCE])
@pytest.mark.parametrize(
    "above",
    [
        "",
        "Moor Hen\n========\n\n",
        "# Birds\n\n**Moor Hen**\n\n",
        "# Moor Hen\n*Small bird*\n\n",
        "## [[Birds/hen|Moor Hen]] ##\n\n---\n\n",
        "> [!note]- Moor Hen\n\n",
    ],
)
def test_a_nameless_block_is_named_from_above_or_else_by_its_file(above, block):
    source = "birds/other.md" if above else "birds/Moor_Hen.md"
    assert stats(above + block, source) == [HEN]


@pytest.mark.parametrize(
    "top", ["| Name | Moor Hen |", "| Moor Hen | |", "| Stat | Moor Hen |", "| | Moor Hen |"]
)
def test_an_upright_table_may_hold_its_name(top):
    assert stats(f"# Birds\n{top}\n|-|-|\n| AC | 13 |\n| HD | 2 |\n| ML | 7 |") == [HEN]


def test_creatures_may_stand_in_columns():
    text = "| | Moor Hen | Coot |\n|-|-|-|\n| AC | 13 | 14 |\n| HD | 2 | 3 |\n| ML | 7 | |"
    assert stats(text) == [HEN, ("Coot", 14, 3, 7)]


def test_names_in_rows_lose_their_marks_and_a_dash_row_ends_nothing():
    text = (
        "Name | AC | HD\n-|-|-\nRook &amp; Daw | 11 | 1\n- | - | -\n[[Birds/a\\|Coot]] | 12 | 1\n"
        "---|---|---\n[[b|Teal]] | 13 | 1\nGreat<br>Auk | 14 | 1\nTern \\| Gull | 15 | 1"
    )
    names = ["Rook & Daw", "Coot", "Teal", "Great Auk", "Tern | Gull"]
    assert stats(text) == [(name, ac, 1, None) for ac, name in enumerate(names, 11)]


def test_tables_after_one_another_are_read_apart():
    coot = UPRIGHT.replace("| AC | 13 |\n|---|---|", "| Coot | |\n|-|-|\n| AC | 14 |")
    text = f"# Moor Hen\n{UPRIGHT}\n{coot}\n| Name | AC | HD |\n|-|-|-|\n| Teal | 12 | 1 |"
    assert stats(text) == [HEN, ("Coot", 14, 2, 7), ("Teal", 12, 1, None)]


def test_a_table_of_encounters_may_hold_stat_lines():
    text = "| d4 | What | Stats |\n|-|-|-|\n| 1 | Moor Hen | AC 13, HD 2, ML 7 |\n| 2 | Fog | |"
    assert stats(text) == [HEN]


@pytest.mark.parametrize(
    "text",
    [
        "| Armor | AC | Move |\n|-|-|-|\n| Mail | 15 | 20 |",
        "| Level | Hit Dice | Attack |\n|-|-|-|\n| 1 | 1 | +1 |",
        "| Name | Price |\n|-|-|\n| Rope | 2 |",
        "| AC | |\n|-|-|\n| HD | |",
        "```encounter\nname: Ford\ncreatures:\n - Hen, HP 4, AC 12\n```",
        "```yaml\nname: Ford\nwidth: 3\n```",
        "---\nname: Ford\nac: 12\nhp: 4\n---\nA shallow place.",
        "Roll as for a goose of that size, AC, HD, and all the rest of it\nthen, 12, 3, or so",
    ],
)
def test_what_is_about_something_else_makes_no_creature(text):
    assert records(text) == []


def test_a_bad_header_costs_only_its_own_table():
    result = read(f"| Name | HD | Morael |\n|-|-|-|\n| Coot | 1 | 7 |\n\n# Moor Hen\n{UPRIGHT}")
    assert [creature["name"] for creature in result.creatures] == ["Moor Hen"]
    assert [where for where, _ in result.skipped] == ["in, line 1"]
    assert "Did you mean `ml`?" in result.skipped[0].why


@pytest.mark.parametrize(
    "text",
    [
        FRONT + FENCE,
        FRONT + FENCE.replace("ac: 13", "name: moor hen\nac: 13"),
        f"{FRONT}# Moor Hen\n{UPRIGHT}",
        f"{FRONT}Moor Hen: AC 13, HD 2, ML 7",
        f"My birds\n\n{FRONT}{FENCE}",
        f"# Birds\n\nKept since spring.\n\n{FRONT}# Moor Hen\n{FENCE}",
        f"---\nstatblock: inline\nname: Moor Hen\n---\n{FENCE}",
        FRONT.replace("hd: 2", "hd: 2\nml: 7") + "```statblock\nmonster: Moor Hen\n```",
    ],
)
def test_a_creature_given_twice_in_a_note_is_one(text):
    assert stats(text, "hen.md") == [HEN]


def test_front_matter_wins_over_a_fence_and_says_so():
    result = read(FRONT + FENCE.replace("13", "15"))
    assert result.creatures[0]["ac"] == 13
    assert any("The front matter's `ac` is kept" in note for note in result.notes)


def test_creatures_come_in_the_order_of_the_note():
    rows = "| Name | AC | HD |\n|-|-|-|\n| Teal | 12 | 1 |"
    csv = "```csv\nName,AC,HD\nTern,12,1\n```"
    text = f"{FRONT}Coot: AC 12, HD 1\n\n{rows}\n\n# Rail\n{FENCE}\n{csv}\nAuk: AC 12, HD 1"
    found = [(record.written["name"], record.line) for record in records(text)]
    assert found == [
        ("Moor Hen", 1), ("Coot", 7), ("Teal", 11), ("Rail", 14), ("Tern", 22), ("Auk", 24),
    ]  # fmt: skip


def test_the_body_describes_its_front_matter():
    (hen,) = records(f"{FRONT}![[hen.png]]\n\nIt *hides* in\nthe [[Reeds]].\n\n## Lair\n\n- A raft")
    assert hen.prose == "It hides in the Reeds.\nA raft"


def test_a_table_or_fence_takes_the_text_under_its_own_heading():
    text = f"Intro.\n\n# Hen\nShy.\n\n{UPRIGHT}\n- **Dive:** Gone.\n\n# Coot\n{FENCE}\nBold."
    assert [record.prose for record in records(text)] == ["Shy.\nDive: Gone.", "Bold."]


@pytest.mark.parametrize(
    ("game", "table", "fields"),
    [
        ("beacon-road", "| HP | 9 |\n|-|-|\n| IRON | 12 |", {"hp": 9, "iron": 12}),
        ("beacon-ttrpg", "| HP | Dodge |\n|-|-|\n| 9 | 8 |", {"hp": 9, "dodge": 8}),
        (
            "aspects",
            "| STR | d12 |\n|-|-|\n| Wit | d4 |\n| Sense | d6 |",
            {"strength": "d12", "wit": "d4", "sense": "d6"},
        ),
    ],
)
def test_every_game_reads_a_creature_from_a_grid(game, table, fields):
    assert read(f"# Ox\n{table}", game).creatures == [{"name": "Ox", **fields}]


def test_a_column_that_only_begins_like_ours_is_no_slip():
    result = read("name,hp,initiativeBonus\nOx,9,2")
    assert result.creatures == [{"name": "Ox", "hp": 9}]
    assert result.remarks() == ["Columns ignored: initiativeBonus."]


def test_an_old_school_table_is_read_by_all_its_labels():
    result = read("| Name | AC | HD | THAC0 | Save As |\n|-|-|-|-|-|\n| Ox | 7 | 3 | 17 | F2 |")
    (ox,) = result.creatures
    assert (ox["ac"], ox["atk"]) == (12, 2)
    assert "THAC0" not in result.ignored


def test_a_note_that_opens_with_a_template_mark_is_not_json():
    assert stats(f"{{{{date}}}}\n\n# Moor Hen\n{UPRIGHT}") == [HEN]


_PIECES = [
    *"|\n\n\n\\>#-*:= \r\x00\x0c\u2028",
    *("```", "```statblock\n", "```csv\n", "---\n", "|-|-|\n", "[[", "]]", "<br>", "&#0;", "[!a]"),
    *("| AC ", "| HD ", "| Name ", "| 13 ", "| HP ", "name: ", "statblock: true\n", "Hen", FRONT),
    *LAYOUTS.values(),
]


@settings(max_examples=200)
@given(
    pieces=st.lists(st.sampled_from(_PIECES) | st.text(max_size=3), max_size=14),
    game=st.sampled_from(list(GAMES)),
)
def test_any_note_gives_named_creatures_or_a_refusal(pieces, game):
    try:
        said = [creature["name"] for creature in read("".join(pieces), game, "in.md").creatures]
    except Refusal as refusal:
        said = [str(refusal)]
    assert said
    assert all(said)
