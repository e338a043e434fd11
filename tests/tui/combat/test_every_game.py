"""A key means one thing in every game, and weighty moments are never silent."""

import re

import pytest

from beacon_engine import GAMES
from beacon_engine.verbs.adding import library_of
from tests.tui.driver import demo

every_game = pytest.mark.parametrize("game", GAMES)
# Commands that put the first PC down, and the state that they leave.
FELLING = {
    "beacon-road": (["damage {pc} 41"], "dying"),
    "wwn": (["set {pc} hp=1", "damage {pc} 1"], "dying"),
    "beacon-ttrpg": (["set {pc} max_wounds=1", "damage {pc} 99"], "out"),
    "aspects": (["damage {pc} 99 save=1 injury=1"], "incapacitated"),
}


def cast(gm):
    """The first two PCs and the last foe, each as a word."""
    table = gm.session.history.table()
    pcs = [f'"{who}"' for who in table.everyone if who.pc]
    return *pcs[:2], [f'"{who}"' for who in table.everyone if who.side == "foes"][-1]


def selected(gm):
    return f'"{gm.session.history.table().find(gm.session.selected)}"'


def last(gm):
    return gm.session.history.steps[-1]


def cue(gm):
    return "\n".join("".join(span.text for span in row) for row in gm.screen.cue_line.lines)


@every_game
def test_x_asks_what_and_enter_takes_the_plain_action(game):
    with demo(game) as gm:
        gm.do(f"turn {cast(gm)[0]}")
        step = gm.state["step"]
        assert "› act" in gm.press("x")
        assert gm.state["step"] == step
        gm.press("⏎")
        assert last(gm).command.verb == "act"


@every_game
def test_t_hands_the_turn_to_the_selected_one_or_asks_who(game):
    with demo(game) as gm:
        first, second, _ = cast(gm)
        gm.do("option dice=auto", f"turn {first}")
        step = gm.state["step"]
        assert "needs WHO" in gm.press("t⏎")
        assert gm.state["step"] == step
        gm.press(f"{second}⏎")
        assert f'"{gm.state["active"]}"' == second
        gm.press("k")
        chosen = selected(gm)
        gm.press("t")
        assert f'"{gm.state["active"]}"' == chosen != second


def test_y_releases_the_channeler_whoever_is_selected_and_lists_several():
    with demo("beacon-ttrpg") as gm:
        gm.press("y")
        assert [item.label for item in gm.screen.bar.list.items] == ["Maro", "Hollow Cantor"]
        gm.press("m⏎3⏎2⏎")  # on a hound alone, for 2 damage
        assert "Maro releases" in " ".join(event.text for event in last(gm).events)
        assert selected(gm) == '"Isolde"'
        gm.press("y1")
        assert "Hollow Cantor releases" in " ".join(event.text for event in last(gm).events)
        assert "Isolde is not channeling" in gm.press("y")


@every_game
def test_only_a_change_of_turn_moves_the_cursor(game):
    with demo(game) as gm:
        first, second, foe = cast(gm)
        gm.do("option dice=auto")
        gm.press("j")
        chosen = gm.session.selected
        lines = [f"damage {foe} 99", f"remove {foe}", f"set {first} name=Zed", "clock Roof 4"]
        lines.append(f"add {next(iter(library_of(gm.session.history.scope())))}")
        if game == "beacon-road":
            lines += [f"flip {first}", f"flip {second}", f"ambush {second}"]
        for line in lines:
            for each in (line, "undo", "redo", "undo"):
                gm.call(gm.session.live.do, each)
                assert gm.session.selected == chosen, (line, each)


def test_flipping_rash_keeps_the_cursor_on_its_pc(gm):
    for keys in ("jR", "R", "R", "u", "u"):
        gm.press(keys)
        assert selected(gm) == '"Mira"'


