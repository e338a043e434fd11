"""The installed app, through a real pty."""

import re
import signal
from base64 import b64encode

import pytest

from beacon_saves import places
from beacon_saves.encounters.starting import start_example
from beacon_saves.live_encounter import LiveEncounter
from tests.support import BEACON, beacon, posix_only, shown

pytestmark = posix_only
START, END = "\x1b[200~", "\x1b[201~"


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
        app.send("NGrub\t\t33\r?\x1b:\x1b:note finished\r")
        app.wait_for(" finished")
        app.process.kill()  # and nothing that was shown is lost
    assert [(who["name"], who["stats"]["hp"]) for who in shown("fight")["combatants"]] == [
        ("Ogre", 420),
        ("火鬼", 9),
        ("Grub", 33),
    ]
    assert beacon("do", "fight", "start").exit_code == 0


def notes(path):
    return re.findall(r"<(.*?)\\?>", beacon("log", path).stdout)


def test_a_thousand_keys_in_one_write_are_exact_through_every_kind_of_screen(terminal, tmp_path):
    beacon("new", "fight")
    beacon("do", "fight", "add Ogre hp=900", "add Ann pc hp=50", "start")
    names = ["Bat", "Cat", "Dog", "Eel", "Fox", "Gnu", "Hen"]
    keys = "".join(
        f":damage ogre 19\x7f{n}\r"  # the command line
        f":attack ogre by=ann\r15\r4\r"  # two questions
        f"\x10heal\rogre 1\r"  # the palette
        f"\rdamage\rogre 30\r"  # a menu
        f"N{name}\x06hp 2{n}\r\r"  # a form, and a dialog over it
        f"NLost\x1bnx\x1by"  # a form that is kept open once, and then dropped
        f":damage ogre 500\x1b?\x1b"  # a line that is dropped, and the help
        f":note <{n} wrong\x1b\x7fright>\r"
        for n, name in enumerate(names)
    )
    keys += f"W{tmp_path}/sheet.toml\r:note <finished>\rq"
    assert len(keys) >= 1000
    with terminal("fight", size=(80, 24)) as app:
        app.wait_for("? help")
        app.send(keys)
        assert app.wait_for_exit(120) == 0
    lost = sum(10 + n + 4 - 1 + 30 for n in range(len(names)))
    assert [(who["name"], who["stats"]["hp"]) for who in shown("fight")["combatants"]] == [
        ("Ogre", 900 - lost),
        ("Ann", 50),
        *((name, 20 + n) for n, name in enumerate(names)),
    ]
    assert notes("fight") == [*(f"{n} right" for n in range(len(names))), "finished"]
    assert "Hen" in (tmp_path / "sheet.toml").read_text()


def play(terminal, *writes):
    """The notes that these keys leave in the demo."""
    path = start_example("beacon-road")
    with terminal(path) as app:
        app.wait_for("? help")
        for keys in writes:
            app.send(keys)
            app.settle(0.3)
        app.send("q")
        assert app.wait_for_exit() == 0
    return notes(path)


def test_esc_with_any_key_close_behind_it(terminal):
    dropped = ":note <no>\x1b"
    keys = f"{dropped}:note <a>\r{dropped}0:note <b>\r{dropped}\r\x1b\x1b\x1b:note <c>\r"
    assert play(terminal, keys) == ["a", "b", "c"]


def test_option_and_the_kitty_protocol_while_typing(terminal):
    forms = [("\x1bb", "\x1bf", "\x1b\x7f"), ("\x1b[1;3D", "\x1b[1;3C", "\x1b[127;3u")]
    keys = "".join(
        f":note <one two sum{left}{left}{rub_out}1 {right}{right}>\r"
        for left, right, rub_out in forms
    )
    shift, space, backspace = "\x1b[57441;2u", "\x1b[32;2;32u", "\x1b[127;2u"
    keys += f":note <{shift}\x1b[97;2;65u{space}x{backspace}\x1b[57406;129;55u>\x1b[57414;129u"
    assert play(terminal, keys) == ["1 two sum", "1 two sum", "A 7"]


def test_no_paste_becomes_hotkeys(terminal):
    odd = f"\x1b[31ma\x00\x1b{END}q\x03\udcff"  # the last is a byte that is not UTF-8
    writes = [f"{START}{END}:note <{START}{odd}{END}>\r"]
    writes += [f":{START}{'u' * 2**20}{END}\x1b:note <b>\r"]
    assert play(terminal, *writes) == ["aq\ufffd", "b"]


def test_a_paste_that_never_ends_gives_the_keyboard_back(terminal):
    with terminal("demo") as app:
        app.wait_for("? help")
        app.send(f":{START}note unfinished")
        app.wait_for("note unfinished")
        app.send("\x03")
        assert app.wait_for_exit() == 0


