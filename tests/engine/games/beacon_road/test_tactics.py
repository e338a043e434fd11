"""Sensible play: small fights worked out by hand, and what must hold of any fight."""

import re
from typing import get_args

import pytest
from attrs import evolve

from beacon_engine.forecast.fights import dice_for, last_step, play_fight, play_fights
from beacon_engine.games.beacon_road.book import RULEBOOK, Irregular
from beacon_engine.games.beacon_road.rules.special_powers import SPECIAL_POWERS, Gist
from beacon_engine.games.beacon_road.tactics.kits import kit_of
from beacon_engine.rules.table import Table
from tests.support import Fight

READY = [f"add Ready {name}" for name in ("Warrior", "Rogue", "Technician", "Wizard")]
HOMEBREW = {
    "power": {
        "mend": {"healing": "10", "targets": 1},
        "blast": {"damage": "5", "vs": ["iron"]},
        "zap": {"damage": "3d6", "targets": 1, "stress": 3},
        "thorns": {"damage": "4", "targets": 1, "cost": "react"},
    }
}


def fight(*lines):
    return Fight("beacon-road", *lines, homebrew=HOMEBREW)


def striker(name, hp, roll, damage, more="", defense=11):
    """A number for `roll` is what it always comes to."""
    roll = roll if roll == "d20" else f"d20*0+{roll}"
    return f'add {name} hp={hp} defense={defense} attack="Hit, {roll}, iron, {damage}" {more}'


def forecast(played, style="sensible", fights=600):
    return play_fights(played.history.game, played.history.encounter, 1, range(fights), style)


def assert_wins(played, chance, style="sensible"):
    result = forecast(played, style)
    assert abs(result.share(result.party_wins) - chance) <= result.margin(result.party_wins) < 0.045


def logged(played, number=0, style="sensible"):
    """One fight played to its end, with words."""
    game, encounter = played.history.game, played.history.encounter
    table = Table(game, encounter, dice_for(f"1/{number}", style, True), last_step(encounter))
    play_fight(table, number)
    return table


def log(played, style="sensible"):
    return " ".join(event.text for event in logged(played, 0, style).events)


def test_healing_agrees_with_the_odds_by_hand():
    # The hero wins in round 3, after three attacks that each land half of the time.
    # Unhealed, all three must miss. Healed, one may hit: 4 ways in 8.
    played = fight(
        striker("Hero pc", 20, 11, 1, "max_stress=1 powers=mend"),
        striker("Foe", 5, "d20", 10, "extra_acts=-1"),
        "damage Hero 10",
        "counter Hero mend 1",
        "ambush Hero",
    )
    assert_wins(played, 4 / 8)
    assert_wins(played, 1 / 8, "plain")


def test_an_area_agrees_with_the_odds_by_hand():
    # Two blasts catch two foes each, and fell them on 6 or more. Any survivor kills the hero.
    played = fight(
        striker("Hero pc", 10, "d20", 5, "powers=blast"),
        striker("Foe x4", 5, 11, 100, defense=6),
        "ambush Hero",
    )
    assert_wins(played, (3 / 4) ** 4)
    assert forecast(played, "plain", 50).party_wins == 0


def test_a_reaction_agrees_with_the_odds_by_hand():
    # The foe has one blow, fatal on 11 or more. A Parry must roll higher, and its 20 explodes.
    played = fight(
        striker("Hero pc", 10, 11, 5, "body=d6 powers=parry"),
        striker("Foe", 5, "d20", 100, "extra_acts=-1"),
        "ambush Foe",
    )
    stands = sum(min(total, 19) / 20 for total in range(11, 21)) / 20
    assert 1 - stands == pytest.approx(0.615)
    assert_wins(played, 1 - stands)
    assert_wins(played, 1 / 2, "plain")


@pytest.mark.parametrize("set_piece", [False, True])
def test_no_example_does_worse_when_only_the_party_has_powers(set_piece):
    history = Fight.example("beacon-road", set_piece).history
    everyone = {
        key: who
        if who.side == "party"
        else evolve(who, stats=evolve(who.stats, sheet=evolve(who.stats.sheet, powers=())))
        for key, who in history.encounter.combatants.items()
    }
    encounter = evolve(history.encounter, combatants=everyone)
    plain, sensible = (
        play_fights(history.game, encounter, 1, range(40), style) for style in ("plain", "sensible")
    )
    assert sensible.party_wins >= plain.party_wins
    assert sensible.pc_down <= plain.pc_down


