"""Phases, budgets, and the turn under edits."""

import pytest

from tests.support import Fight

ROSTER = (
    "add Brann pc hp=40 defense=15",
    "add Mira pc hp=24 defense=12",
    "add Imp x3 hp=10 defense=12",
)


def fight(*lines):
    return Fight("beacon-road", *ROSTER, *lines)


def order(fight, turns):
    return [
        (state["phase"], state["active"]) for _ in range(turns) if (state := fight.do("next").state)
    ]


def test_a_round_runs_through_its_phases():
    table = fight("add Dog ally hp=5", "ambush imp3", "start", "rash Mira")
    assert (table.state["phase"], table.state["active"]) == ("declare", None)
    assert order(table, 7) == [
        ("ambush", "Imp 3"),
        ("rash", "Mira"),
        ("monsters", "Imp 1"),
        ("monsters", "Imp 2"),
        ("monsters", "Dog"),
        ("cautious", "Brann"),
        ("declare", None),
    ]
    table.check("Mira", rash=False, acts=2)
    assert order(table, 3)[-1] == ("monsters", "Imp 3")


def test_those_passed_over_still_go_and_a_second_turn_warns():
    table = fight("start", "next Mira")
    assert [name for _, name in order(table, 4)] == ["Imp 1", "Imp 2", "Imp 3", "Brann"]
    assert "already gone" in table.do("next Mira").warnings


def test_a_late_change_warns_and_is_taken_in_phase_order():
    table = fight("start", "next", "rash Mira")
    assert "late" in table.warnings
    assert order(table, 2) == [("rash", "Mira"), ("monsters", "Imp 2")]


def test_an_ambusher_has_full_budgets_even_when_rash():
    fight("ambush Mira", "start", "rash Mira").check("Mira", acts=2, reacts=2)


def test_the_surprised_lose_their_turn_ticks_and_easing_for_one_round():
    table = fight("give imp* surprised", "give imp1 burning 2", "start")
    table.check("Imp 1", iron=7, acts=0, reacts=0)
    assert [name for _, name in order(table, 3)] == ["Brann", "Mira", None]
    table.check("Imp 1", hp=10, iron=12, acts=2, effects={"burning": 2})


def test_a_monster_that_arrives_in_the_cautious_phase_waits_and_a_pc_does_not():
    table = fight("start", *["next"] * 4, "add Ogre hp=30", "add Vex pc hp=9")
    assert [name for _, name in order(table, 7)] == [
        "Mira",
        "Vex",
        None,
        "Imp 1",
        "Imp 2",
        "Imp 3",
        "Ogre",
    ]


@pytest.mark.parametrize(
    ("lines", "acts", "reacts"),
    [
        (["rash Brann"], 1, 1),
        (["give Brann dazed"], 1, 1),
        (["give Brann slowed"], 1, 1),
        (["option edition=core", "give Brann slowed"], 2, 2),
        (["give Brann hastened"], 3, 2),
        (["rash Brann", "give Brann dazed", "give Brann slowed"], 0, 0),
        (["rash Brann", "give Brann dazed", "give Brann hastened"], 1, 0),
        (["give Brann hastened", "give Brann stunned"], 0, 0),
        (["give Brann incapacitated"], 0, 0),
        (["damage Brann 40"], 0, 0),
        (["give Brann stunned", "push Brann"], 1, 0),
        (["give Brann stunned", "push Brann", "act"], 0, 0),
        (["act", "act", "act", "give Brann hastened"], 1, 2),
        (["act", "give Brann slowed", "clear Brann slowed"], 1, 2),
        (["set Brann beacon_points=2", "bless Brann act", "bless Brann react"], 3, 3),
    ],
)
def test_budgets_follow_at_once(lines, acts, reacts):
    fight("start", "next Brann", *lines).check("Brann", acts=acts, reacts=reacts)


def test_overspending_and_a_needless_push_warn():
    table = fight("start", "next Brann", "act", "act")
    assert not table.warnings
    assert "no Act left" in table.do("act").warnings
    assert "not slowed" in table.do("push Brann").warnings
    table.check("Brann", acts=1, stress=1)


