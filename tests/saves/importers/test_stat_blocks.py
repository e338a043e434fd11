"""Finding stat blocks, their names and their prose in lines of text."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine.games.wwn.importing.stat_lines import read_stat_lines
from beacon_engine.importing.reading import Reading
from beacon_engine.importing.text import numbered_lines
from beacon_engine.model import limits


def records(text):
    reading = Reading("in")
    read_stat_lines(numbered_lines(text), reading)
    return reading.records


def names(text):
    return [record.written["name"] for record in records(text)]


def values(text):
    (record,) = records(text)
    return " | ".join(f"{label}={value}" for label, value in record.labelled)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Elk: AC5[14](9 lame),HD½*,ML7", "AC=5[14](9 lame) | HD=½ | ML=7"),
        ("**AC**5 **HD**3 **Att**gore (1d6)", "AC=5 | HD=3 | Att=gore (1d6)"),
        ("Elk: AC7,HD2,2×hoof(1d4),MV90',F1", "AC=7 | HD=2 | MV=90' | F1=F1 | Attacks=2xhoof(1d4)"),
        ("Elk: AC 7, HD 2, ML 6; MV 30' when lame", "AC=7 | HD=2 | ML=6"),
        ("Elk: AC 7, HD 2; attacks 1 foe, flees", "AC=7 | HD=2"),
        ("Elk: HD 2, AC 13; Atk +2, Dmg 1d6", "HD=2 | AC=13 | Atk=+2 | Dmg=1d6"),
        (
            "Elk: HD 2; AC 7[12]; Atk 2 hooves (1d3), gore (1d6); AL N; Special: swims, digs.",
            "HD=2 | AC=7[12] | Atk=2 hooves (1d3), gore (1d6) | AL=N | Special=swims, digs.",
        ),
        (
            'Elk: AC 5; MV 9"; HD 2; hp 9; #AT 1; D 2-8',
            'AC=5 | MV=9" | HD=2 | hp=9 | #AT=1 | Dmg=2-8',
        ),
        ("Elk: HD 2 (hp 9), AC 13", "HD=2 (hp 9) | AC=13 | hp=9"),
        ("Elk: HD 1 hp AC 12 Move 30", "HD=1 hp | AC=12 | Move=30"),
        ("Elk: 2 HD, 9 hp, AC 12", "HD=2 | hp=9 | AC=12"),
        ("Elk, 2 HD\nAC 12, ML 7", "AC=12 | ML=7 | HD=2"),
        ("Elk: AC 12, HD 2, Luck 4, ML 7", "AC=12 | HD=2 | Luck=4 | ML=7"),
        ("Elk: HD 2 / Shock 2/AC 15 / AC 12", "HD=2 | Shock=2/AC 15 | AC=12"),
        ("Elk | AC 12 | HD 2 | ML 7", "AC=12 | HD=2 | ML=7"),
        ("Elk - AC 12 - HD 2 - ML 7", "AC=12 | HD=2 | ML=7"),
        ("Elk. AC 12. HD 2. ML 7.", "AC=12 | HD=2 | ML=7"),
        ("> - **AC:** 12\n> - **HD:** 2\n> - **Morale:** 7", "AC=12 | HD=2 | Morale=7"),
        ("AC: 12\n\nDiet: moss\n\nHD: 2\n\nMove (ft): 30", "AC=12 | Diet=moss | HD=2 | Move=30"),
        ("Armor Class\n12\nHit Dice\n2\nMorale\n7", "Armor Class=12 | Hit Dice=2 | Morale=7"),
        ("<b>AC</b> 12<br>HD 2<br/>ML 7", "AC=12 | HD=2 | ML=7"),
        ("AC: 12\nHD: 2\nAC: 15\nML: 7", "AC=12 | HD=2 | AC=15 | ML=7"),
        ("HD 1\nAC 12\nAttacks gore\nML 7", "HD=1 | AC=12 | Attacks=gore | ML=7"),
        ("Elk: HD 2, AC as leather", "HD=2 | AC=as leather"),
        ("HD: 2\nIt is shy.\nAC: 12", "HD=2 | AC=12"),
        ("AC: 12\nHD: 2\nMove:\nML: 7", "AC=12 | HD=2 | ML=7"),
        (
            "ARMOR CLASS: 5\n% IN LAIR: 5%\nHIT DICE: 2\nDAMAGE/ATTACK: 1-6, save or die",
            "ARMOR CLASS=5 | % IN LAIR=5% | HIT DICE=2 | DAMAGE/ATTACK=1-6, save or die",
        ),
    ],
)
def test_values_are_given_as_printed(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    "line",
    [
        "Elk: Armor Class 6 [13], Hit Dice 3 + 1 (14 hp), Att 2 x hoof (1d4) or 1 x gore (1d8 + "
        "fear), THAC0 16 [+3], MV 150' (50'), SV D12 W13 P14 B15 S16 (2), ML 7 (9 in rut), "
        "AL Neutral, XP 50",
        "Elk: HD 4, AC 13, Atk +5 x2, Dmg 1d8 + 1, Shock 2/AC 15, Move 40', ML 9, Save 13+",
        "Elk: HD 2; AC 7 [12]; Atk gore (1d6); Move 18; Save 16; AL N; CL/XP 2/30",
    ],
)
def test_a_line_reads_alike_wherever_it_is_wrapped(line):
    for width in range(12, len(line)):
        wrapped = textwrap.fill(line, width, break_on_hyphens=False)
        assert values(wrapped) == values(line), wrapped
        assert names(f"{wrapped}\n{wrapped}") == ["Elk", "Elk"], wrapped


@pytest.mark.parametrize(
    "text",
    [
        "The guards have AC 14 and HD 2 once they wake.",
        "If cornered it has AC 14, HD 3.",
        "A sergeant (AC 15, HD 3) leads them.",
        "Use AC 12 for the door. HD 3 creatures can force it.",
        "AC 15 is hard to hit for most, HD 3 is a lot at first level",
        "Cost: two imps (4 HD: 4 pt, fine AC: 1 pt)",
        "Name:\nAC:\nHD:\nMove:\nMorale:",
        "AC, HD and morale as a bear.",
        "Armor class measures defence.\nHit dice measure toughness.",
        "Armor Class\n15\n17\nHit Dice\n6\n8",
        "Plate gives AC 16.\n\nHD 3 is the most a henchman has.",
    ],
)
def test_prose_and_empty_labels_make_no_creature(text):
    assert names(text) == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Elk\nName: Red Elk\nAC: 12\nHD: 2", "Red Elk"),
        ("Name: Red Elk, AC 12, HD 2", "Red Elk"),
        ("# Deer\nElk\n- 2d4 **Red Elk**: AC 12, HD 2", "Red Elk"),
        ("# Deer\n\nRed Elk\n\nAC 12, HD 2", "Red Elk"),
        ("# Deer\n## Red Elk ##\nIt grazes on the high moor.\nAC 12, HD 2", "Red Elk"),
        ("## Red Elk\n### Stats\nClimate: cold\nAC: 12\nHD: 2", "Red Elk"),
        ("Red Elk\n===\n\nIt grazes.\n\nIt sleeps.\n\nAC 12, HD 2", "Red Elk"),
        ("Red Elk\nA shy beast that grazes on the high moor.\nAC 12, HD 2", "Red Elk"),
        ("It grazes on the high moor.\n\nAC 12, HD 2", ""),
        ("## Red Elk\n*Large beast, neutral*\nAC 12, HD 2", "Red Elk"),
        ("### Red Elk (AC 12, HD 2)", "Red Elk"),
        ("Shock Trooper: AC 12, HD 2", "Shock Trooper"),
        ("Speed Demon\nAC 12, HD 2", "Speed Demon"),
        ("Hydra (7 HD): AC 12, HD 7", "Hydra (7 HD)"),
        ("Hydra, 7 HD\nAC: 12\nHD: 7", "Hydra, 7 HD"),
        ("Behind the door are 3 ghouls (AC 6, HD 2, hp 9, ML 9) and a chest.", "ghouls"),
        ("**Red Elk.** It grazes on the moor. AC 12, HD 2", "Red Elk"),
        ("Red Elk: A shy beast of the moor. AC 12, HD 2", "Red Elk"),
    ],
)
def test_a_block_takes_the_nearest_name(text, name):
    assert names(text) == [name]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "block",
    [
        "{}: AC 12, HD 2, ML 7",
        "{}\nAC 12, HD 2, Save 14+",
        "{}\nAC: 12\nHD: 2\nML: 7",
        "{}\nFrequency: rare\nAC 12\nHD 2",
        "Name: {}\nHD: 2\nAC: 12",
        "- {}\n  - AC 12\n  - HD 2",
        "{} 2 12 +2 1d6 None 30' 7 5 +1 14+",
    ],
)
@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_blocks_that_follow_one_another_stay_apart(block, gap, case):
    expected = [case(name) for name in ("Elk", "Shock Eel", "Bog Owl")]
    found = records(case(gap.join(map(block.format, expected))))
    assert [(record.written["name"], record.prose) for record in found] == [
        (name, "") for name in expected
    ]
    assert len({record.labelled for record in found}) == 1


def test_two_blocks_may_share_a_line():
    assert names("Elk: AC 12, HD 2. Owl: AC 13, HD 1, ML 6.") == ["Elk", "Owl"]


def test_a_block_keeps_the_paragraphs_that_are_about_it():
    text = """\