ABLE = (
    "hp=70 tier=1 body=d12 mind=d12 will=d12 weapon=longsword armor=2 shield=2 skirmish=3 wreck=2 "
    "finesse=2 prowl=2 command=2 study=3 survey=2 sway=2 hunt=2 utter=3 "
    "abilities=regeneration,mastermind,warded"
)
POWERS = [*RULEBOOK.printed.power, *HOMEBREW["power"]]
FOES = [
    ["Gang Enforcer x3", "Marsh Wolf x2"],
    ["Watch Captain", "Watch Soldier", "Watch Archer", "Alley Cutpurse", "Dock Thug"],
    ["Frost Imp", "Ash Imp", "Forest Fiend", "Fire Fiend"],
    ["Star Fiend", "Canal Ghost"],
    ["Earth Fiend", "Cave Bear", "Gutter Hound"],
]


def assert_plays_by_the_rules(played):
    game, encounter = played.history.game, played.history.encounter
    for number, style in enumerate(("sensible", "ruthless")):
        table = logged(played, number, style)
        assert table.warnings == []
        quiet = Table(game, encounter, dice_for(f"1/{number}", style), last_step(encounter))
        play_fight(quiet, number)
        assert quiet.freeze() == table.freeze()


@pytest.mark.parametrize("foes", FOES)
def test_the_library_plays_with_no_warning_and_alike_with_words(foes):
    assert_plays_by_the_rules(fight(*READY, *(f"add {name}" for name in foes)))


@pytest.mark.parametrize("first", range(12))
def test_every_power_plays_with_no_warning_and_alike_with_words(first):
    powers = POWERS[first::12]
    assert_plays_by_the_rules(
        fight(
            *(
                f"add Hero{n} pc {ABLE} powers={name}"
                for n, name in zip("ABCDE", powers, strict=False)
            ),
            *(f"add Foe{n} {ABLE} powers={name}" for n, name in zip("ABCDE", powers, strict=False)),
        )
    )


def test_the_party_focuses_and_ruthless_foes_do_too():
    played = fight(
        striker("Ann pc", 30, 11, 5),
        striker("Bo pc", 40, 11, 5),
        striker("Ogre", 20, 11, 1),
        striker("Rat", 15, 11, 1),
    )
    assert re.findall(r"(?:Ann|Bo) attacks (\w+)", log(played)) == ["Rat"] * 3 + ["Ogre"] * 4
    for style, hit in (("sensible", {"Ann", "Bo"}), ("ruthless", {"Ann"})):
        assert set(re.findall(r"(?:Ogre|Rat) attacks (\w+)", log(played, style))) == hit


def test_a_pc_is_rash_to_finish_a_foe_before_it_strikes():
    hero = striker("Hero pc", 30, 15, 5)
    assert "attacks Hero" not in log(fight(hero, striker("Foe", 5, 15, 5)))
    assert "rash" not in log(fight(hero, striker("Foe", 10, 15, 5)))


def test_homebrew_is_used_until_the_stress_limit():
    played = fight(striker("Hero pc", 30, 11, 1, "powers=zap"), striker("Foe", 60, 1, 1))
    assert log(played).count("uses zap") == 2


def test_a_foe_strikes_back_with_its_reacts():
    played = fight(striker("Hero pc", 30, 11, 2), striker("Foe", 6, 1, 1, "powers=thorns"))
    assert logged(played).combatants[played["Hero"]["id"]].stats.hp == 30 - 2 * 4


def test_a_pc_resists_to_stay_up_only_with_room_for_a_botch():
    lines = striker("Hero pc", 10, 11, 5), striker("Foe", 5, 11, 12, "extra_acts=-1"), "ambush Foe"
    assert forecast(fight(*lines), fights=5).party_wins == 5
    assert forecast(fight(*lines, "stress Hero +3"), fights=5).party_wins == 0


