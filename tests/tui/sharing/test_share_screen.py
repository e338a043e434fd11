import asyncio
import socket

import pytest

from beacon_saves.encounters.starting import start_example
from beacon_saves.settings import THEMES, Settings, load_settings
from beacon_saves.shares import Share
from beacon_tui.phones import sharing
from beacon_tui.phones.addresses import HOST_VARIABLE, Address
from beacon_tui.phones.qr import qr_lines
from beacon_tui.phones.server import Server
from beacon_tui.phones.sharing import Sharing
from beacon_tui.screens.combat import its_phones
from beacon_tui.screens.combat.screen import CombatScreen
from tests.tui.driver import demo, playing
from tests.tui.sharing.at_table import Player, said

HERE, THERE = Address("127.0.0.1", "Wi-Fi"), Address("localhost", "Ethernet")


def modules(gm):
    """The screen as a camera sees it: two rows of `#` (black), `.` (white) or `?` for each."""

    def shade(color):
        return {(0, 0, 0): "#", (255, 255, 255): "."}.get(color and color.triplet, "?")

    return [
        "".join(
            shade(style.color if c in inked else style.bgcolor) for t, style, _ in strip for c in t
        )
        for strip in gm.strips
        for inked in ("▀█", "▄█")
    ]


def code_of(gm):
    rows = qr_lines(gm.app.sharing.link)
    return ["".join(".#"[c in dark] for c in row) for row in rows for dark in ("▀█", "▄█")]


def shows(seen, code):
    return any(
        [row[left : left + len(code[0])] for row in seen[top : top + len(code)]] == code
        for top in range(len(seen))
        for left in range(8)
    )


@pytest.fixture
def network(monkeypatch):
    """The laptop's addresses, all of which are really the loopback."""
    found = []
    monkeypatch.delenv(HOST_VARIABLE)
    monkeypatch.setattr(sharing, "addresses", lambda: list(found))
    monkeypatch.setattr(its_phones, "_NETWORK_SECONDS", 0.05)
    return found


def test_one_key_shows_the_link_and_a_whole_code_in_every_theme():
    with demo() as gm:
        text = gm.press("@")
        assert gm.app.sharing.link in text
        assert "Fiend" not in text
        for theme in (*THEMES, "nord", "ansi-dark"):
            gm.call(setattr, gm.app, "theme", theme)
            assert shows(modules(gm), code_of(gm)), theme
        gm.resize(64, 20)
        gm.press("c")
        assert shows(modules(gm), code_of(gm))
        assert gm.app.clipboard == gm.app.sharing.link
        assert "0 phones" in gm.press("@")
        assert isinstance(gm.screen, CombatScreen)


def test_under_ascii_the_code_is_blanks_or_says_what_room_it_needs():
    with demo(ascii=True) as gm:
        text = gm.press("@")
        assert "needs a terminal of 96x36" in text
        assert gm.app.sharing.link in text
        assert gm.resize(96, 36).isascii()
        assert shows([row[1::2] for row in modules(gm)[::2]], code_of(gm)[:-1])


def test_seats_are_confirmed_and_revoked_where_the_code_is():
    with demo() as gm:
        gm.press("@")
        mira, vex, third = (
            Player(gm).claim("Mira"),
            Player(gm).claim("Vex"),
            Player(gm).claim("Tock"),
        )
        assert all(each in gm.text for each in ("3 phones", "sit as Mira", "+2 more"))
        assert gm.press("AAX").count("● connected") == 2
        third.becomes("refused")
        gm.call(mira.phone.close)
        gm.wait_for("○ away")
        gm.press("jr")
        vex.becomes("revoked")
        assert [seat.name for seat in gm.app.sharing.share.seats] == ["Mira"]


def test_a_new_link_is_asked_about_and_shuts_everyone_out():
    with demo() as gm:
        gm.press("@")
        mira, old = Player(gm).sit("Mira"), gm.app.sharing.link
        assert old in gm.press("nn")
        text = gm.press("ny")
        assert old not in text
        assert gm.app.sharing.link in text
        assert "Mira" not in text
        assert mira.close_code() == 4401


def test_trust_is_toggled_and_remembered():
    with demo() as gm:
        assert "Trust is on" in gm.press("@t")
        assert gm.app.sharing.room.trust
        assert load_settings().phones.trust


def test_stopping_holds_across_a_restart_and_keeps_the_link():
    path = start_example("beacon-road")
    with playing(path) as gm:
        gm.press("@")
        mira, link = Player(gm), gm.app.sharing.link
        assert "phone" not in gm.press("s").splitlines()[0]
        assert mira.close_code() == 4410
    with playing(path) as gm:
        assert gm.app.sharing is None
        assert link in gm.press("<ctrl+p>phones⏎")


def test_a_port_that_was_taken_is_said():
    path = start_example("beacon-road")
    with playing(path) as gm:
        gm.press("@")
        port = gm.app.sharing.share.port
    with socket.create_server(("127.0.0.1", port)), playing(path) as gm:
        assert f"Port {port} was taken" in said(gm)
        assert Player(gm).phone.state["table"]


def test_with_no_network_it_says_so_and_shows_the_code_once_there_is_one(network):
    with demo() as gm:
        text = gm.press("@")
        assert "There is no network" in text
        assert "█" not in text
        assert "PHONES CUT OFF" in gm.press("@")
        gm.press("@")
        network.append(THERE)
        assert "█" in gm.wait_for("http://localhost:")


def test_moving_to_another_address_is_remembered_and_a_change_is_said(network):
    path = start_example("beacon-road")
    network += [HERE, THERE]
    with playing(path) as gm:
        assert "http://127.0.0.1:" in gm.press("@")
        assert "http://localhost:" in gm.press("m")
    with playing(path) as gm:
        assert gm.app.sharing.host == "localhost"
        network.remove(THERE)
        gm.wait_for("PHONES CUT OFF")
        network.append(THERE)
        gm.wait_for("0 phones")
        assert gm.app.sharing.host == "localhost"
    network.remove(THERE)
    with playing(path) as gm:
        assert "The address has changed from localhost" in said(gm)
        gm.press("@m")
        assert "no other address" in said(gm)


def test_a_look_at_the_network_does_not_undo_a_move(network, monkeypatch):
    network += [HERE, THERE]
    stop = Server.stop

    async def stop_slowly(server):
        await asyncio.sleep(0.1)
        await stop(server)

    monkeypatch.setattr(Server, "stop", stop_slowly)

    async def move():
        sharing = Sharing(Share.fresh(), Settings())
        await sharing.start()
        moving = asyncio.create_task(sharing.move())
        while not moving.done():
            await sharing.look_at_the_network(may_move=True)
        await sharing.close()
        return sharing.host

    assert asyncio.run(move()) == "localhost"
