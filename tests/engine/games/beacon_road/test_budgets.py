"""Bought Acts and Reacts, what an Act ends, and getting back on one's feet."""

import pytest

from beacon_engine.games.beacon_road.rules.modifiers import stride
from beacon_engine.language.completion import complete
from tests.support import Fight


def fight(*lines):
    return Fight(
        "beacon-road",
        "add Vex pc hp=30 defense=12 beacon_points=2",
        "add Brann pc hp=40 defense=15",
        *lines,
    )


def test_the_incapacitated_cannot_use_what_they_bought():
    table = fight("start", "next", "bless Vex act", "give Vex incapacitated", "bless Vex react")
    assert "cannot use a bought React" in table.check("Vex", acts=0, reacts=0).warnings
    table.do("clear Vex incapacitated").check("Vex", acts=3, reacts=3)


@pytest.mark.parametrize("effect", ["stunned", "surprised"])
def test_a_bought_react_warns_while_stunned_or_surprised(effect):
    table = fight("start", f"give Vex {effect}", "bless Vex react", "react Vex")
    assert table.warnings == f"Vex is {effect}, and cannot use a bought React."


@pytest.mark.parametrize(
    ("setup", "warns"),
    [
        (["give Vex stunned"], False),
        (["give Vex slowed"], False),
        (["option edition=core", "give Vex slowed"], True),
        (["harm Vex 3 Broken leg"], False),
        (["harm Vex 2 Deep cut"], True),
    ],
)
def test_the_reasons_to_push_for_an_act(setup, warns):
    table = fight(*setup, "start", "next", "push Vex")
    assert bool(table.warnings) == warns
    assert not table.do("act").warnings


def test_one_push_a_round():
    table = fight("give party dazed rounds=5", "start", "next", "push Vex", "act", "act")
    assert table.do("push party").warnings == "Vex has already pushed for an Act this round."
    assert not table.do("next", "next", "next", "push Vex").warnings
    assert not table.do("undo", "push Vex").warnings


@pytest.mark.parametrize(
    ("lines", "hidden"),
    [
        (["act move to the door"], True),
        (["act open the door"], False),
        (["assist Brann"], False),
        (["damage Brann 3 protector=Vex"], False),
        (["power foresight Brann"], False),
        (["resist dazed roll=12"], False),
        (["resist roll=12"], True),
        (["next", "assist Brann by=Vex"], True),
    ],
)
def test_invisibility_ends_with_any_act_but_a_move(lines, hidden):
    table = fight("power invisibility by=Vex", "give Vex dazed", "start", "next", *lines)
    assert ("hidden" in table["Vex"]["effects"]) == hidden


def test_the_rooted_are_warned_of_moving_and_cannot_be_pushed():
    table = fight("give Vex rooted", "start", "next")
    assert table.do("act move").warnings == "Vex is rooted, and cannot move."
    assert not table.do("act shout").warnings
    assert table.do("give Vex pushed 10").log == "Vex cannot be pushed."


def test_a_beacon_point_pays_for_a_flashback():
    fight("stress Vex +2", "bless Vex stress").check("Vex", stress=0, beacon_points=1)


def test_reviving_warns_in_a_fight_and_of_a_repeated_trauma():
    table = fight("damage Vex 30", "revive Vex cold")
    assert not table.warnings
    table.do("damage Vex 1")
    offered = [each.text for each in complete("revive Vex ", table.history.scope()).suggestions]
    assert "haunted" in offered
    assert "cold" not in offered
    assert "already cold" in table.do("revive Vex Cold").warnings
    assert "fight is still on" in table.do("start", "damage Vex 1", "revive Vex soft").warnings


@pytest.mark.parametrize("word", ["party", "Foes", "all", "brann", "Vex", "imp2", "Imp"])
def test_a_name_is_no_trauma(word):
    table = fight("add Imp x2 hp=3", "damage Vex 30")
    assert "is no trauma" in table.refused(f"revive Vex {word}")


@pytest.mark.parametrize(
    ("archetype", "die"), [("rogue", 8), ("technician", 8), ("warrior", 10), ("wizard", 6)]
)
def test_recovery_dice_and_a_push_for_one_more(archetype, die):
    table = fight("option dice=table", f"set Vex archetype={archetype} tier=1", "recover Vex")
    assert table.state["question"]["prompt"].endswith(f"roll 2d{die}")
    table.do("cancel", "recover Vex push=damage")
    assert table.state["question"]["prompt"].endswith(f"roll 3d{die}")
    table.do("answer 9").check("Vex", stress=2)


@pytest.mark.parametrize(
    ("effects", "feet"),
    [(["quickened"], 50), (["slowed"], 12), (["slowed", "quickened"], 25), (["rooted"], 0)],
)
def test_the_stride_follows_its_effects(effects, feet):
    table = fight("option edition=core", *(f"give Vex {each}" for each in effects)).history.table()
    assert stride(table, next(iter(table.everyone))) == feet
