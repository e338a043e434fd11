"""Sharing from fight to fight, and across a restart."""

import subprocess
import sys
from pathlib import Path

import pytest

from beacon_saves import places, tidying
from beacon_saves.encounters.starting import start_example
from beacon_tui.screens.home import HomeScreen
from tests.tui.driver import Gm, playing
from tests.tui.sharing.at_table import Player, a_campaign, opening, said


def test_it_resumes_after_a_restart_and_a_rename_with_the_same_link_and_seat():
    path = start_example("beacon-road")
    with playing(path) as gm:
        gm.press("@")
        mira, link = Player(gm).sit("Mira"), gm.app.sharing.link
        gm.press("@:set Mira name=Miranda⏎")
    with playing(tidying.rename(path, "Renamed")) as gm:
        assert "Sharing with the phones again" in gm.text
        again = Player(gm, mira.phone.seat, link)
        assert again.phone.state["seat"] == {"status": "seated", "name": "Miranda"}
        assert "1 phone " in gm.text


def test_a_damaged_share_is_said_and_the_fight_opens():
    path = start_example("beacon-road")
    with playing(path) as gm:
        gm.press("@")
    (file,) = places.shares_folder().iterdir()
    file.write_bytes(b"{")
    with playing(path) as gm:
        assert "damaged" in said(gm)
        assert gm.app.sharing is None
        assert "http://127.0.0.1:" in gm.press("@")


def test_it_goes_on_through_a_campaign_and_each_fight_is_veiled_at_first():
    with opening(a_campaign()) as gm:
        gm.press("@")
        mira = Player(gm).sit("Mira")
        assert "1 phone, veiled" in gm.press("@ ")
        mira.until(lambda state: state["table"]["title"] != "Camp" and not state["away"])
        assert not any("Ogre" in frame or "Bridge" in frame for frame in mira.phone.frames)
        assert "veiled" not in gm.press(" ")
        assert "Ogre" in str(mira.until(lambda state: state["table"]["started"]))

        gm.do("finish")
        assert "1 phone " in gm.press("q")
        mira.until(lambda state: state["table"]["title"] == "Camp" and not state["away"])
        assert "veiled" in gm.press(" ")
        assert "veiled" not in gm.press("@@")
        state = mira.until(lambda state: state["table"]["title"] == "Crypt")
        assert state["seat"]["status"] == "seated"
        assert state["own"]["name"] == "Mira"


def test_going_from_a_fight_to_its_campaign_keeps_the_phones():
    a_campaign()
    with opening(places.find_encounter("bridge")) as gm:
        gm.press("@@")
        mira = Player(gm)
        assert "1 phone " in gm.press("Q")
        mira.until(lambda state: state["table"]["title"] == "Camp" and not state["away"])


def test_it_waits_at_the_home_screen_and_never_shows_an_unrelated_encounter():
    shared, other = start_example("beacon-road"), start_example("wwn")
    with Gm(lambda settings: HomeScreen()) as gm:
        gm.call(gm.screen._open, shared)
        gm.press("@@")
        mira = Player(gm).sit("Mira")
        title = mira.phone.state["table"]["title"]
        gm.press("q")
        mira.until(lambda state: state["away"])
        seen = len(mira.phone.frames)
        for path in (other, tidying.duplicate(shared, "A copy")):
            gm.call(gm.screen._open, path)
            assert "phone" not in gm.press(" ")
            gm.press("q")
        gm.call(gm.screen._open, shared)
        assert mira.until(lambda state: not state["away"])["table"]["title"] == title
        assert len(mira.phone.frames) == seen + 1

        gm.press("q")
        gm.call(gm.screen._open, other)
        gm.press("@")
        assert mira.close_code() == 4410
        assert gm.app.sharing.share.key != mira.phone.key


@pytest.mark.parametrize("make", [lambda: start_example("beacon-road"), a_campaign])
def test_nothing_for_phones_is_imported_while_it_is_off(make):
    script = (
        "import sys; from pathlib import Path\n"
        "from beacon_tui.screens.by_path import screen_for; from tests.tui.driver import Gm\n"
        "with Gm(lambda settings: screen_for(Path(sys.argv[1]), settings)) as gm: gm.press(' jA')\n"
        "print(*sys.modules)"
    )
    root = Path(__file__).parents[3]
    loaded = subprocess.check_output([sys.executable, "-c", script, make()], text=True, cwd=root)
    unwanted = {"phones", "its_phones", "sharing", "seats", "websockets", "segno", "ifaddr"}
    assert "beacon_tui.app" in loaded.split()
    assert [name for name in loaded.split() if unwanted & set(name.split("."))] == []
