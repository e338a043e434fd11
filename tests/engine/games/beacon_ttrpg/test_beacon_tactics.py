"""Sensible and ruthless play in BEACON."""

from random import Random

import pytest
from attrs import evolve

from beacon_engine.rules import turns
from tests.played_out import agrees, forecast, log, named, played, unused
from tests.support import Fight

HOMEBREW = {
    "condition": {"burning": {"tick": ["d6"]}},
    "boon": {"warded": {"armor": 3}},
    "weapon": {
        "axe": {"damage": "d6+3"},
        "bow": {"damage": "d6+2", "ranged": True},
        "bolt": {"damage": "2d6", "ranged": True, "aetheric": True, "mp": 2},
    },
    "ability": {
        "burst": {
            "phase": "channel",
            "mp": 2,
            "targets": "foes",
            "damage": "10",
            "save": "agility",
            "saved": "nothing",
        },
        "knit": {"action": "free", "targets": "self", "healing": "d4"},
        "mend": {"healing": "2d6", "mp": 1, "clears": ["burning"]},
        "ignite": {"action": "minor", "attack": "adef", "gives": ["burning"], "rounds": 2},
        "ward": {"action": "minor", "phase": "skirmish", "gives": ["warded"]},
        "riposte": {"action": "reaction", "attack": "dodge", "damage": "5"},
        "crush": {"phase": "full-attack", "attack": "dodge", "damage": "3d6"},
        "lunge": {"attack": "dodge", "damage": "2d6"},
        "disarm": {"attack": "dodge", "damage": "3d6", "gives": ["disarmed", "silenced"]},
        "trip": {"attack": "dodge", "gives": ["prone"]},
        "omen": {"text": "Asks the GM a question."},
    },
}
# One Wound puts the hero out, and there is no room for a Surge.
HERO = "add Hero pc max_wounds=1 max_stress=1 dodge=1"


def fight(*lines):
    return Fight("beacon-ttrpg", *lines, homebrew=HOMEBREW)


def test_a_surge_is_a_second_chance():
    # A hit, on 11 or more, kills. The foe then kills for sure. There is Stress for one Surge.
    duel = fight(
        "add Hero pc hp=1 max_wounds=1 max_stress=2 dodge=1 dmg=8 ranged=yes",
        "add Foe hp=5 dodge=11 armor=3 dmg=1",
    )
    for style, chance in (("plain", 1 / 2), ("sensible", 1 - (1 / 2) ** 2)):
        result = forecast(duel, 400, style)
        assert agrees(result, result.party_wins, chance)


def test_a_channeled_area_must_fell_all_three():
    # Each fails its save on 15 or less, and any who is left kills the hero in Delay.
    ambush = fight(
        f"{HERO} hp=1 dmg=1 mp=2 save_target=16 abilities=burst",
        "add Foe x3 hp=5 initiative=8 dmg=1",
    )
    result = forecast(ambush, 400)
    assert agrees(result, result.party_wins, (15 / 20) ** 3)


def test_an_area_reaches_no_more_than_three():
    crowd = fight(
        f"{HERO} hp=1 mp=2 save_target=30 abilities=burst", "add Foe x5 hp=5 initiative=8"
    )
    assert [who.stats.hp for who in played(crowd).everyone if not who.pc].count(0) == 3


def test_healing_buys_the_round_that_wins():
    # The hero needs two rounds, and outlives the blow of 4 between them if the d4 shows 3 or 4.
    duel = fight(
        f"{HERO} hp=10 dmg=4 ranged=yes abilities=knit",
        "add Foe hp=2 dodge=1 armor=3 dmg=4",
        "set Hero hp=2",
    )
    result = forecast(duel, 400)
    assert agrees(result, result.party_wins, 2 / 4)


@pytest.mark.parametrize("means", ["focus=1", "abilities=riposte"])
def test_a_reaction_is_the_only_chance(means):
    # The foe's second blow kills before the hero's turn. The answer to its first hits on 11.
    duel = fight(
        f"{HERO} hp=2 dmg=5",
        "add Foe hp=5 dodge=11 initiative=1,2 dmg=1",
        "start",
        f"set Hero {means}",
        "next",
    )
    result = forecast(duel, 400)
    assert agrees(result, result.party_wins, 1 / 2)


def test_two_weapons_make_a_full_attack():
    table = played(
        fight(f"{HERO} hp=30 grit=20 weapon=axe,bow", "add Foe hp=99 grit=-20"), rounds=1
    )
    hero = named(table, "Hero")
    assert "Hero makes a Full Attack" in log(table)
    assert {name for by, name in table.harm if by == hero.id} == {"axe", "bow"}


