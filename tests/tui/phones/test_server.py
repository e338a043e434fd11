"""Every guard, through real sockets to a server of the test's own on 127.0.0.1."""

import asyncio
import errno
import json
from contextlib import suppress
from importlib.resources import files

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from beacon_engine import Refusal
from beacon_engine.model import limits
from beacon_tui.phones import connection, lobby, server
from beacon_tui.phones.server import Server
from tests.phone_support import (
    PATIENCE,
    TestPhone,
    errors_logged,
    eventually,
    example_room,
    in_a_loop,
    request_for,
    serving,
)

CUT_OFF = 1006


@pytest.fixture
def room(capfd, caplog):
    """Whatever a test does, nothing may reach the terminal."""
    with example_room() as room:
        room.expects_errors = False
        yield room
    assert tuple(capfd.readouterr()) == ("", "")
    assert caplog.get_records("call") == []
    assert room.expects_errors or errors_logged() == ""


async def exchange(served, data):
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    writer.write(data)
    try:
        return await asyncio.wait_for(reader.read(), PATIENCE)
    except ConnectionError:
        return b""
    finally:
        writer.close()


async def get(served, path="/", host="127.0.0.1:{port}", more=""):
    lines = f"Host: {host}\r\n" * bool(host) + more
    request = f"GET {path} HTTP/1.1\r\n{lines.format(port=served.port)}\r\n"
    head, _, body = (await exchange(served, request.encode())).partition(b"\r\n\r\n")
    status, *headers = head.decode().split("\r\n")
    return int(status.split()[1]), dict(line.split(": ", 1) for line in headers), body


# The page


