import pytest
from attrs import evolve

from beacon_engine.forecast.fights import play_fights
from beacon_engine.games import load_game
from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.history.building import check_homebrew
from beacon_engine.history.history import History
from beacon_engine.history.stored_state import store_state
from tests.support import Fight

GAME = load_game("wwn")
BOOK = RULEBOOK.printed
MINIMAL_ENTRIES = [
    *((kind, name, {}) for kind in ("wound", "condition", "boon") for name in BOOK.effects),
    *(("weapon", name, {"dmg": "1"}) for name in BOOK.weapon),
    *(("armor", name, {"ac": 11}) for name in BOOK.armor),
]
WEAPON_LINES = ["attack Rat 20", "attack Rat 2", "act reload", "execute Rat save=20"]
EFFECT_LINES = [
    *("act charge", "attack Rat 20", "act hold", "screen Isa", "defend Rat", "attack Rat 2"),
    *("shatter Rat 20 check=12 oppose=2", "shove Rat 20 prone check=12 oppose=2"),
    *("grapple Rat 20 check=12 oppose=2", "morale Rat 12", "instinct Rat 1"),
    *("strain Isa +99 forced", "damage Isa 9", "heal Isa 1", "next", "next", "next"),
]


def plays_out(fight):
    assert play_fights(GAME, fight.history.encounter, 1, range(1)).fights == 1
    assert list(GAME.view.entries(fight.history.table()))


@pytest.mark.parametrize(("table", "name", "entry"), MINIMAL_ENTRIES)
def test_any_printed_name_can_be_taken_by_a_minimal_entry(table, name, entry):
    homebrew = {table: {name: entry}}
    check_homebrew(GAME, homebrew)
    fight = Fight(
        "wwn",
        "option dice=auto",
        "add Kell pc hp=30",
        "add Isa pc hp=5",
        "add Rat hp=99 shield=yes dmg=Wpn shock=Wpn ml=7 inst=5",
        "start surprised=foes initiative=8,1",
        homebrew=homebrew,
    )
    if table == "weapon":
        fight.do(f"set Kell weapon={name}", *WEAPON_LINES).check("Kell", dmg="1", shock="none")
        fight.check("Rat", hp=97)
    elif table == "armor":
        fight.do(f"set Rat armor={name} shield=no", "attack Rat 11 3 with=dagger")
        fight.check("Rat", ac=11, hp=96)
    else:
        fight.do(*EFFECT_LINES, f"give Kell {name}")
        assert name in fight["Kell"]["effects"]
    plays_out(fight)


def test_a_replaced_effect_keeps_the_rules_that_go_by_its_name():
    homebrew = {"condition": {"prone": {"ac": -1}}, "boon": {"total-defense": {}}}
    fight = Fight("wwn", "add Kell pc hp=9", "add Rat x2 hp=9", homebrew=homebrew)
    fight.do("give rat1 prone", "defend rat2", "attack rat1 7 1 by=Kell")
    fight.check("Rat 1", ac=9, hp=8).check("Rat 2", ac=10)


@pytest.mark.parametrize(
    ("figures", "dmg", "shock"),
    [("", "1d2", "none"), ("dmg=Wpn+1 shock=Wpn+1", "1d6+1", "3/13"), ("dmg=2d4", "2d4", "none")],
)
def test_gear_and_effects_that_the_book_lacks_count_as_none(figures, dmg, shock):
    homebrew = {
        "weapon": {"glaive": {"dmg": "3d4", "shock": "2/16"}},
        "armor": {"bark": {"ac": 15}},
        "wound": {"venom": {"tick": "d4", "ac": -1}},
    }
    fight = Fight(
        "wwn",
        "option dice=auto",
        f"add Kell pc hp=9 weapon=glaive armor=bark {figures}",
        "add Rat hp=99",
        "give Kell venom",
        homebrew=homebrew,
    )
    fight.history = History(GAME, store_state(GAME, evolve(fight.history.encounter, homebrew={})))
    fight.do("start initiative=8,1", *WEAPON_LINES, "attack Rat 20 swarm=1", "next", "next")
    fight.check("Kell", hp=9, ac=10, dmg=dmg, shock=shock)
    plays_out(fight)