def test_a_long_fight_is_worth_defending_for():
    table = played(fight(f"{HERO} hp=60 armor=2 dmg=2d6", "add Foe hp=60 dmg=d6"), rounds=2)
    assert "Hero is defending" in log(table)
    assert "Hero counterattacks" in log(table)


def test_a_sturdy_ally_interposes():
    guarded = fight(
        f"{HERO} hp=2", "add Guard pc hp=20", "add Foe hp=50 initiative=1", "set Guard focus=1"
    )
    assert "Guard interposes" in log(played(guarded, "ruthless", rounds=1))


def test_refresh_is_taken_for_hp_and_for_mp():
    foe = "add Foe x3 hp=40 dmg=1 grit=-20"
    hurt = fight(f"{HERO} hp=20 recoveries=1", foe, "set Hero hp=2")
    assert named(played(hurt, rounds=1), "Hero").stats.hp == 20
    dry = fight(f"{HERO} hp=20 mp=4 abilities=burst", foe, "set Hero mp=0")
    assert named(played(dry, rounds=1), "Hero").stats.mp == 4


def test_surges_stop_short_of_overstress():
    hero = named(played(fight("add Hero pc hp=50 dmg=d6", "add Foe hp=200"), rounds=6), "Hero")
    assert (hero.stats.surge_level, hero.stats.overstress) == (2, 0)


def test_foes_focus_only_when_ruthless():
    mob = fight("add Hero x4 pc hp=20 dodge=1 dmg=0", "add Foe x8 hp=99 armor=9 dmg=1")
    hurt = {
        style: sum(who.stats.hp < 20 for who in played(mob, style, rounds=1).everyone)
        for style in ("sensible", "ruthless")
    }
    assert hurt["ruthless"] == 1 < hurt["sensible"]


def test_homebrew_effects_are_given_and_what_does_nothing_is_listed():
    duel = fight(f"{HERO} hp=30 grit=20 abilities=ignite,trip,omen", "add Foe hp=50")
    assert "Hero uses ignite on Foe" in log(played(duel, rounds=1))
    assert unused(duel) == [("Hero", "trip"), ("Hero", "omen")]


def test_between_fights_the_party_refreshes_and_keeps_its_wounds():
    worn = fight("add Hero pc hp=10 mp=4 recoveries=2", "add Foe hp=1")
    table = played(worn.do("set Hero hp=3 mp=0 stress=4 wounds=1"), rounds=0)
    tactics, hero = table.game.tactics, named(table, "Hero")
    assert tactics.reserves(table, hero) == {
        "HP": (23, 40),
        "Wounds": (3, 4),
        "Stress": (2, 6),
        "MP": (0, 4),
        "Recoveries": (2, 2),
    }
    turns.finish(table)
    tactics.between_fights(table)
    assert [left for left, _ in tactics.reserves(table, hero).values()] == [30, 3, 6, 4, 1]
    assert not table.warnings


@pytest.mark.parametrize("set_piece", [False, True])
def test_no_example_is_worse_for_a_party_that_alone_has_powers(set_piece):
    example = Fight.example("beacon-ttrpg", set_piece)
    table = example.history.table()
    for who in table.combatants.values():
        if not who.pc:
            who.stats = evolve(who.stats, sheet=evolve(who.stats.sheet, abilities=()))
    plain, sensible = (
        forecast(example, 40, style, table.freeze()) for style in ("plain", "sensible")
    )
    assert sensible.party_wins >= plain.party_wins
    assert sensible.pc_down <= plain.pc_down


def mixed_fight(seed):
    random, lines = Random(seed), []
    for name in (
        "Ash pc",
        "Bea pc",
        "Cy x2 pc group",
        "Imp x2 group",
        "Ogre initiative=2,7",
        "Hag",
    ):
        abilities = ",".join(random.sample(sorted(HOMEBREW["ability"]), random.randint(1, 4)))
        weapons = ",".join(random.sample(sorted(HOMEBREW["weapon"]), random.randint(1, 2)))
        numbers = f"hp={9 if 'pc' in name else 30} armor={random.randint(0, 2)} mp=4 recoveries=1"
        lines.append(f"add {name} {numbers} abilities={abilities} weapon={weapons}")
    lines.append(
        f"option surge={random.choice(['partial', 'restricted'])}" if seed % 2 else "start"
    )
    return fight(*lines)


@pytest.mark.parametrize("seed", range(12))
def test_no_rule_is_broken_and_words_change_no_dice(seed):
    mixed = Fight.example("beacon-ttrpg", seed == 1) if seed < 2 else mixed_fight(seed)
    for style in ("sensible", "ruthless"):
        table = played(mixed, style, seed=seed)
        assert table.warnings == []
        assert table.freeze() == played(mixed, style, seed=seed, words=False).freeze()
