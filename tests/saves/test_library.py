import re
import shutil
from pathlib import Path

import pytest

from beacon_engine import Refusal
from beacon_engine.games import load_game
from beacon_saves import EncounterFile, catalog, places
from beacon_saves.library.library import Library
from beacon_saves.library.storing import revise, store
from beacon_saves.settings import load_settings, remember
from tests.support import beacon, shown, small_disk

MINE = """# From the second session.
game = "beacon-road"

[[combatant]]
name = "Bog Troll"  # smells
hp = 30  # too many?
iron = 15

[[combatant]]
name = "Fire Fiend"
hp = 7
"""
FROZEN = Path(__file__).parents[1] / "frozen"


@pytest.fixture
def mine(home):
    (home / "library").mkdir(parents=True)
    (home / "library/beacon-road.toml").write_text(MINE)
    beacon("new", "fight")
    return home / "library/beacon-road.toml"


def added(*lines):
    assert beacon("do", "fight", *lines).exit_code == 0
    return shown("fight")["combatants"][-1]


def test_add_takes_the_whole_name_from_the_library_with_fields_overriding(mine):
    troll = added('add "bog troll" x2 hp=12')
    assert (troll["name"], troll["stats"]["max_hp"], troll["stats"]["iron"]) == (
        "Bog Troll 2",
        12,
        15,
    )
    assert added("add Bog Troll defense=9")["stats"]["iron"] == 9
    assert added("add Fire Fiend")["stats"]["hp"] == 7
    assert added("add Bog hp=2")["stats"]["iron"] == 8


def test_a_later_change_to_the_library_alters_no_encounter(mine):
    added("add Bog Troll", "damage bog 1")
    mine.unlink()
    assert added("amend 1 iron=3")["stats"]["hp"] == 29


def test_keep_stores_it_unhurt_keeps_comments_and_never_overwrites_silently(mine):
    added('add Imp x2 hp=10 attack="Claw, 1/d4!, iron, 2d4"', "damage imp2 3", "add Bog Troll hp=5")
    assert "Added to the library: Imp." in beacon("keep", "fight", "imp*").stdout
    assert added("add Imp")["stats"]["hp"] == 10
    before = mine.read_text()
    assert before.startswith(MINE)
    assert "--replace" in beacon("keep", "fight", "Bog Troll").stderr
    assert mine.read_text() == before
    beacon("keep", "fight", "Bog Troll", "--replace")
    assert mine.read_text() == before.replace("hp = 30", "hp = 5")


def test_an_entry_can_gain_attacks_and_be_removed(mine):
    library = Library(load_game("beacon-road"))
    troll = {
        "name": "Bog Troll",
        "attack": [{"name": "Club", "type": ["kinetic"]}],
        "hp": 30,
        "tier": 2,
    }
    revise(library, "Bog Troll", troll)
    assert library.creatures == {"Bog Troll": troll, "Fire Fiend": {"name": "Fire Fiend", "hp": 7}}
    revise(library, "Fire Fiend", None)
    assert list(library.creatures) == ["Bog Troll"]
    assert "# smells" in mine.read_text()


def test_one_broken_file_stops_nothing_and_is_named(mine):
    mine.with_name("broken.toml").write_text("[wound\n")
    result = beacon("do", "fight", "add Bog Troll")
    assert (result.exit_code, "broken.toml, line 1" in result.stderr) == (0, True)


def test_a_broken_file_is_never_written_over(mine):
    added("add Imp hp=3")
    mine.write_text(MINE + "oops")
    assert beacon("keep", "fight", "Imp").exit_code == 2
    assert mine.read_text() == MINE + "oops"


def test_a_bad_entry_is_named_with_its_line(mine):
    mine.write_text(MINE.replace("iron", "irn"))
    for result in (beacon("do", "fight", "add Bog Troll"), beacon("library")):
        assert (
            "beacon-road.toml, line 7: irn: There is no field `irn`. Did you mean `iron`?"
            in result.stderr
        )


def test_homebrew_goes_into_the_file_when_it_is_used_and_only_then(mine, home):
    mine.with_name("house.toml").write_text(
        '[wound.chilled]\ntick = ["d4"]\n[boon.unused]\n[weapon.maul]\ndie = "d12"\n'
        '[power.chill]\nroll = "utter/will"\nvs = ["ward"]\nhit = [{ effect = "chilled" }]\n'
    )
    added("add Hag hp=9 weapon=maul", "add Imp hp=9", "start", "next", "power chill Imp 12")
    shutil.rmtree(home / "library")
    assert added("next chilled=3")["stats"]["hp"] == 6
    carried = EncounterFile(places.find_encounter("fight")).history.encounter.homebrew
    assert {name for table in carried.values() for name in table} == {"chilled", "chill", "maul"}


def test_flat_rules_travel_in_the_file_and_in_a_sheet(mine, home, tmp_path):
    mine.with_name("house.toml").write_text(
        "[ability.plated]\nbox_stops = 10\n[ability.unused]\n[power.zap]\ndamage = 25\n"
    )
    added("add Hag hp=40 armor=2 reduction=2 damage_bonus=1 abilities=plated powers=zap")
    shutil.rmtree(home / "library")
    assert beacon("sheet", "fight", tmp_path / "out.toml").exit_code == 0
    assert beacon("new", "again", "--from", tmp_path / "out.toml").exit_code == 0
    assert beacon("do", "again", "power zap Hag by=Hag box=armor").exit_code == 0
    again = EncounterFile(places.find_encounter("again")).history.encounter
    assert [who.stats.hp for who in again.combatants.values()] == [40 - (25 + 1 - 2 - 10)]
    assert {name for table in again.homebrew.values() for name in table} == {"plated", "zap"}


