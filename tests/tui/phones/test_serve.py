"""`beacon serve`, on the loopback only."""

import asyncio
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from beacon_tui.cli.serve import _announce
from beacon_tui.phones.qr import qr_lines
from beacon_tui.phones.read_only import ReadOnlyTable
from tests.campaign_support import do, fight, path_of, refused
from tests.phone_support import PATIENCE, RoomPhone, TestPhone
from tests.support import WINDOWS, beacon


@pytest.fixture
def path():
    beacon("new", "ambush")
    do("ambush", "add Vex pc hp=20", "add Lurker secret hp=9", "start")
    return path_of("ambush")


@pytest.fixture
def camp():
    beacon("campaign", "camp")
    do("camp", "add Vex pc hp=20")
    fight("one")
    fight("two")
    return path_of("camp")


def health(state):
    rows = (row for part in state["table"]["order"] for row in part["rows"])
    return {row["name"]: row["health"] and row["health"][0] for row in rows}


class Watching:
    def __init__(self, path):
        self.complaints = []
        self.table = ReadOnlyTable(path, self.complaints.append)
        self.phone = RoomPhone(self.table.room)

    @property
    def sees(self):
        self.table.catch_up()
        state = self.phone.look().state
        return state["table"]["title"], health(state)


@contextmanager
def serving(*words):
    command = [sys.executable, "-X", "importtime", "-m", "beacon_tui", "serve", *map(str, words)]
    with (
        path_of("ambush").with_name("imports.txt").open("w+", encoding="utf-8") as errors,
        subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", "0"],
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
        ) as process,
    ):
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()
        errors.seek(0)
        assert not re.findall("textual|Traceback", errors.read())


def test_it_prints_its_link_first_and_a_phone_follows_the_fight(path):
    def status(link, name):
        port = urlsplit(link).port
        asking = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        asking.request("GET", "/", headers={"Host": f"{name}:{port}"})
        with asking.getresponse() as response:
            return response.status

    async def watch(link):
        async with TestPhone(link) as phone:
            assert health(phone.state) == {"Vex": 20}
            do("ambush", "damage Vex 3")
            await phone.until(lambda state: health(state) == {"Vex": 17})

    with serving(path, "--name", "table.test", "--name", "den.test") as (_, link):
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[\w-]{22}", link)
        asyncio.run(watch(link))
        names = ("table.test", "den.test", "other.test")
        assert [status(link, name) == 200 for name in names] == [True, True, False]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_from_within_ends_it_cleanly(path, number, monkeypatch):
    announce = "beacon_tui.cli.serve._announce"
    monkeypatch.setattr(announce, lambda link, with_code: signal.raise_signal(number))
    assert beacon("serve", path, "--host", "127.0.0.1", "--port", 0).exit_code == 0


@pytest.mark.skipif(WINDOWS, reason="Windows signals another process only through a console")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_cleanly_and_the_phones_are_told(path, number):
    async def stop(process, link):
        async with TestPhone(link) as phone:
            process.send_signal(number)
            return await phone.close_code()

    with serving(path) as (process, link):
        assert asyncio.run(stop(process, link)) == 4410
        assert process.wait(PATIENCE) == 0


def test_on_a_terminal_the_code_follows_the_link(capsys):
    _announce(link := "http://127.0.0.1:8000/#key", with_code=True)
    assert capsys.readouterr().out.splitlines()[:-1] == [link, *qr_lines(link)]


def test_what_cannot_be_served_is_refused(path):
    assert "nowhere" in refused("serve", "nowhere")
    assert "65535" in refused("serve", path, "--port", 70000)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refused("serve", path, "--port", port)


def test_nobody_gets_a_seat_and_nothing_is_written(path):
    before, watching = path.read_bytes(), Watching(path)
    state = watching.phone.claim("Vex").state
    assert (state["seating"], state["own"], state["options"]) == (False, None, [])
    assert (watching.table.room.waiting, path.read_bytes()) == ([], before)


def test_the_last_view_stays_while_the_file_is_damaged_or_missing(path):
    whole, watching = path.read_bytes(), Watching(path)
    last = watching.sees
    path.write_bytes(b"junk")
    assert watching.sees == last
    path.unlink()
    assert watching.sees == watching.sees == last
    assert [each.partition(". ")[0] for each in watching.complaints] == [
        "ambush.beacon cannot be read",
        "ambush.beacon is missing",
    ]
    path.write_bytes(whole)
    do("ambush", "damage Vex 1")
    assert watching.sees[1] == {"Vex": 19}


def test_a_campaign_shows_its_fight_under_way_and_between_fights_its_party(camp):
    watching = Watching(camp)
    assert watching.sees == ("camp", {"Vex": 20})
    do("two", "start", "damage Vex 5")
    assert watching.sees == Watching(camp).sees == ("two", {"Imp": None, "Vex": 15})
    do("two", "finish")
    assert (watching.sees[0], watching.phone.state["table"]["over"]) == ("two", True)
    do("camp", "heal Vex 2")
    assert watching.sees == ("camp", {"Vex": 17})
    fight("three")
    assert watching.sees == ("camp", {"Vex": 17})
    do("three", "start")
    assert watching.sees == ("three", {"Imp": None, "Vex": 17})
    do("three", "undo")
    assert watching.sees == ("camp", {"Vex": 17})


def test_a_campaigns_prepared_fight_shows_only_todays_party_until_it_starts(camp):
    watching = Watching(path_of("one"))
    do("camp", "damage Vex 4")
    assert watching.sees == ("", {"Vex": 16})
    do("one", "start")
    assert watching.sees == ("one", {"Imp": None, "Vex": 16})
    do("one", "undo")
    do("camp", "heal Vex 1")
    assert watching.sees == ("", {"Vex": 17})
