"""Beacon Road characters, read from text and Markdown."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine.games import load_game
from beacon_engine.games.beacon_road.rules.presets import BUILDS
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import on_its_lines
from beacon_saves.importers import gather
from beacon_saves.library.library import Library

LINES = """\
Name: Odile Marsh
Archetype: Rogue
Bloodline: Elf
Tier: 1
BODY d8, MIND d4, WILL none
Actions: Finesse 2, Prowl 2, Hunt 1
Special Abilities: Vital Strike
Powers: Deep Cut, Off-Hand Strike
Gear: shortsword, dagger, light armor
"""
LISTS = """\
# Odile Marsh
*Tier 1 Elf Rogue*

## Attributes
- **BODY:** d8
- **MIND:** 1d4
- **WILL:** 0

## Action ratings
* 2 dots: Finesse, Prowl
* Hunt ●○○○

## Special Abilities
- [x] **Vital Strike.**

## Powers
### [[Deep Cut]]
### Off-hand strike

## Items
1. Shortsword
2. Dagger
3. Light armor
"""
TABLES = """\
| Name | Archetype | Bloodline | Tier |
|---|---|---|---|
| Odile Marsh | Rogue | Elf | I |

| BODY | MIND | WILL |
|:-:|:-:|:-:|
| d8 | d4 | none |

| Action | Rating | Action | Rating |
|---|---|---|---|
| Finesse | 2 | Prowl | 2 |
| Hunt | 1 | Sway | |

| Abilities | Vital Strike |
|---|---|
| Powers | Deep Cut, Off-Hand Strike |
| Weapons | Shortsword; Dagger |
| Armor | Light |
"""
PACKED = """\
Odile Marsh (Elf Rogue, Tier 1)
BODY  MIND  WILL
d8    d4    none
+2 Finesse, +2 Prowl, +1 Hunt. Ability: Vital Strike. Powers: Deep Cut; Off-Hand Strike
Gear
Shortsword
Dagger
Light armor
"""
FRONT_MATTER = """\
---
name: "Odile Marsh"
archetype: rogue
bloodline: elf
tier: 1
body: d8
mind: d4
will: none
finesse: 2
prowl: 2
hunt: 1
abilities: [Vital Strike]
powers:
  - deep-cut
  - off-hand-strike