@every_game
def test_an_attack_asks_who_then_the_roll_then_the_damage_and_names_the_dice(game):
    with demo(game, (200, 50)) as gm:
        gm.do(f"turn {cast(gm)[0]}", "option dice=table")
        assert "Whom?" in gm.press("a")
        gm.press("⏎")
        asked = []
        while question := gm.state["question"]:
            asked.append(question["name"])
            assert re.search(r": roll \S*d\d", cue(gm))
            gm.press("19⏎" if question["name"] == "roll" else "⏎")
        assert asked[0] == "roll"
        assert game == "aspects" or asked[1] == "damage"  # there the roll is the damage


@pytest.mark.parametrize(
    ("typed", "asked", "given"),
    [("block", "Brann blocks", "block"), ("par", "Brann parries", "parry"),
     ("res", "Brann resists vs 21", "resist")],
)  # fmt: skip
def test_an_answer_to_a_hit_asks_for_its_roll_and_names_the_dice(gm, typed, asked, given):
    gm.do("set brann powers=block,parry")
    screen = gm.press(f" ab 21 12⏎b{typed}⏎")
    assert re.search(rf"{asked}.*: roll \S*d\d", screen)
    assert "amend" not in screen
    assert "not a total" in gm.press("lots⏎")
    gm.press("<ctrl+u>9⏎")
    assert last(gm).command.given[given] == ["9"]


def test_escape_drops_an_answers_roll_and_changes_nothing(gm):
    gm.press(" ab 21 12⏎")
    before = gm.state
    assert "the total" not in gm.press("bres⏎<escape>")
    assert gm.state == before


def test_a_counterattack_asks_for_its_roll_and_then_its_damage():
    with demo("beacon-ttrpg", (200, 50)) as gm:
        gm.do("set isolde focus=2", "attack isolde 19 2 by=hound1")
        assert "Isolde attacks Hound 1" in gm.press("bisolde counter⏎")
        assert "Isolde, counter damage: roll d6+3" in gm.press("19⏎")
        hp = gm.who("Hound 1")["hp"]
        gm.press("4⏎")
        assert gm.who("Hound 1")["hp"] < hp
        assert ("d6+3", 4) in last(gm).dice.values()


def fell(gm, game):
    pc, _, foe = cast(gm)
    lines, state = FELLING[game]
    gm.do("option dice=auto", f"turn {foe}", f"attack {pc} roll=2")
    gm.do(*(line.format(pc=pc) for line in lines))
    return pc.strip('"'), state


@every_game
def test_a_pc_going_down_stands_out_until_the_next_step(game):
    with demo(game) as gm:
        name, state = fell(gm, game)
        assert f"! {name} is {state}." in cue(gm)
        gm.press("j")
        assert f"! {name} is {state}." in cue(gm)
        gm.do("clock Gate 4")
        assert f"! {name} is {state}." not in cue(gm)


@every_game
def test_a_clock_filling_stands_out(game):
    with demo(game) as gm:
        gm.do("clock Gate 2", "clock Gate +2")
        assert "! Clock Gate is full." in cue(gm)


def test_a_critical_stands_out(gm):
    gm.press(" am 19 3⏎")
    assert "! Critical on Mira." in cue(gm)


@every_game
def test_again_at_a_fallen_pc_asks_first_and_warns(game):
    with demo(game) as gm:
        name, state = fell(gm, game)
        step = gm.state["step"]
        assert f"{name} is {state}. Attack again?" in gm.press(".")
        gm.press(".⏎")
        assert gm.state["step"] == step
        gm.press(".y")
        assert f"{name} is {state}, and is attacked again." in last(gm).warnings


def test_again_at_one_who_stands_does_not_ask(gm):
    gm.press(" ab 3⏎.")
    assert (last(gm).command.text, gm.screen.is_modal) == ("again", False)
    assert not any("attacked again" in warning for warning in last(gm).warnings)


def test_a_morale_check_that_is_due_is_offered_and_played_by_keys():
    with demo("wwn", (120, 36)) as gm:
        assert "m morale" in gm.press("a9⏎")
        assert "Fleeing: Marsh Hound." in gm.press("m8⏎")