def test_standing_ends_downed():
    fight("give Brann downed", "start", "next Brann", "act stand").check("Brann", iron=15, acts=1)


@pytest.mark.parametrize(
    "edit", ["remove imp1", "remove imp3", "add Imp hp=5", "set imp2 name=Zed tier=1"]
)
def test_an_edit_neither_moves_the_turn_nor_ticks(edit):
    table = fight("give imp2 burning 3", "start", "next", "next burning=2")
    active = table["Imp 2"]["id"]
    table.do(edit)
    table.check(table.state["active"], id=active, hp=8, effects={"burning": 3})


def test_removing_the_active_one_leaves_nobody_active_and_next_goes_on():
    table = fight("start", "next", "next", "remove imp2")
    assert table.state["active"] is None
    assert order(table, 1) == [("monsters", "Imp 3")]


def test_a_turn_handed_over_keeps_what_it_spent_and_does_not_tick_again():
    table = fight("give imp1 burning 2", "start", "next burning=3", "act", "turn imp3", "next")
    assert table.state["active"] == "Imp 1"
    table.check("Imp 1", hp=7, acts=1, effects={"burning": 2})


def test_a_tick_that_kills_moves_on_and_the_dead_get_no_turn():
    table = fight("give imp1 burning 5", "damage imp2 10", "start", "next burning=12")
    assert table.state["active"] == "Imp 3"
    assert "dead" in table.refused("next imp2")


def test_numbers_are_never_used_twice_or_changed():
    table = fight("remove imp3", "remove imp1", "add Imp hp=1", "add Imp x2 hp=1", "add Mira hp=1")
    names = [who["name"] for who in table.state["combatants"]]
    assert names == ["Brann", "Mira", "Imp 2", "Imp 4", "Imp 5", "Imp 6", "Mira 2"]


def test_finish_drops_what_is_timed_and_boons_and_keeps_the_harm():
    table = fight("start", "next", "damage Brann 5", "give Brann bleeding 2", "give Brann focused")
    table.do("give Brann rooted rounds=3", "tag Brann marked rounds=2", "tag Brann wet", "finish")
    table.check("Brann", hp=35, effects={"bleeding": 2, "wet": None})
    assert [table.state[key] for key in ("started", "round", "phase", "active")] == [
        False,
        0,
        None,
        None,
    ]
    assert table.do("start").state["round"] == 1


def lasts_through(table, effect):
    """The last stop at which Brann still had the effect."""
    while effect in table["Brann"]["effects"]:
        last = table.state["round"], table.state["active"]
        table.do("next")
    return last


@pytest.mark.parametrize(
    ("duration", "then", "last"),
    [
        ("rounds=1", [], (2, "Imp 3")),
        ("rounds=2 from=imp2", [], (3, "Imp 1")),
        ("rounds=1 from=imp3", ["remove imp3"], (2, "Mira")),
        ("rounds=1 from=imp2", ["remove imp1", "add Ogre hp=9"], (2, None)),
        ("until=start:imp3", [], (1, "Imp 2")),
        ("until=end:imp3", [], (1, "Imp 3")),
        ("until=start:imp2", [], (2, "Imp 1")),
        ("until=end:imp2", [], (2, "Imp 2")),
        ("until=end:imp2", ["turn imp3", "turn imp2"], (2, "Imp 2")),
        ("until=end:imp1", ["damage imp1 99"], (1, "Mira")),
        ("until=start:imp1", ["remove imp1"], (1, "Mira")),
    ],
)
def test_a_duration_given_on_imp_2s_turn_ends_on_the_right_turn(duration, then, last):
    table = fight("start", "next", "next", f"give Brann focused {duration}", *then)
    assert lasts_through(table, "focused") == last


def test_before_the_fight_a_duration_counts_from_round_one():
    assert lasts_through(fight("give Brann focused rounds=1", "start"), "focused") == (2, "Imp 3")


def test_what_ends_as_a_turn_starts_ends_before_its_ticks_and_undo_restores_it():
    table = fight("give imp1 burning until=start:imp1", "start", "next burning=4")
    table.check("Imp 1", hp=10, effects={})
    table.do("undo").check("Imp 1", effects={"burning": 1})
