"""Changing the library's homebrew, and an encounter's copy of it."""

import pytest

from beacon_engine.games import load_game
from beacon_engine.model.errors import Refusal
from beacon_saves import EncounterFile
from beacon_saves.encounters.starting import start_example
from beacon_saves.library import own_rules
from beacon_saves.library.library import Library

CHILL = '\n[wound.chill]  # from the north\ntext = "Cold."  # brr\nstride = 0.5\n'
SHEET = f"""\
# My things
[wound.rot]
text = "Smelly."
{CHILL}
# The hag's own
[[combatant]]
name = "Hag"
hp = 9
weapon = "maul"

[weapon.maul]
die = "d12"

[power.taint]
[[power.taint.always]]
effect = "rot"
# The end
"""


@pytest.fixture
def mine(home):
    (home / "library").mkdir(parents=True)
    (path := home / "library/mine.toml").write_text(SHEET)
    return path


@pytest.fixture
def library(mine):
    return Library(load_game("beacon-road"))


def test_a_change_touches_only_its_own_lines(mine, library):
    own_rules.save(
        library, "wound", "chill", "frost", {"text": "Icy.", "stride": "0.5", "acts": -1}
    )
    frost = '\n[wound.frost]  # from the north\ntext = "Icy."  # brr\nstride = 0.5\nacts = -1\n'
    assert mine.read_text() == SHEET.replace(CHILL, frost)


def test_deleting_keeps_the_comments_on_what_follows(mine, library):
    own_rules.delete(library, "wound", "chill")
    assert mine.read_text() == SHEET.replace(CHILL, "")


def test_records_under_headings_of_their_own_are_changed(mine, library):
    entry = {"always": [{"effect": "chill"}], "stress": 1}
    own_rules.save(library, "power", "taint", "taint", entry)
    assert library.homebrew["power"]["taint"] == entry
    assert mine.read_text().startswith(SHEET.partition("[power.taint]")[0])
    assert mine.read_text().endswith("# The end\n")


@pytest.mark.parametrize(
    "written", ['[weapon]\nmaul = { die = "d12" }\n', 'weapon.maul.die = "d12"\n']
)
def test_other_layouts_are_changed_too(mine, library, written):
    mine.write_text(f"# Kept\n{written}")
    own_rules.save(library, "weapon", "maul", "maul", {"die": "d4"})
    assert library.homebrew == {"weapon": {"maul": {"die": "d4"}}}
    own_rules.delete(library, "weapon", "maul")
    assert not library.homebrew.get("weapon")
    assert mine.read_text().startswith("# Kept\n")


def test_what_would_break_something_else_is_refused(mine, library):
    with pytest.raises(Refusal, match="Another rule needs rot"):
        own_rules.delete(library, "wound", "rot")
    with pytest.raises(Refusal, match="used by Hag"):
        own_rules.save(library, "weapon", "maul", "mallet", {"die": "d12"})
    with pytest.raises(Refusal, match="already have a wound called rot"):
        own_rules.save(library, "wound", "", "rot", {})
    assert mine.read_text() == SHEET


def test_an_update_brings_what_the_rule_names_and_needs_no_library_afterwards(mine, library):
    path = start_example("beacon-road")
    with EncounterFile(path, write=True) as file:
        file.do("set Brann powers=taint")
        with pytest.raises(Refusal, match="No homebrew here differs"):
            file.do("update taint")
    entry = {"always": [{"effect": "chill"}]}
    own_rules.save(library, "power", "taint", "taint", entry)
    with EncounterFile(path, write=True) as file:
        file.do("update taint")
    mine.unlink()
    with EncounterFile(path, write=True) as file:
        file.do("retract 1")  # the later steps are played again
        homebrew = file.history.encounter.homebrew
    assert homebrew["power"]["taint"] == entry
    assert "chill" in homebrew["wound"]
