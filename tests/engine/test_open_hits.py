"""The list of what can still be done about the last hits, in every game."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine.report.reactions import open_hits
from tests.support import Fight

PCS = ("Mira", "Brann", "Tock", "Vex")
ROAD = "pc hp=60 defense=10 body=d8 mind=d8 will=d8 skirmish=2 armor=4 max_stress=20"
ROSTERS = {
    "beacon-road": (
        f"add Mira {ROAD} powers=dodge,fog,aegis",
        f"add Brann {ROAD} shield=2 powers=block,parry,protect,riposte",
        f"add Tock {ROAD} powers=interrupt abilities=mastermind",
        f"add Vex {ROAD}",
        "add Imp x8 hp=30 defense=10 skirmish=2 group=yes",
    ),
    "beacon-ttrpg": (*(f"add {pc} pc hp=60" for pc in PCS), "add Imp x8 hp=30 dmg=d6 group=yes"),
    "wwn": (
        *(f"add {pc} pc hp=60 ac=11 veteran=yes" for pc in PCS),
        "add Imp x8 hp=30 dmg=d6 shock=2/15 group=yes",
    ),
    "aspects": (*(f"add {pc} pc" for pc in PCS), "add Imp x8 group=yes"),
}
BLOWS = (
    "attack party",
    "attack Mira by=imp1-3",
    "attack Mira,Brann,Vex by=imp1",
    "attack Brann by=imp2",
    "attack imp1 by=Vex",
    "damage Mira,Brann,Tock 6",
)
ROAD_BLOWS = (
    "power double-strike Mira by=imp1 roll=24,24",
    "attack Mira,Brann,Vex by=imp1 roll=24,24,24",
    "attack Mira,Vex by=imp1-4 roll=24,24,24,24",
)


def fight(game, *lines, seed=1):
    begin = ["option dice=auto", "start", "next imp1"]
    if game == "beacon-ttrpg":
        begin.append("set party focus=2")
    return Fight(game, *ROSTERS[game], *begin, *lines, seed=seed)


def hits(table):
    return open_hits(table.history.table(), table.history.steps)


def take(table, to, label, total=""):
    (line,) = [
        answer.text
        for hit in hits(table)
        for answer in hit.answers
        if hit.occasion.text.startswith(to) and answer.label == label
    ]
    return table.do(line + total)


def all_that_happened(table):
    return table.history.encounter, [step.facts for step in table.history.steps[-6:]]


@pytest.mark.parametrize("game", ROSTERS)
@settings(max_examples=12)
@given(seed=st.integers(0, 10**6))
def test_every_offered_reaction_runs_and_changes_something(game, seed):
    random = Random(seed)
    blows = BLOWS + ROAD_BLOWS if game == "beacon-road" else BLOWS
    table = fight(game, *random.sample(blows, random.randint(1, 2)), seed=seed)
    if random.random() < 0.3:
        auto = random.choice(["", "auto"])
        table.do(f'when hurt=imp8 "damage party 3" "attack Mira by=imp7" {auto}', "damage imp8 1")
        table.do(*[] if auto else ["accept"])
    for _ in range(6):
        if not (answers := [answer for hit in hits(table) for answer in hit.answers]):
            break
        answer, before = random.choice(answers), all_that_happened(table)
        word = "bleeding" if " crit" in answer.text else random.choice(["roll", "8", "19"])
        table.do(answer.text + (word if answer.unfinished else ""))
        assert all_that_happened(table) != before, answer.text


VOLLEY = "attack Mira by=imp1-3 roll=15,15,15 damage=4,6,8"


@pytest.mark.parametrize(
    ("game", "label", "total", "hp"),
    [
        ("beacon-road", "Mira: armor box", "", 45),
        ("beacon-road", "Vex protects Mira", "", 48),
        ("beacon-road", "Mira: Brann Blocks", "19", 48),
        ("beacon-road", "Tock: Interrupt Imp 2", "19", 48),
        ("beacon-ttrpg", "Vex interposes for Mira", "", 48),
        ("wwn", "Mira: Veteran's Luck", "", 46),  # Shock still lands
    ],
)
def test_one_hit_of_a_volley_is_answered_and_the_others_stand(game, label, total, hp):
    take(fight(game, VOLLEY), "Imp 2 hits Mira: 6 damage", label, total).check("Mira", hp=hp)


def test_one_strike_of_a_volley_is_dodged():
    table = fight("aspects", "attack Mira by=imp1-3 roll=2,3,4")
    take(table, "Imp 2 hits Mira", "Mira: dodge", "3").check("Mira", damage=6)
    take(table, "Imp 3 hits Mira", "Mira: dodge", "3").check("Mira", damage=6)
    assert [hit.occasion.text for hit in hits(table)] == ["Imp 1 hits Mira: 2 damage"]


def test_an_answer_stays_with_its_hit_when_an_earlier_one_is_interrupted():
    table = take(fight("beacon-road", VOLLEY), "Imp 3", "Mira: armor box")
    take(table, "Imp 2", "Tock: Interrupt Imp 2", "19").check("Mira", hp=52, armor=3)
    take(table, "Imp 1", "Tock: Interrupt Imp 1", "4")
    stopped = [(f.who, f.stopped) for f in table.history.steps[-1].facts if f.tag == "interrupted"]
    assert stopped == [(table["Imp 1"]["id"], False), (table["Imp 2"]["id"], True)]


def test_a_new_list_of_damage_is_for_the_whole_volley_again():
    table = take(fight("beacon-road", VOLLEY), "Imp 3", "Mira: armor box")
    table.do("amend damage=1,2,10").check("Mira", hp=52)


@pytest.mark.parametrize(
    ("line", "second", "label", "hp"),
    [
        ("attack Mira,Tock by=imp1-2 roll=15,15 damage=4,10", "Imp 2", "Vex: armor box", 51),
        (
            "attack Mira,Tock roll=15,15 damage=8 by=imp1",
            "Imp 1",
            "Vex: armor box (for a teammate)",
            48,
        ),
    ],
)
def test_a_protector_answers_each_hit_that_they_took(line, second, label, hp):
    table = fight("beacon-road", line, "protect Mira by=Vex", "protect Tock by=Vex")
    take(table, f"{second} hits Vex for Tock", label).check("Vex", hp=hp)
    assert f"{second} hits Vex for Tock: {5 if hp == 51 else 4} damage" in [
        hit.occasion.text for hit in hits(table)
    ]


def test_a_wound_is_traded_for_the_second_critical_alone():
    table = fight("beacon-road", "attack Mira,Vex by=imp1-3 roll=24,24,24")
    take(table, "Imp 3", "Mira: a wound for the critical", "bleeding")
    assert "bleeding" in table["Mira"]["effects"]
    left = [h.occasion.text[:5] for h in hits(table) for a in h.answers if " crit" in a.text]
    assert sorted(left) == ["Imp 1", "Imp 2"]


@pytest.mark.parametrize("how", ["mastermind=Tock", "crit=bleeding negate=armor"])
def test_a_critical_is_not_offered_for_a_wound_that_would_change_nothing(how):
    table = fight("beacon-road", f"attack Mira 24 5 by=imp1 {how}")
    assert not [a.text for hit in hits(table) for a in hit.answers if " crit" in a.text]


def test_an_answer_does_not_go_to_one_who_has_since_parried():
    line = "attack Mira,Vex by=imp1 roll=15,15 damage=6 box@Vex=armor parry@Vex=19"
    take(fight("beacon-road", line), "Imp 1", "Mira: armor box").check("Mira", hp=57)


def test_an_assist_in_the_line_is_paid_for_and_helps_that_roll():
    table = fight("beacon-road", "next Vex", "check Vex skirmish roll=5 assist=Mira reroll=19")
    table.check("Mira", stress=1, reacts=1).check("Vex", effects={})
    assert table.history.steps[-1].total == 19
    assert "teammate" in table.refused("attack imp1 assist=Vex")


@pytest.mark.parametrize("fire", [("auto", "next"), ("", "next", "accept")])
def test_a_triggers_damage_can_be_answered(fire):
    table = fight("beacon-road", f'when end=imp1 "damage Mira,Vex 8" {fire[0]}', *fire[1:])
    take(table, "Imp 1 hurts Vex: 8 damage", "Vex: armor box").check("Vex", hp=56)
    table.do("protect Mira by=Brann").check("Mira", hp=60).check("Brann", hp=52)


def test_it_reaches_back_through_the_turn_and_no_further():
    lines = ("attack Vex 15 3 by=imp1", "next Tock", "damage Mira 4", "note Ouch", "damage Brann 5")
    table = fight("beacon-road", *lines)
    assert [hit.occasion.text for hit in hits(table)] == [
        "Tock hurts Brann: 5 damage",
        "Tock hurts Mira: 4 damage",
    ]


def test_the_gravest_hit_of_a_volley_comes_first():
    assert [hit.occasion.damage for hit in hits(fight("beacon-road", VOLLEY))] == [8, 6, 4]
