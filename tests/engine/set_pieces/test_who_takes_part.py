"""Who acts for a trigger, who helps with a Block, and what stays secret."""

import pytest

from beacon_engine.model.facts import Hit
from beacon_engine.report.recap import recap
from tests.support import Fight


@pytest.fixture
def fight():
    party = [f"add {name} pc hp=30 defense=12" for name in ("Ann", "Bob", "Cy")]
    return Fight("beacon-road", *party, "add Imp x3 hp=9 group=yes", "start")


def attackers(fight):
    table = fight.history.table()
    return [table.find(hit.by).name for hit in fight.history.steps[-1].facts_of(Hit)]


@pytest.mark.parametrize(
    ("event", "lines", "expected"),
    [
        ("start=imp2", ["next"], ["Imp 2"]),
        ("start=imp*", ["next"], ["Imp 1", "Imp 2", "Imp 3"]),
        ("end=imp*", ["next", "next"], ["Imp 1", "Imp 2", "Imp 3"]),
        ("start=party", ["next bob"], ["Bob"]),
        ("end=party", ["next bob", "next imp1"], ["Bob"]),
    ],
)
@pytest.mark.parametrize("auto", [True, False])
def test_those_whose_turn_fired_it_act(fight, event, lines, expected, auto):
    fight.do(
        f'when {event} "attack cy roll=13,13,13 damage=1,1,1" {"auto" if auto else ""}', *lines
    )
    if not auto:
        fight.do("accept")
    assert attackers(fight) == expected


def test_an_attack_by_or_on_one_who_waits_warns(fight):
    fight.do("add Imp hp=9 arrives=later", "next")
    assert "Imp 4 has yet to arrive" in fight.do("attack ann by=imp*").warnings
    assert "Imp 4 has yet to arrive" in fight.do("attack imp4 2 by=ann").warnings
    assert "arrive" not in fight.do("attack ann").warnings


def test_a_secret_tag_that_is_given_again_stays_secret(fight):
    def story():
        return " ".join(recap(fight.history.table(), fight.history.steps, players=True))

    fight.do("tag ann cursed secret=yes", "tag ann cursed rounds=2")
    assert "cursed" not in story()
    fight.do("tag ann cursed secret=no")
    assert "cursed" in story()


@pytest.mark.parametrize("turn", ["imp1", "ann"])
@pytest.mark.parametrize(
    "line",
    [
        "amend block=15 assist@ann=cy",
        "amend parry=15 assist@ann=cy",
        "power block ann 15 by=bob assist=cy",
    ],
)
def test_a_block_or_a_parry_may_be_assisted(fight, turn, line):
    fight.do(f"next {turn}", "attack ann 13 4 by=imp1", line)
    assert "adv1 assisted" in fight.log
    fight.check("Ann", hp=30, effects={}).check("Bob", effects={}).check("Cy", stress=1)