@in_a_loop
async def test_the_pages_files_are_served_with_strict_headers(room):
    async with serving(room) as served:
        for file in files("beacon_tui.phones").joinpath("page").iterdir():
            assert (await get(served, f"/{file.name}"))[::2] == (200, file.read_bytes())
        status, headers, body = await get(served, "/?from=chat")
        assert (status, headers["Content-Type"]) == (200, "text/html; charset=utf-8")
        assert room.share.key.encode() not in body
        assert headers["Content-Security-Policy"] == (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            f"connect-src 'self' ws://127.0.0.1:{served.port}; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
        for path in ("/../room.py", "/%2e%2e/room.py", "//index.html", "/page/", "/..\\room.py"):
            status, refusal, _ = await get(served, path)
            assert status == 404
        for each in (headers, refusal):
            assert each["Referrer-Policy"] == "no-referrer"
            assert each["X-Content-Type-Options"] == "nosniff"
            assert "Server" not in each


@in_a_loop
async def test_only_its_own_names_and_origin_get_the_page(room):
    async with serving(room, names=["Table.test"]) as served:
        for host in ("table.TEST:{port}", "localhost:{port}"):
            assert (await get(served, host=host))[0] == 200
        for host in ("", "other.test:{port}", "127.0.0.1.other.test", "127.0.0.1:1; script-src *"):
            assert (await get(served, host=host))[0] == 403
        for more in ("Host: other.test\r\n", "Origin: http://other.test\r\n", "Origin: null\r\n"):
            assert (await get(served, more=more))[0] == 403
        rebound = await get(served, "/socket", "other.test", "Origin: http://other.test\r\n")
        assert rebound[0] == 403


@in_a_loop
async def test_only_its_own_origin_opens_the_socket(room):
    async with serving(room) as served:
        for origin in (None, "null", "http://other.test", "http://127.0.0.1:1"):
            with pytest.raises(InvalidStatus, match="403"):
                await TestPhone(served.link).open(origin=origin)
        async with TestPhone(served.link) as phone:
            assert not {"server", "sec-websocket-extensions"} & set(phone.socket.response.headers)


@in_a_loop
async def test_what_is_no_request_gets_no_page(room):
    async with serving(room) as served:
        for data in (
            b"\x16\x03\x01\x02\x00\x01\r\n",
            b"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n",
            b"GET /" + b"a" * 9_000 + b" HTTP/1.1\r\n\r\n",
            b"GET / HTTP/1.1\r\nHost: \xff\r\n\r\n",
            b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n\x81\x80\0\0\0\0\x88\x80\0\0\0\0",
            b"GET /socket HTTP/1.1\r\nHost: 127.0.0.1\r\nOrigin: http://127.0.0.1\r\n\r\n",
            b"a" * 100_000,
        ):
            assert b" 200 " not in await exchange(served, data)
        assert (await get(served))[0] == 200


# The socket


@in_a_loop
async def test_a_phone_sits_asks_sleeps_and_comes_back(room):
    async with serving(room) as served, TestPhone(served.link) as mira:
        await mira.sit(room, "Mira")
        message = request_for(mira.option("declare"))
        await mira.send(message)
        await eventually(lambda: room.waiting)
        mira.socket.transport.abort()
        await eventually(lambda: not room.seats[0].connected)
        room.take(room.waiting[0])
        await mira.join()
        await mira.send(message)
        await mira.ping()
        assert (mira.status, mira.slip(message["id"])["status"]) == ("seated", "taken")
        assert (room.live.revision, room.waiting) == (1, [])
        room.revoke(room.seats[0])
        await mira.until(lambda state: mira.status == "revoked")
        room.renew()
        assert await mira.close_code() == 4401
        async with TestPhone(served.link):
            assert room.phones == 1


@in_a_loop
async def test_nothing_is_sent_without_the_key(room):
    key = room.share.key
    hellos = [{"type": "hello", "key": wrong} for wrong in ("", key[:-1], key + "x", "ключ")]
    async with serving(room) as served:
        for first, code in [*((hello, 4401) for hello in hellos), ({"type": "ping"}, 4400)]:
            stranger = await TestPhone(served.link).open()
            room.live.do("damage Mira 1")
            await stranger.send(first)
            assert (await stranger.close_code(), stranger.frames, room.phones) == (code, [], 0)


@in_a_loop
async def test_a_malformed_message_drops_that_phone_alone(room):
    hello = json.dumps({"type": "hello", "key": room.share.key})
    too_long = " " * (limits.PHONE_MESSAGE + 1)
    async with serving(room) as served, TestPhone(served.link) as other:
        for frame, text, code in [
            ("{", True, 4400),
            ("[" * 4_000, True, 4400),
            (hello, True, 4400),
            (b'{"type":"ping"}', False, 4400),
            (b"\xff", True, 1007),
            (too_long, True, 1009),
        ]:
            async with TestPhone(served.link) as phone:
                await phone.socket.send(frame, text=text)
                assert await phone.close_code() == code
        await other.ping()
        await eventually(lambda: room.phones == 1)


@in_a_loop
async def test_a_flood_of_messages_or_of_frames_is_cut_off(room):
    async with serving(room) as served:
        async with TestPhone(served.link) as phone:
            with suppress(ConnectionClosed):
                for _ in range(200):
                    await phone.send({"type": "ping"})
            assert await phone.close_code() == 4429
        async with TestPhone(served.link) as phone:
            phone.socket.transport.write(b"\x89\x80\0\0\0\0" * 50_000)  # the protocol's own pings
            assert await phone.close_code() == CUT_OFF


@in_a_loop
async def test_only_so_many_phones_get_in(room):
    async with serving(room) as served:
        phones = await asyncio.gather(
            *(TestPhone(served.link).join() for _ in range(limits.PHONES))
        )
        late = await TestPhone(served.link).open()
        await late.hello()
        assert (await late.close_code(), late.frames) == (4503, [])
        await phones.pop().close()
        await eventually(lambda: room.phones < limits.PHONES)
        phones.append(await late.join())
    assert {await phone.close_code() for phone in phones} == {4410}


@in_a_loop
async def test_connections_that_say_nothing_cannot_keep_a_phone_out(room):
    async with serving(room) as served, TestPhone(served.link) as early:
        idle = [
            await asyncio.open_connection("127.0.0.1", served.port)
            for _ in range(lobby.STRANGERS + 10)
        ]
        async with TestPhone(served.link):
            await early.ping()
        await eventually(lambda: all(r.at_eof() or r.exception() for r, _ in idle[:10]))
        for _, writer in idle:
            writer.close()


@in_a_loop
async def test_a_connection_that_dawdles_is_dropped(room, monkeypatch):
    monkeypatch.setattr(connection, "HELLO_SECONDS", 0.01)
    async with serving(room) as served:
        assert await (await TestPhone(served.link).open()).close_code() == 4408
    monkeypatch.setattr(server, "HELLO_SECONDS", 0.01)
    async with serving(room) as served:
        assert await exchange(served, b"GET / HT") == b""


@in_a_loop
async def test_a_phone_that_is_asleep_is_noticed_and_keeps_its_seat(room, monkeypatch):
    async with serving(room) as served, TestPhone(served.link) as mira:
        await mira.sit(room, "Mira")
    monkeypatch.setattr(server, "PING_SECONDS", 0.3)
    monkeypatch.setattr(server, "CLOSE_SECONDS", 0.01)
    counts = []
    room.on_change = lambda: counts.append(room.seats[0].connected)
    async with serving(room) as served:
        asleep = await TestPhone(served.link, mira.seat).open()
        asleep.socket.transport.pause_reading()
        await asleep.hello()
        await eventually(lambda: counts == [True, False])
        asleep.socket.transport.abort()


@in_a_loop
async def test_a_phone_that_does_not_read_is_dropped_and_holds_up_no_other(room, monkeypatch):
    monkeypatch.setattr(server, "PING_SECONDS", 2 * PATIENCE)  # so it is not for a missed ping
    async with serving(room) as served, TestPhone(served.link) as keen:
        slow = await TestPhone(served.link).join()
        slow.socket.transport.pause_reading()
        await keen.ping()
        stuck = room._phones[-1]
        stuck.show(" " * 30_000_000)  # more than the system's buffers hold
        monkeypatch.setattr(connection, "SEND_SECONDS", 0.2)
        monkeypatch.setattr(connection, "CLOSE_SECONDS", 0.01)
        room.live.do("title Onward")
        await keen.until(lambda state: state["table"]["title"] == "Onward")
        await eventually(lambda: room.phones == 1)
        slow.socket.transport.abort()


@in_a_loop
async def test_a_fault_of_ours_goes_to_the_error_log_and_costs_one_connection(room, monkeypatch):
    room.expects_errors = True
    async with serving(room) as served:
        for owner, name in [(room, "hear"), (connection.Ration, "allows")]:
            async with TestPhone(served.link) as phone:
                with monkeypatch.context() as patch:
                    patch.setattr(owner, name, lambda *arguments: 1 / 0)
                    await phone.send({"type": "ping"})
                    assert await phone.close_code() == CUT_OFF
        with monkeypatch.context() as patch:
            patch.setattr(server.Pages, "answer", lambda *arguments: 1 / 0)
            assert (await get(served))[0] == 500
        async with TestPhone(served.link) as phone:
            await phone.ping()
    assert errors_logged().count("ZeroDivisionError") == 3


# Starting and stopping


@in_a_loop
async def test_a_port_in_use_is_refused_and_a_restart_takes_it_at_once(room):
    async with serving(room) as served:
        assert served.link == f"http://127.0.0.1:{served.port}/#{room.share.key}"
        phone, stranger = await TestPhone(served.link).join(), await TestPhone(served.link).open()
        await get(served)
        with pytest.raises(Refusal, match=f"Port {served.port} is in use"):
            await Server(room, "127.0.0.1", served.port).start()
    assert (await phone.close_code(), await stranger.close_code()) == (4410, CUT_OFF)
    assert asyncio.get_running_loop().get_exception_handler() is None
    async with serving(room, served.port), phone:
        assert room.phones == 1
    await served.stop()
    await eventually(lambda: len(asyncio.all_tasks()) == 1)


@pytest.mark.parametrize(
    ("host", "error", "words"),
    [
        ("127.0.0.1", OSError(errno.EADDRNOTAVAIL, ""), "not an address of this computer"),
        ("127.0.0.1", OSError(errno.EACCES, ""), "Port 80 may not be used"),
        ("0.0.0.0", AssertionError("it tried to listen"), "every network"),
        ("::", AssertionError("it tried to listen"), "every network"),
    ],
)
@in_a_loop
async def test_it_says_why_it_cannot_listen(room, monkeypatch, host, error, words):
    def serve(*arguments, **options):
        raise error

    monkeypatch.setattr(server.sockets, "serve", serve)
    with pytest.raises(Refusal, match=words):
        await Server(room, host, 80).start()


@in_a_loop
async def test_it_listens_again_when_windows_closes_its_socket(room):
    room.expects_errors, loop, others = True, asyncio.get_running_loop(), []
    loop.set_exception_handler(lambda loop, context: others.append(context["message"]))
    async with serving(room) as served:
        (listening,) = served._listeners[0].sockets
        trouble = {"message": "Accept failed", "exception": OSError(), "socket": listening}
        loop.call_exception_handler(trouble)
        served._listeners[0].server.close()
        loop.call_exception_handler({"message": "reset", "exception": ConnectionResetError()})
        loop.call_exception_handler({"message": "not ours", "exception": KeyError()})
        await eventually(lambda: len(served._listeners) == 2)
        assert (await get(served))[0] == 200
    assert others == ["not ours"]