# The moor
Nobody lives here.

## Elk
It grazes on
the high moor.

AC 12, HD 2, ML 7; rears when hurt

- **Antlers:** a charge has AC 10 and deals double.

### Habits
Sleeps by day.

## Birds
They nest in the rocks.

- Owl: AC 13, HD 1. Sees in the dark.
  - Hoots first.
- An empty nest.
"""
    assert [record.prose.splitlines() for record in records(text)] == [
        [
            "It grazes on the high moor.",
            "rears when hurt",
            "Antlers: a charge has AC 10 and deals double.",
            "Habits",
            "Sleeps by day.",
        ],
        ["Sees in the dark.", "Hoots first."],
    ]


PIECES = [
    *("AC", "HD", "hp", "Hit", "Dice", "Name", "Att", "for", "no Shock", "Special", "Elk", "the"),
    *("1", "12", "1d6", "+2", "½", " ", " ", "\n", "\n\n", "\n# ", "\n- ", "<br>", "**", "&#0;"),
    *",;:.()[]{}|\\-",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=40), st.integers(1, 30))
def test_any_text_is_read_and_no_value_outgrows_a_line(pieces, times):
    text = "".join(pieces) * times
    for record in records(text):
        assert 1 <= record.line <= text.count("\n") + 1
        assert all(0 < len(value) <= limits.NOTES for _, value in record.labelled)
