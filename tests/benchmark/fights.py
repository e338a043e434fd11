"""The encounters, the campaign and the library that the benchmark opens."""

from functools import cache
from random import Random

from beacon_saves import EncounterFile, places
from beacon_saves.encounters import file_format
from beacon_saves.library.sheet_writing import entry_text
from tests.support import beacon

PARTY = [f"add Ready {each}" for each in ("Warrior", "Rogue", "Technician", "Wizard")]


def encounter(name, *lines):
    beacon("new", name, "--seed", 1)
    assert beacon("do", name, *PARTY, *lines).exit_code == 0
    return places.find_encounter(name)


def fight_of(name, count, *more):
    imps = (f"add Ash Imp x{count - 4} hp=9999", "give imp1-3 burning 5 rounds=999")
    return encounter(name, *imps, *more, "start")


@cache
def small_fight():
    return fight_of("small", 12)


@cache
def four_against_six():
    return encounter("ten", "add Fire Fiend", "add Ash Imp x5")


def long_fight(steps):
    path, random = fight_of("long", 12), Random(1)
    history = EncounterFile(path).history
    lines = ["next", "next", "attack imp1 by=imp2", "damage imp3 1", "heal imp* 9"]
    with path.open("ab") as file:
        while len(history.steps) < steps:
            line = random.choices(lines, [10, 10, 10, 5, 1])[0]
            file.write(file_format.encode_record(history.do(line).record))
    return path


def campaign_of(count):
    """All but its last ten fights have been played and carried home."""
    beacon("campaign", "saga")
    assert beacon("do", "saga", *PARTY).exit_code == 0
    played = ("start", "next", "damage party 3", "next", "damage imp* 99", "finish")
    for number in range(count):
        beacon("new", f"fight {number}", "--campaign", "saga", "--seed", number)
        lines = ("add Ash Imp x4", *(played if number < count - 10 else ()))
        assert beacon("do", f"fight {number}", *lines).exit_code == 0
        assert beacon("do", "saga", "heal party 3").exit_code == 0
    path = places.find_campaign("saga")
    with EncounterFile(path, write=True) as file:
        assert len(file.state()["fights"]) == count
    return path


def stock_library(count):
    random = Random(1)
    words = ["ash", "bog", "cave", "dire", "elder", "frost", "grave", "iron", "marsh", "storm"]
    kinds = ["bear", "drake", "ghoul", "hag", "hound", "imp", "ogre", "rat", "troll", "wolf"]
    names = (
        f"{random.choice(words)} {random.choice(kinds)} of band {n}th".title() for n in range(count)
    )
    places.library_folder().mkdir(exist_ok=True)
    text = "".join(
        entry_text({"name": name, "hp": 20, "body": "d8", "weapon": "mace"}) for name in names
    )
    (places.library_folder() / "beacon-road.toml").write_text(text)
