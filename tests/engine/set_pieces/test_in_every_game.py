"""What each game must do for a set piece: spend and refill counters, and report harm."""

import pytest

from beacon_engine import GAMES
from beacon_engine.forecast.fights import play_fights
from beacon_engine.language.completion import complete
from tests.support import Fight

WEAPONS = {"weapon": {"bow": {"damage": "d6"}, "doom": {"damage": "99"}}}
SHEETS = {
    "beacon-road": "hp=20 defense=10",
    "wwn": "hp=20 hd=2 ac=10",
    "beacon-ttrpg": "hp=20",
    "aspects": "strength=d20",
}


def duel(game, *lines, foe=""):
    fields = SHEETS[game]
    adds = (f"add Vex pc {fields}", f"add Ogre {fields} {foe}", "option dice=auto")
    return Fight(game, *adds, *lines, homebrew=WEAPONS if game == "beacon-ttrpg" else None)


def left(fight, who="Ogre"):
    return fight[who]["counters"][0]["left"]


def offers(fight):
    return len(fight.state["offers"])


@pytest.mark.parametrize(
    ("game", "foe", "name", "line"),
    [
        ("beacon-road", 'attack="Breath, d20!, iron, 1"', "Breath", "attack Vex by=Ogre"),
        ("beacon-road", "weapon=light-crossbow", '"Light crossbow"', "attack Vex by=Ogre"),
        ("beacon-road", "utter=2 will=d6", '"Ice Dart"', "power ice-dart Vex by=Ogre"),
        ("beacon-road", "powers=howl", "Howl", "power howl by=Ogre"),
        ("beacon-road", "abilities=meditation", "Meditation", "power meditation by=Ogre"),
        ("beacon-road", "powers=parry", "Parry", "attack Ogre 12 1 by=Vex parry=3"),
        ("wwn", "weapon=large-bow", '"Large bow"', "attack Vex by=Ogre"),
        ("wwn", "", "Dagger", "execute Vex with=dagger by=Ogre"),
        ("wwn", "", '"Glass Lance"', "cast glass lance by=Ogre"),
        ("beacon-ttrpg", "weapon=bow", "Bow", "attack Vex by=Ogre"),
        ("beacon-ttrpg", "dmg=1", "Bow", "attack Vex with=bow by=Ogre"),
        ("beacon-ttrpg", "weapon=bow", "Bow", "react Ogre counterattack 5 at=Vex"),
        ("aspects", "", '"Bog Curse"', "act bog curse by=Ogre"),
    ],
)
def test_a_name_spends_its_counter_and_an_empty_one_only_warns(game, foe, name, line):
    fight = duel(game, f"counter Ogre {name} 2", "counter Ogre Other 1", line, foe=foe)
    assert [each["left"] for each in fight["Ogre"]["counters"]] == [1, 1]
    fight.do(f"counter Ogre {name} -1", line)
    assert f"has no {name.strip(chr(34))} left" in fight.warnings


def test_a_power_is_spent_once_however_many_attacks_it_makes():
    counters = ("counter Ogre double-strike 3", "counter Ogre mace 5")
    fight = duel("beacon-road", *counters, "power double-strike Vex by=Ogre", foe="weapon=mace")
    assert [each["left"] for each in fight["Ogre"]["counters"]] == [2, 3]


def test_a_shove_spends_no_shot():
    lines = ("counter Ogre Bow 2", "attack Vex 1 shove by=Ogre")
    assert left(duel("beacon-ttrpg", *lines, foe="weapon=bow")) == 2


@pytest.mark.parametrize("game", GAMES)
def test_a_rest_refills_what_says_so(game):
    fight = duel(game, "counter Vex Rage 2 refresh=rest", "counter Vex Bolts 2")
    fight.do("counter Vex Rage -2", "counter Vex Bolts -2", "rest Vex")
    assert [each["left"] for each in fight["Vex"]["counters"]] == [2, 0]


@pytest.mark.parametrize(
    ("game", "foe", "name"),
    [
        ("beacon-road", 'attack="Doom, 9/d20!, iron, 99"', "Doom"),
        ("beacon-ttrpg", "weapon=doom grit=30", "Doom"),
        ("wwn", "weapon=dagger dmg=99 atk=30", "Dagger"),
    ],
)
def test_the_forecast_makes_no_attack_that_is_spent(game, foe, name):
    fight = duel(
        game, "set Vex max_hp=90 hp=90", "set Ogre hp=6", f"counter Ogre {name} 9", foe=foe
    )
    armed = play_fights(fight.history.game, fight.history.encounter, 1, range(5))
    fight.do(f"counter Ogre {name} -9")
    spent = play_fights(fight.history.game, fight.history.encounter, 1, range(5))
    assert (armed.pc_down > 0, spent.pc_down) == (True, 0)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("event", ["hurt", "half", "down"])