@pytest.mark.parametrize(
    ("key", "pasted", "found"),
    [
        ("\x10", "\nforeca\n", "foreca "),
        ("\r", "detai\n", "/ detai "),
        ("/", "stagg\n", "/ stagg "),
        ("H", "corro\n", "/ corro "),
        ("?", "redo\n", "/ redo "),
    ],
)
def test_a_paste_reaches_every_filter(terminal, key, pasted, found):
    with terminal("demo") as app:
        app.wait_for("? help")
        app.send(f"{key}{START}{pasted}{END}")
        app.wait_for(found)


@pytest.mark.parametrize("keys", ["\r", "Nx\x1b", "\x10", "?\x1b" * 3000], ids=len)
def test_ctrl_c_quits_from_a_dialog_and_from_behind_a_long_queue(terminal, keys):
    path = start_example("beacon-road")
    with terminal(path) as app:
        app.wait_for("? help")
        app.send(f"{keys}\x03:note <too late>\r")
        assert app.wait_for_exit() == 0
    assert notes(path) == []


def test_ctrl_c_copies_what_the_mouse_has_selected(terminal):
    with terminal("demo") as app:
        app.wait_for("The warehouse")
        y, row = next(each for each in enumerate(app.text.split("\n"), 1) if "warehouse" in each[1])
        x = row.index("warehouse") + 1
        app.send(f"\x1b[<0;{x};{y}M\x1b[<32;{x + 8};{y}M\x1b[<0;{x + 8};{y}m\x03")
        app.wait_for("Copied")
        assert b"\x1b]52;c;" + b64encode(b"warehouse") in app.output


@pytest.mark.parametrize("ending", ["\x11", "\r\x03", signal.SIGTERM, "hang up"])
def test_however_the_app_ends_it_rescues_a_lost_file(terminal, ending):
    beacon("new", "fight")
    with terminal("fight") as app:
        app.wait_for("? help")
        app.send("+Ogre hp=9\r")
        app.wait_for("Ogre joins")
        places.find_encounter("fight").unlink()
        if ending == "hang up":
            app.hang_up()
            app.process.wait(30)
        else:
            app.send(ending) if isinstance(ending, str) else app.process.send_signal(ending)
            assert app.wait_for_exit() == 2
            assert b"safe in a copy" in app.output.rpartition(b"\x1b[?1049l")[2]
    assert beacon("do", "fight-rescued", "damage ogre 1").exit_code == 0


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
    ("par\r27\r", "31 → 40 HP"),
    ("    ", "Brann's turn"),
    ("pgo i1\r15\r6\r", "goaded"),
    (" ", "Mira's turn"),
    ("pli i*\r15\r15\r3\r11\r", "dead"),
    ("  ", "Round 2"),
    (" ", "Fire Fiend's turn"),
    ("am 19 14\r", "24"),
    ("b", "a wound for the critical"),
    ("crit\rbu\r", "burning 1"),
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
        app.wait_for("? help")
        assert "too small" not in app.text


def test_no_color_and_ascii(terminal, home):
    home.mkdir()
    places.settings_file().write_text("ascii = true\n")
    with terminal("demo", NO_COLOR="1") as app:
        app.wait_for("help")
        for keys, seen in [
            ("\x10", "Search for commands"),
            ("\x1b\r", "type to narrow"),
            ("\x1be", "next field"),
            ("\x1b?", "type to search"),
            ("\x1b+", "Library"),
        ]:
            app.send(keys)
            app.wait_for(seen)
        assert app.output.isascii()
        looks = b";".join(re.findall(rb"\x1b\[([\d;]*)m", app.output))
        assert {int(code) for code in looks.split(b";")} <= set(range(10))  # bold, reverse, ...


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
        app.wait_for(re.compile(r"Most at risk.*\n│ Ready Warrior"))


@pytest.mark.parametrize("lines", [(), ("option dice=table", "attack ann by=ogre")])
def test_the_first_frame_is_whole_though_the_command_bar_loads_after_it(terminal, lines):
    beacon("new", "fight")
    beacon("do", "fight", "add Ogre hp=90", "add Ann pc hp=50", "start")
    with LiveEncounter(places.find_encounter("fight"), write=True) as live:
        for line in lines:
            live.do(line)
    footer = "esc drop" if lines else "? help"
    with terminal("fight") as app:
        app.wait_for(footer)
        app.settle(0.3)
        settled, output = app.text, bytes(app.output)
        app.screen.reset()
        app.stream.feed(output[: output.index(footer.split()[-1].encode()) + 4])
        assert app.text == settled
