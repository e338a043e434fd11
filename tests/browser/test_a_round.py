"""The real program on a pty, with real phones."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from beacon_saves import places
from beacon_saves.encounters.starting import start_example
from beacon_tui.screens.offers import GLANCE_SECONDS
from tests.support import BEACON, beacon, posix_only, shown
from tests.tools.browser import HOST, TV, expect
from tests.tools.host import eventually

pytestmark = posix_only
LINK = re.compile(r"http://127\.0\.0\.1:\d+/#[\w-]{22}")


class Laptop:
    def __init__(self, terminal):
        self.press = terminal.send
        self._terminal = terminal

    def sees(self, wanted):
        pattern = re.escape(wanted) if isinstance(wanted, str) else wanted
        try:
            return eventually(lambda: re.search(pattern, self._terminal.text), seconds=60)[0]
        except AssertionError:
            raise AssertionError(f"no {wanted!r} in\n{self._terminal.text}") from None

    def takes(self, offer):
        self.sees(offer)
        time.sleep(GLANCE_SECONDS)  # the app holds back a key that comes just as the offer changes
        self.press("A")


@contextmanager
def laptop(*arguments):
    """A thread reads its output, or it would stall while the test waits for a phone."""
    from tests.tools.terminal import Terminal

    over = Event()

    def read():
        while not over.is_set():
            terminal.settle()

    with Terminal([*BEACON, *arguments]) as terminal, ThreadPoolExecutor(1) as thread:
        thread.submit(read)
        try:
            yield Laptop(terminal)
        finally:
            over.set()


def hit_points(path, name):
    return next(who["stats"]["hp"] for who in shown(path)["combatants"] if who["name"] == name)


def attack(phone, weapon, target, totals):
    phone.sees("Your turn")
    phone.tap(re.compile(f"^{weapon}", re.IGNORECASE))
    phone.form.get_by_text(target).click()
    phone.form.get_by_role("textbox").first.focus()
    phone.page.keyboard.type(totals)


def test_two_phones_play_a_round_through_a_drop_a_restart_a_revoked_seat_and_a_wrong_key(device):
    path = start_example("beacon-road")
    places.settings_file().write_text(f'forecast = false\n[phones]\nnames = ["{HOST}"]\n', "utf-8")
    with laptop(path) as gm:
        gm.sees("? help")
        gm.press("@")
        link = gm.sees(LINK)
        stranger = device(f"{link.partition('#')[0]}#{'x' * 22}")
        stranger.sees("key is wrong")
        assert "Fiend" not in stranger.page.content()

        mira, vex = device(link), device(link)
        for phone, name in ((mira, "Mira"), (vex, "Vex")):
            phone.tap(name)
            gm.takes(f"sit as {name}")
            phone.sees("Character")
        gm.press("@")
        gm.sees("2 phones")
        mira.tap("Rash")
        gm.takes("Mira declares rash")
        mira.sees("Next: you")

        gm.press(" ")
        attack(mira, "Spark", "Imp 1", "14\n\n")
        gm.takes("Mira attacks Imp 1 with Spark: 14")
        mira.sees("Damage: 2d4")
        mira.page.keyboard.type("6\n")
        gm.takes("Mira rolls 6")
        vex.turn_to("Log")
        vex.sees("Imp 1 is hurt")
        assert hit_points(path, "Imp 1") == 4

        vex.context.set_offline(True)
        vex.sees("Out of date")
        gm.press(" " * 6)  # through the monsters and Brann
        mira.sees("Vex's turn")
        expect(vex.heading).to_have_text("Mira's turn")
        vex.context.set_offline(False)
        attack(vex, "Shortsword", "Imp 3", "13\n")
        gm.press("q")
        vex.sees("Reconnecting")

    with laptop(path) as gm:  # the link, the seats and the half-typed attack are all still good
        expect(vex.button("Send")).to_be_enabled(timeout=60_000)
        vex.page.keyboard.type("3\n")
        gm.takes("Vex attacks Imp 3")
        vex.sees("Done")
        assert hit_points(path, "Imp 3") == 7

        gm.press("@")
        gm.sees("Seats")
        gm.press("jr")
        vex.sees("The GM has taken your seat back.")
        expect(vex.page.get_by_role("tab", name="Character")).to_have_count(0)
        gm.press("@  ")
        mira.sees("Round 2")
        expect(mira.button("Cautious")).to_be_enabled()


def test_beacon_serve_on_a_tv(device):
    path = start_example("wwn")
    with laptop("serve", path, "--name", HOST) as gm:
        link = gm.sees(LINK)
        tv, phone = device(link, TV), device(link)
        tv.sees("Kell's turn")
        assert beacon("do", path, "add Lurker hp=5 secret", "damage Rook 2", "next").exit_code == 0
        for words in ("Rook's turn", "Next: Isa", "River rises", "Rook takes 2 damage", "7/12"):
            tv.sees(words)
        assert "Lurker" not in tv.page.content()
        phone.sees("Rook's turn")
        for each in (tv, phone):
            expect(each.button("")).to_have_count(0)
        gm.press("\x03")
        tv.sees("The GM has stopped sharing.")