def test_a_sturdy_pc_takes_the_hit_that_would_fell_another():
    played = fight(
        striker("Ann pc", 5, 11, 5),
        striker("Bo pc", 40, 11, 5),
        striker("Foe", 5, 11, 12, "extra_acts=-1"),
        "ambush Foe",
    )
    assert "Bo takes the hit for Ann" in log(played, "ruthless")


def test_the_dying_are_healed_before_their_wounds_finish_them():
    played = fight(
        striker("Ann pc", 20, 11, 1),
        striker("Bo pc", 20, 11, 1, "powers=mend"),
        striker("Foe", 6, 1, 1),
        "damage Ann 25",
        "give Ann bleeding 2",
        "ambush Bo",
    )
    assert (forecast(played, fights=30).pc_dead, forecast(played, "plain", 30).pc_dead > 5) == (
        0,
        True,
    )


def test_a_beacon_point_keeps_a_pc_from_death():
    played = fight(striker("Hero pc", 10, 1, 1, "beacon_points=1"), striker("Foe", 5, 11, 100))
    assert "cling to life" in log(played)


def test_what_cannot_be_used_is_listed():
    played = fight(*READY, "add Odd hp=5 powers=fireball,juggle abilities=reflexes")
    unused = played.history.game.tactics.unused(played.history.table())
    assert [(who.name, name) for who, name in unused] == [
        ("Ready Rogue", "dodge"),
        ("Ready Technician", "shadowstep"),
        ("Ready Wizard", "plasmic-cage"),
        ("Odd", "juggle"),
        ("Odd", "reflexes"),
    ]


def test_between_fights_wounds_ease_the_dying_wake_and_healers_heal():
    played = fight(
        striker("Ann pc", 20, 11, 1, "armor=2"),
        striker("Bo pc", 20, 11, 1, "powers=mend"),
        "counter Bo mend 1",
        "damage Ann 22",
        "stress Bo +3",
        "give Bo burning 3",
    )
    game = played.history.game
    table = Table(game, played.history.encounter, dice_for("1", "sensible", True))
    game.tactics.between_fights(table)
    ann, bo = table.everyone
    assert (ann.stats.state, len(ann.stats.traumas), bo.effects) == ("up", 1, ())
    assert game.tactics.reserves(table, ann) == {"HP": (11, 20), "stress": (8, 8), "boxes": (2, 2)}
    assert game.tactics.reserves(table, bo) == {"HP": (20, 20), "stress": (5, 8), "mend": (0, 1)}
    assert table.warnings == []


def test_each_power_with_a_function_says_so_in_its_entry():
    said = {name: each.plays_as for name, each in RULEBOOK.printed.power.items() if each.plays_as}
    assert said == {name: name for name in SPECIAL_POWERS}
    assert set(get_args(Irregular)) == {"", *SPECIAL_POWERS}


@pytest.mark.parametrize(
    "name",
    [name for name, rule in SPECIAL_POWERS.items() if rule.gist != Gist() or rule.targets],
)
def test_a_copy_under_another_name_is_played_as_the_books_power_is(name):
    def played_with(power):
        played = Fight(
            "beacon-road",
            f"add Hero pc {ABLE} max_stress=40 powers={power}",
            striker("Friend pc", 40, 15, 25),
            striker("Ward pc", 10, 1, 1, defense=1),
            striker("Foe x2", 90, "d20", 15),
            "damage Ward 12",
            "give Ward burning 3",
            homebrew={"power": {"knack": RULEBOOK.as_printed["power"][name]}},
        )
        table = played.history.table()
        kit = kit_of(table, next(iter(table.everyone)))
        [move] = [*kit.actions, *kit.guards]
        return move.purpose, move.times, move.healing, forecast(played, fights=5).costs

    assert played_with("knack") == played_with(name)


def test_a_copy_of_parry_costs_its_own_stress_and_uses():
    ward_off = RULEBOOK.as_printed["power"]["parry"] | {"stress": 2}
    played = Fight(
        "beacon-road",
        striker("Hero pc", 90, 11, 1, "max_stress=9 body=d12 skirmish=3 powers=ward-off"),
        striker("Foe", 5, 11, 30, "extra_acts=-1"),
        "counter Hero ward-off 1",
        homebrew={"power": {"ward-off": ward_off}},
    )
    assert re.search(r"Hero parries.*?Hero takes 2 stress", log(played))
    assert log(played).count("Hero parries") == 1