def test_library_and_sheet_writes_are_atomic_on_a_full_disk(mine, tmp_path):
    added("add Imp hp=3")
    assert small_disk(len(MINE) + 5, "keep", "fight", "Imp").returncode == 2
    assert small_disk(20, "sheet", "fight", tmp_path / "out.toml").returncode == 2
    assert (mine.read_text(), list(mine.parent.iterdir())) == (MINE, [mine])
    assert not (tmp_path / "out.toml").exists()


def test_the_first_releases_library_sheet_and_settings_still_read(home):
    shutil.copytree(FROZEN / "home-1", home)
    assert load_settings().problems == []
    assert beacon("library", "--game", "beacon-road").exit_code == 0
    assert beacon("new", "fight", "--from", FROZEN / "sheet-1.toml").exit_code == 0
    assert added("add Bog Troll", "give bog frostbite 2")["stats"]["hp"] == 30


def test_a_mistake_in_the_settings_is_named_and_the_rest_holds(home):
    home.mkdir()
    places.settings_file().write_text(
        '# mine\ngame = "aspcets"\nascii = true\ncolour = '
        '1\n[rules."Beacon Road"]\ndice = "auto"\nease = "x"\n'
    )
    settings = load_settings()
    assert (settings.game, settings.ascii, settings.rules) == (
        "beacon-road",
        True,
        {"beacon-road": {"dice": "auto"}},
    )
    assert len(settings.problems) == 3
    assert "Did you mean `aspects`" in settings.problems[0]
    remember("light", "theme")
    assert (load_settings().theme, places.settings_file().read_text()[:6]) == ("light", "# mine")
    beacon("new", "fight")
    assert "?" not in beacon("do", "fight", "add A pc hp=3", "check A hunt").stdout


@pytest.mark.parametrize("title", ["../../escape", "/etc/passwd", "CON", "a\\b:c", "..."])
def test_a_title_never_decides_where_a_file_goes(mine, title):
    copy = catalog.duplicate(places.find_encounter("fight"), title)
    assert catalog.rename(copy, title).parent == places.encounters_folder()
    assert catalog.listings()[0].title in (title, "fight")
    assert len(catalog.listings()) == 2


def test_free_text_brings_in_no_homebrew_and_a_dotted_key_is_homebrew_too(mine):
    mine.with_name("house.toml").write_text('wound.burning = { tick = ["100"] }\n')
    added("add Imp hp=200", "note the barn is burning", "tag Imp burning")
    assert not EncounterFile(places.find_encounter("fight")).history.encounter.homebrew
    assert added("give Imp burning", "start", "next")["stats"]["hp"] == 100


def test_keep_tells_unlike_namesakes_apart(mine):
    added("add Orc x3 hp=5", "set orc3 max_hp=50")
    assert "Orc and Orc 3." in beacon("keep", "fight", "orc*").stdout


MISSPELT = "\n[condition.numb]\nchecks = -1\ncore = { acts_as = { slowd = 1 } }\n"


@pytest.mark.parametrize("entry", [MISSPELT, "\n[condition.none]\n", "\n[weapon.club]\ndie = 3\n"])
def test_a_refused_homebrew_entry_is_named_and_costs_nothing_else(mine, entry):
    mine.write_text(MINE + entry + '[wound.chilled]\ntick = ["d4"]\n[boon.odd]\nacts = "x"\n')
    result = beacon("do", "fight", "add Bog Troll", "give bog chilled")
    name = entry.split("]")[0].partition(".")[2]
    assert (result.exit_code, "[boon.odd]" in result.stderr) == (0, True)
    assert re.search(rf"beacon-road.toml, line 13: \D*{name}", result.stderr)
    homebrew = Library(load_game("beacon-road")).homebrew
    assert [name for entries in homebrew.values() for name in entries] == ["chilled"]


def test_a_refused_entry_that_others_use_loses_only_its_faulty_part(mine):
    mine.write_text(MINE + MISSPELT)
    mine.with_name("house.toml").write_text(
        '[power.chill]\nroll = "utter/will"\nvs = ["ward"]\nhit = [{ effect = "numb" }]\n'
    )
    imp = added("add Bog Troll", "add Imp hp=9", "start", "next", "power chill Imp 12")
    assert [effect["name"] for effect in imp["effects"]] == ["numb"]
    library = Library(load_game("beacon-road"))
    assert library.homebrew["condition"] == {"numb": {"checks": -1}}
    assert ["slowd" in fault for fault in library.check()] == [True]


def test_storing_never_writes_a_refused_entry_a_second_time(mine):
    mine.write_text(MINE + MISSPELT)
    library = Library(load_game("beacon-road"))
    stored = store(library, [{"name": "Imp", "hp": 3}], homebrew={"condition": {"numb": {}}})
    assert (stored.added, mine.read_text().count("numb")) == (["Imp"], 1)


def test_settings_with_a_key_twice_are_left_as_they_are():
    written = "[phones]\nport = 1\nport = 2\n"
    places.settings_file().parent.mkdir(parents=True, exist_ok=True)
    places.settings_file().write_text(written, "utf-8")
    with pytest.raises(Refusal, match="Not remembered"):
        remember(True, "phones", "trust")
    assert places.settings_file().read_text("utf-8") == written