gear: [shortsword, dagger, light armor]
---
"""
LAYOUTS = (LINES, LISTS, TABLES, PACKED, FRONT_MATTER)
ODILE = {
    "name": "Odile Marsh", "pc": True, "archetype": "rogue", "bloodline": "elf", "tier": 1,
    "body": "d8", "mind": "d4", "will": "none", "finesse": 2, "prowl": 2, "hunt": 1,
    "abilities": ["vital-strike"], "powers": ["deep-cut", "off-hand-strike"],
    "weapon": "shortsword", "weapons": ["dagger"], "armor": 2,
}  # fmt: skip


def read(text):
    return gather(Library(load_game("beacon-road")), [("sheet.md", text)])


@pytest.mark.parametrize("text", LAYOUTS)
def test_every_layout_gives_the_same_character(text):
    result = read(text)
    assert (result.creatures, result.notes, result.skipped) == ([ODILE], [], [])


@pytest.mark.parametrize("text", LAYOUTS)
@pytest.mark.parametrize("change", [str.upper, str.lower, lambda text: f"# Our crew\n\n{text}"])
def test_letter_case_and_a_title_change_nothing(text, change):
    (creature,) = read(change(text)).creatures
    assert creature | {"name": creature["name"].title()} == ODILE


@pytest.mark.parametrize("first", LAYOUTS)
@pytest.mark.parametrize("second", LAYOUTS)
def test_several_sheets_in_one_text(first, second):
    both = f"{first}\n{second.replace('Odile Marsh', 'Tam')}"
    assert read(both).creatures == [ODILE, ODILE | {"name": "Tam"}]


def test_what_is_not_understood_goes_to_the_notes_and_is_said():
    result = read(
        "# Hob\nWarrior\nBODY d7\nMIND d4\nHP 12/30\nStress: 2/9\nMIND d6\n"
        "Gear: fine mace, a lucky tooth\nPowers: Ice, Bash (upgraded), Moon Kick\n"
        "## Abilities\n- **Deadly.** Hits hard, and often.\n  - Once a day, Wreck 3\n- [ ] Mule\n"
        "## Rivals\n- A wizard\n\nHe once lost to a troll at Tier 3 cards.\n"
    )
    (hob,) = result.creatures
    notes = on_its_lines(hob.pop("notes"))
    assert hob == {
        "name": "Hob", "pc": True, "archetype": "warrior", "mind": "d4", "hp": 12, "max_hp": 30,
        "stress": 2, "max_stress": 9, "weapon": "mace", "abilities": ["deadly"],
        "powers": ["bash:upgraded", "moon-kick"],
    }  # fmt: skip
    for kept in ("d7", "MIND d6", "fine mace", "tooth", "Ice", "often", "Mule", "wizard", "troll"):
        assert kept in notes
    assert all(said in " ".join(result.notes) for said in ("Hob's notes", "d7", "`moon-kick`"))


@pytest.mark.parametrize("name", [name for name, build in BUILDS.items() if build.more_dots])
def test_a_starting_build_adds_its_dots_to_the_archetypes(name):
    build = BUILDS[name]
    dots = ", ".join(f"+{more} {action.title()}" for action, more in build.more_dots.items())
    ability = f" **{build.ability.replace('-', ' ').title()}.**" if build.ability else ""
    result = read(f"* **{name.title()}.** {dots}.{ability}")
    (creature,) = result.creatures
    mine, meant = (
        result.library.tried(fields)[1].stats
        for fields in (creature, {"name": "Any", "pc": True, "build": name})
    )
    assert (creature["name"], mine) == (name.title(), meant)


def test_a_sheet_with_no_archetype_is_a_creature_and_says_so():
    result = read("Bog Ogre\nHP 40, Tier 1, IRON 15\n")
    assert result.creatures == [{"name": "Bog Ogre", "hp": 40, "tier": 1, "iron": 15}]
    assert "not a PC" in result.notes[0]


def test_a_table_of_several_is_still_read_as_a_table():
    table = "| Name | HP | Tier |\n|---|---|---|\n| Rat | 3 | 0 |\n| Ox | 20 | 1 |\n"
    assert [each["name"] for each in read(f"{LINES}\n{table}").creatures][1:] == ["Rat", "Ox"]
    assert "pc" not in read("Name,Archetype,Tier\nGuard,warrior,1\n").creatures[0]


@pytest.mark.parametrize("first", ["Name", "Creature", ""])
@pytest.mark.parametrize("between", ["|", "\t", ","])
def test_a_table_whose_cells_are_words_of_a_sheet_holds_no_character(first, between):
    rows = f"{first},Archetype,Action,Tier\nGuard,warrior,skirmish,2\nSpy,rogue,finesse,1\n"
    assert read(rows.replace(",", between)).creatures == [
        {"name": "Guard", "archetype": "warrior", "action": "skirmish", "tier": 2},
        {"name": "Spy", "archetype": "rogue", "action": "finesse", "tier": 1},
    ]


@pytest.mark.parametrize(("boxes", "left"), [("□□□□", 4), ("[x][ ][ ][ ]", 3), ("■□□□", 1)])
def test_a_ticked_box_is_spent_and_a_solid_one_is_left(boxes, left):
    (hob,) = read(f"Hob\nWarrior\nArmor {boxes}\nRequires: BODY d6").creatures
    assert (hob["armor"], hob["max_armor"], hob["notes"]) == (left, 4, "Requires: BODY d6")


def test_the_usual_roll_is_read_and_a_rating_with_no_number_is_kept():
    (hob,) = read(
        "Hob, Tier 1 Warrior\nAction: Wreck\nRanged attribute: MIND\nActions: Hunt"
    ).creatures
    assert (hob["action"], hob["ranged_attribute"]) == ("wreck", "mind")
    assert hob["notes"] == "Actions: Hunt"


def test_prose_about_the_rules_is_no_character():
    with pytest.raises(Refusal, match="no creature"):
        read("# Tuesday\nThe wizard reached Tier 2 at last.\n- Requires: BODY d6, Prowl 2\n")


PIECES = [line for text in LAYOUTS for line in text.splitlines()]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=12)), st.sampled_from("\n |:"))
def test_no_text_raises_anything_but_a_refusal(pieces, between):
    with suppress(Refusal):
        assert all(each["name"] for each in read(between.join(pieces)).creatures)