def test_harm_fires_triggers_in_a_forecast(game, event):
    fight = duel(game, f"add Mira pc {SHEETS[game]}")
    before = play_fights(fight.history.game, fight.history.encounter, 1, range(4))
    fight.do(f'when {event}=Ogre "remove party"')
    after = play_fights(fight.history.game, fight.history.encounter, 1, range(4))
    assert (before.party_wins > 0, after.party_wins) == (True, 0)


@pytest.mark.parametrize("game", GAMES)
def test_a_repeating_half_fires_as_it_is_crossed_and_not_at_the_last_blow(game):
    fight = duel(game, 'when half=Ogre "note half" repeat')
    table = fight.history.table()
    _, most = table.rules.health(list(table.everyone)[1])
    fight.do(f"damage Ogre {(most - 1) // 2}")
    assert offers(fight) == 0
    assert offers(fight.do("damage Ogre 1")) == 1
    assert offers(fight.do("damage Ogre 30")) == 1


@pytest.mark.parametrize("repeat", ["", "repeat"])
def test_a_wound_passes_half_on_the_way_and_is_no_fall(repeat):
    triggers = (f'when half=Vex "note half" {repeat}', 'when down=Vex "note down"')
    fight = duel("beacon-ttrpg", "set Vex max_wounds=2", *triggers, "damage Vex 20")
    assert (fight["Vex"]["hp"], offers(fight)) == (20, 1)
    assert fight.do("damage Vex 20").state["offers"][-1]["event"] == "down=Vex"


def test_in_aspects_down_is_a_failed_save_and_fatigue_halves_nothing():
    fight = duel("aspects", 'when half=Ogre "note half"', 'when down=Ogre "note down"')
    assert offers(fight.do("fatigue Ogre 3")) == 0
    assert offers(fight.do("damage Ogre 21 save=90 injury=2")) == 1
    assert offers(fight.do("damage Ogre 1 save=1")) == 2


@pytest.mark.parametrize("game", ["beacon-road", "wwn"])
def test_the_dying_are_down(game):
    fight = duel(game, 'when down=party "note down"', "damage Vex 20")
    assert (fight["Vex"]["state"], offers(fight)) == ("dying", 1)


def test_any_member_of_the_acting_group_is_on_its_own_turn():
    fight = duel("beacon-road", "add Imp x2 hp=9 group=yes", "start", "next imp1")
    fight.do("give imp2 dazed", "attack Vex 1 by=imp2")
    assert fight.warnings == ""
    fight.do("give imp2 hastened", "attack imp2 9 1 by=Vex", "power fog by=imp2")
    assert fight.history.steps[-1].command.verb == "power"
    fight.check("Imp 2", hp=8, acts=0, reacts=1)


@pytest.mark.parametrize(("game", "verb"), [("aspects", "act"), ("wwn", "cast")])
def test_what_spends_a_counter_by_name_completes_the_actors_own(game, verb):
    fight = duel(game, 'counter Ogre "Bog Curse" 2', "counter Vex Bolt 2", "start", "next Ogre")

    def offered(words):
        found = complete(f"{verb} {words}", fight.history.scope()).suggestions
        return [each.text for each in found]

    spells = ["boneshaper", "boreal-wings"] if verb == "cast" else []
    assert offered("bo") == ['"Bog Curse"', *spells]
    assert (offered("by=Vex bo"), offered("a bo")) == (["Bolt", *spells], [])
    assert left(fight.do(f"{verb} {offered('bo')[0]}")) == 1


@pytest.mark.parametrize("game", ["beacon-road", "wwn", "beacon-ttrpg"])
@pytest.mark.parametrize("before", [(), ("start",), ("start", "next Ogre")])
def test_a_dead_attacker_is_said_to_be_dead(game, before):
    fight = duel(game, *before, "damage Ogre 200", "attack Vex by=Ogre")
    assert fight.warnings.count("Ogre is dead, and should not act.") == 1
    assert "left" not in fight.warnings
