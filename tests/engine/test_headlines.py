"""Each step at a glance, in every game."""

from pathlib import Path
from random import Random

import pytest

from beacon_engine import GAMES, Refusal
from beacon_engine.report.headlines import Headlines, weighty_moments
from beacon_saves.live_encounter import LiveEncounter
from tests.support import Fight, random_line

FROZEN = Path(__file__).parents[1] / "frozen"


def told(headline):
    results = [
        f"{result.name} {', '.join(change.text for change in result.changes)}"
        for result in headline.results
    ]
    parts = [
        headline.above and f"[{headline.above.title}]",
        headline.critical and "CRITICAL",
        headline.gist.text,
        *results,
        headline.below and f"[{headline.below.title}]",
    ]
    return " | ".join(filter(None, parts))


def latest(fight):
    return told(Headlines(fight.history)[-1])


def weighty(fight):
    return weighty_moments(fight.history, fight.history.steps[-1])


@pytest.mark.parametrize(
    ("game", "lines", "expected"),
    [
        ("beacon-road", "next bleeding=3",
         "[Fire Fiend's turn] | Bleeding 2 | Fire Fiend 110 → 107"),
        ("beacon-road", "next; next", "Wears off | Fire Fiend bleeding 2 → 1 | [Imp 1's turn]"),
        ("beacon-road", "next Mira", "[Mira's turn]"),
        ("beacon-road", "next Mira; turn Vex; next Mira", "[Mira's turn goes on]"),
        ("beacon-road", "attack Mira 12 5 by=imp1", "Imp 1 hits Mira for 5 | Mira 24 → 19"),
        ("beacon-road", "attack Mira 2 by=imp1", "Imp 1 misses Mira"),
        ("beacon-road", "attack Mira,Vex roll=2 roll=2 by=imp1", "Imp 1 misses all 2"),
        ("beacon-road", "attack Mira,Vex roll=12 roll=2 damage=3 by=imp1",
         "Imp 1 hits 1 of 2 | Mira 24 → 21 | Vex missed"),
        ("beacon-road", "attack imp1 24 4 crit_damage=6 by=Vex",
         "CRITICAL | Vex hits Imp 1 for 10 | Imp 1 10 → 0, DEAD"),
        ("beacon-road", "damage Mira 26", "26 damage | Mira 24 → −2, DYING"),
        ("beacon-road", "damage Mira 9; heal Mira 4", "Healing 4 | Mira 15 → 19"),
        ("beacon-road", "stress Mira 2", "Stress | Mira stress 0 → 2"),
        ("beacon-road", "give Mira burning 2 from=imp1", "Burning 2 from Imp 1 | Mira +burning 2"),
        ("beacon-road", "clear Brann burning", "Cleared | Brann −burning"),
        ("beacon-road", "check Mira,Vex prowl roll=3 roll=12",
         "Prowl check | Mira failure 3 | Vex success 12"),
        ("beacon-road", "power bash imp1 roll=2 by=Brann",
         "Brann's bash misses Imp 1 | Brann stress 0 → 1"),
        ("beacon-road", "power goading-stance by=Brann",
         "Brann uses goading-stance | Brann stress 0 → 1, +goading-stance"),
        ("beacon-road", "clock Roof +6", "Clock Roof falls: 6 of 6. It is full! | Roof falls FULL"),
        ("beacon-road", "remove Mira", "Removed: Mira"),
        ("beacon-road", "note Round 2.", "Round 2."),
        ("aspects", "attack bandit2 5 by=Fen", "Fen hits Bandit 2 for 5 | Bandit 2 damage 0 → 5"),
        ("aspects", "fatigue Fen 3", "Fatigue | Fen fatigue 0 → 3"),
        ("aspects", "damage Fen 9 save=2",
         "9 damage | Fen damage 9 → 18, INCAPACITATED, critical save failure"),
        ("aspects", "next bandit1 save=3",
         "[Bandit 1's turn] | Critical save | Bandit 1 incapacitated, failure 3"),
        ("beacon-ttrpg", "stress Corin 2", "Stress | Corin stress 0 → 2"),
        ("beacon-ttrpg", "attack Isolde 15 4 by=hound1",
         "Hound 1 hits Isolde for 4 | Isolde 10 → 6"),
        ("beacon-ttrpg", "damage Isolde 13 by=hound1",
         "Hound 1 deals 13 damage | Isolde 10 → 7, wounds 0 → 1"),
        ("beacon-ttrpg", "damage hound1 8 by=Corin", "Corin deals 8 damage | Hound 1 8 → 0, DEAD"),
        ("wwn", "attack Isa 3 by=bandit1", "Bandit 1 misses Isa, but deals 2 | Isa 9 → 7"),
        ("wwn", "save Kell,Isa mental roll=19 roll=2",
         "Mental save | Kell success 19 | Isa failure 2"),
        ("wwn", "damage Isa 9 by=bandit1", "Bandit 1 deals 9 damage | Isa 9 → 0, DYING"),
        ("wwn", "finish", "[The fight ends in round 1]"),
    ],
)  # fmt: skip
def test_a_step_at_a_glance(game, lines, expected):
    assert latest(Fight.example(game).do("option dice=auto", *lines.split("; "))) == expected


