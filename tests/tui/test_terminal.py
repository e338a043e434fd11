"""The installed app, through a real pty."""

import re

import pytest

from beacon_saves import places
from beacon_saves.encounters.starting import start_example
from tests.support import BEACON, beacon, posix_only, shown

pytestmark = posix_only


@pytest.fixture
def terminal():
    from tests.tools.terminal import Terminal

    return lambda *arguments, **options: Terminal([*BEACON, *arguments], **options)


def stats(path, name):
    return next(who["stats"] for who in shown(path)["combatants"] if who["name"] == name)


def test_keys_that_arrive_together_are_all_taken_in_order(terminal):
    beacon("new", "fight")
    with terminal("fight", size=(80, 24)) as app:
        app.wait_for("Nobody is here")
        app.send("+Ogre hp=900\r+火鬼 pc hp=9\r" + "do 19\x7f2\r" * 40 + "d\x1bk")
        app.send("NGrub\t\t\t\t\t\t\t\t\t\t33\r?\x1b:\x1bb:note finished\r")
        app.wait_for(" finished")
        app.process.kill()  # and nothing that was shown is lost
    assert [(who["name"], who["stats"]["hp"]) for who in shown("fight")["combatants"]] == [
        ("Ogre", 420),
        ("火鬼", 9),
        ("Grub", 33),
    ]
    assert beacon("do", "fight", "start").exit_code == 0


def test_a_paste_is_whole_lines_and_never_hotkeys(terminal):
    path = start_example("beacon-road")
    with terminal(path) as app:
        app.wait_for("Initiative")
        app.send("\x1b[200~damage imp1 2\r\ndamage imp3 3\x1b[201~\r")
        app.wait_for("Imp 3 takes 3")
    assert (stats(path, "Imp 1")["hp"], stats(path, "Imp 3")["hp"]) == (8, 7)


# Each entry is one thing that happens at the table.
THREE_ROUNDS = [
    (":ambush v\r", "Vex: ambushing"),
    (" ", "Vex's turn"),
    ("pde f\r24\r9\r3\r", "critical"),
    (" ", "Fire Fiend's turn"),
    ("ab 25 9\r", "40"),
    ("b", "Parry"),
    ("527\r", "31 → 40 HP"),
    ("    ", "Brann's turn"),
    ("pgo i1\r15\r6\r", "goaded"),
    (" ", "Mira's turn"),
    ("pli i*\r15\r15\r3\r11\r", "dead"),
    ("  ", "Round 2"),
    (" ", "Fire Fiend's turn"),
    ("am 19 14\r", "24"),
    ("b", "a wound for the critical"),
    ("2bu\r", "burning 1"),
    ("am 12 11\r", "dying"),
    ("      ", "Round 3"),
    ("  ", "Imp 3's turn"),
    ("at\r", "Imp 3 attacks Tock"),
    ("     ", "Round 4"),
]


def test_a_three_round_fight(terminal):
    path = start_example("beacon-road")
    beacon("do", path, "set fiend max_hp=200 hp=200")
    with terminal(path) as app:
        app.wait_for("Initiative")
        for keys, seen in THREE_ROUNDS:
            app.send(keys)
            app.wait_for(seen, timeout=10)
        app.send("q")
        app.burst(1, 1)
        assert app.process.wait(10) == 0
    log = beacon("log", path).stdout
    for happening in (
        "goading-stance",
        "lightning-bolt",
        "Brann parries",
        "Mira: burning 1",
        "dying",
    ):
        assert happening in log


def test_the_screen_follows_a_resize_and_says_when_it_is_too_small(terminal):
    with terminal("demo") as app:
        app.wait_for("Initiative")
        app.resize(40, 10)
        app.wait_for("too small")
        app.resize(80, 24)
        app.wait_for("Conditions & boons")


def test_no_color_and_ascii(terminal, home):
    home.mkdir()
    places.settings_file().write_text("ascii = true\n")
    with terminal("demo", NO_COLOR="1") as app:
        app.wait_for("help")
        assert app.output.isascii()
        assert not re.search(rb"[\[;][34]8;[25];", app.output)


def test_the_players_screen_follows_the_fight_through_undo(terminal):
    path = start_example("beacon-road")
    with terminal("watch", path) as screen:
        screen.wait_for("Declare phase")
        beacon("do", path, "next")
        screen.wait_for("Fire Fiend's turn   Still to go: Imp 1")
        beacon("do", path, "undo")
        screen.wait_for("Declare phase")
        path.unlink()
        screen.wait_for("is missing")


def test_in_prep_the_rating_follows_the_roster(terminal):
    beacon("new", "prep")
    with terminal("prep") as app:
        app.wait_for("Nobody is here")
        app.send("+ready war\r+gutter\r")
        app.wait_for("Forecast: easy")
        app.send("+star x3\r")
        app.wait_for("Forecast: hopeless")
        app.send("F")
        app.wait_for("Most at risk    Ready Warrior")