@pytest.mark.parametrize(
    ("game", "number", "expected"),
    [
        ("aspects", 34, "[Fen's turn] | Fen, critical save for fatigue: d100[8] = 8 vs 12, "
                        "incapacitated | Fen INCAPACITATED"),
        ("aspects", 37, "Gloom Adept hits Oriel for 3 | Oriel damage 19 → 22"),
        ("beacon-road", 21, "Imp 3 misses Brann"),
        ("beacon-road", 29, "CRITICAL | Vex hits Imp 1 for 18 | Imp 1 10 → −8, DEAD"),
        ("beacon-road", 41, "[Round 2]"),
        ("beacon-road", 46,
         "[Imp 2's turn] | Bleeding 2 | Imp 2 6 → 0, DEAD | [Fire Fiend's turn]"),
        ("beacon-ttrpg", 5, "[Channel phase]"),
        ("beacon-ttrpg", 16, "[Hound 2's turn] | Wears off | Hound 2 −readied"),
        ("wwn", 26, "Marsh Hound hits 1 of 3 | Kell missed | Rook 7 → 6 | Isa missed, 7 → 6"),
        ("wwn", 31, "[Round 2 · Kell's turn]"),
    ],
)  # fmt: skip
def test_steps_that_the_release_stored(game, number, expected):
    with LiveEncounter(FROZEN / f"{game}-1.beacon") as live:
        headlines = Headlines(live.history)
        every = [headlines[place] for place in range(len(live.history.steps))]
    assert {each.number: told(each) for each in every}[number] == expected


def test_combatants_keep_the_names_that_they_had():
    fight = Fight.example("beacon-road").do("attack Mira 12 5 by=imp1")
    place = len(fight.history.steps) - 1
    fight.do("set Mira name=Mirabel", "remove imp1", "damage Mirabel 1", "remove Mirabel")
    headlines = Headlines(fight.history)
    assert told(headlines[place]) == "Imp 1 hits Mira for 5 | Mira 24 → 19"
    assert told(headlines[-2]) == "1 damage | Mirabel 19 → 18"


def test_an_amendment_changes_its_own_headline_and_the_later_ones():
    fight = Fight.example("beacon-road").do("damage Mira 26", "damage Mira 1")
    headlines = Headlines(fight.history)
    assert told(headlines[-1]) == "1 damage | Mira −2 → −3"
    fight.do(f"amend {headlines[-2].number} amount=6")
    assert told(headlines[-2]) == "6 damage | Mira 24 → 18"
    assert told(headlines[-1]) == "1 damage | Mira 18 → 17"
    fight.do("undo")
    assert told(headlines[-2]) == "26 damage | Mira 24 → −2, DYING"


def test_a_long_name_leaves_room_for_the_rest_of_the_gist():
    fight = Fight("beacon-road", 'add "Ser Aldric the Unreasonably Named 12" hp=9', "add Imp hp=9")
    assert latest(fight.do("damage Imp 2 by=Ser")).startswith("Ser Aldric the U… 12 deals 2 damage")


def test_weighty_moments():
    fight = Fight.example("beacon-road").do("option dice=auto")
    assert weighty(fight.do("damage Mira 3")) == []
    assert weighty(fight.do("damage imp1,imp2,Mira 22")) == [
        "Mira is dying.",
        "Imp 1 and Imp 2 are dead.",
    ]
    assert weighty(fight.do("damage Mira 1")) == []
    assert weighty(fight.do("damage Mira 20")) == ["Mira is dead."]
    assert weighty(fight.do("attack fire 24 by=Vex")) == ["Critical on Fire Fiend."]
    assert weighty(fight.do("clock Roof +6")) == ["Clock Roof falls is full."]
    assert weighty(fight.do("clock Other 4")) == []


def test_a_pc_who_bleeds_out_as_a_round_ends_is_a_weighty_moment():
    fight = Fight.example("wwn").do("option dice=auto", "damage Isa 9")
    while fight["Isa"]["state"] == "dying":
        fight.do("next")
    assert weighty(fight) == ["Isa is dead."]
    assert "Isa DEAD" in latest(fight)


@pytest.mark.parametrize("game", GAMES)
def test_a_headline_is_the_same_whenever_and_in_whatever_order_it_is_made(game):
    fight, random, as_played = Fight.example(game), Random(12), {}
    history = fight.history
    for _ in range(120):
        try:
            history.do(random_line(history, random))
        except Refusal:
            continue
        if history.steps:
            as_played[len(history.steps) - 1] = history.steps.stored[-1], Headlines(history)[-1]
    headlines = Headlines(history)
    in_force = history.steps.stored
    places = [n for n, step in enumerate(in_force) if as_played.get(n, [0])[0] is step]
    random.shuffle(places)
    assert len(places) > 10
    for place in places:
        assert headlines[place] == as_played[place][1]
        assert told(headlines[place])
