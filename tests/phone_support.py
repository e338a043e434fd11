"""A player's phone for tests: on a real socket of our own server on 127.0.0.1, or in a room.

async with serving(room) as server, TestPhone(server.link) as phone:
    await phone.sit(room, "Mira")
    nonce = await phone.request(phone.option("declare"))
    await phone.until(lambda state: state["requests"])
"""

import asyncio
import json
from contextlib import asynccontextmanager, contextmanager
from functools import wraps
from secrets import token_urlsafe
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from beacon_saves import places
from beacon_saves.encounters.starting import start_example
from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.shares import Share
from beacon_tui.phones.messages import read
from beacon_tui.phones.room import Room
from beacon_tui.phones.server import Server

PATIENCE = 30  # seconds; only a failing test waits so long


def in_a_loop(test):
    """Run a test that is written with `async def`."""
    return wraps(test)(lambda *args, **fixtures: asyncio.run(test(*args, **fixtures)))


def errors_logged():
    path = places.error_log()
    return path.read_text(encoding="utf-8") if path.exists() else ""


@contextmanager
def example_room(game="beacon-road", **options):
    """A room that follows a game's example as `live`. What it tells the GM is kept in `said`."""
    with LiveEncounter(start_example(game), write=True) as live:
        room = Room(Share.fresh(), **options)
        room.live, room.said = live, []
        room.on_word = room.said.append
        room.follow(live)
        yield room


@asynccontextmanager
async def serving(room, port=0, names=()):
    server = Server(room, "127.0.0.1", port, names)
    await server.start()
    try:
        yield server
    finally:
        await server.stop()


async def eventually(holds):
    async with asyncio.timeout(PATIENCE):
        while not holds():
            await asyncio.sleep(0.005)


class _Page:
    """What the page remembers."""

    def __init__(self, seat=None):
        self.seat, self.state, self.frames = seat, None, []

    def _keep(self, frame):
        self.frames.append(frame)
        message = json.loads(frame)
        if message["type"] == "state":
            self.state = message
        elif message["type"] == "key":
            self.seat = message["seat"]
        return message

    @property
    def status(self):
        return self.state["seat"]["status"]

    def character(self, name):
        return next(who["id"] for who in self.state["table"]["characters"] if who["name"] == name)

    def option(self, kind, label=""):
        """The first of that kind whose label holds these letters."""
        fitting = (each for each in self.state["options"] if each["kind"] == kind)
        return next(each for each in fitting if label.lower() in each["label"].lower())

    def slip(self, nonce):
        """What the phone has been told of a request, if anything."""
        return next((each for each in self.state["requests"] if each["id"] == nonce), None)


def request_for(option, nonce=None, targets=None, choice=None, **totals):
    """The message for an option. Unless told, it takes the likeliest targets and choice."""
    if targets is None and (aim := option["targets"]):
        targets = [who["id"] for who in aim["among"][: aim["least"]]]
    return {
        "type": "request",
        "id": nonce or token_urlsafe(9),
        "option": option["id"],
        "targets": targets or [],
        "totals": {name: {"total": total, "natural": None} for name, total in totals.items()},
        "choice": choice or next((each["id"] for each in option["choices"]), None),
    }


class TestPhone(_Page):
    """It reads only while it is awaited. `async with` says hello, and waits for the first state."""

    __test__ = False

    def __init__(self, link, seat=None):
        super().__init__(seat)
        parts = urlsplit(link)
        assert parts.hostname == "127.0.0.1"
        self.address, self.key = parts.netloc, parts.fragment

    async def __aenter__(self):
        return await self.join()

    async def __aexit__(self, *error):
        await self.close()

    async def open(self, **options):
        """The socket alone, with no hello."""
        options = {"origin": f"http://{self.address}", "open_timeout": PATIENCE} | options
        self.socket = await connect(f"ws://{self.address}/socket", proxy=None, **options)
        return self

    async def hello(self):
        await self.send({"type": "hello", "key": self.key, "seat": self.seat})

    async def join(self, **options):
        """Also after `close`, with the seat that it had."""
        self.state = None
        await self.open(**options)
        await self.hello()
        await self.until(lambda state: True)
        return self

    async def close(self):
        await self.socket.close()

    async def send(self, message):
        await self.socket.send(json.dumps(message))

    async def receive(self):
        async with asyncio.timeout(PATIENCE):
            return self._keep(await self.socket.recv())

    async def until(self, holds):
        """Read on until the state passes this test, and return it."""
        while self.state is None or not holds(self.state):
            await self.receive()
        return self.state

    async def ping(self):
        """The server has heard all that was sent before."""
        await self.send({"type": "ping"})
        while (await self.receive())["type"] != "pong":
            pass

    async def close_code(self):
        """Read on until the server closes the socket. 1006 means that it was cut off."""
        try:
            while True:
                await self.receive()
        except ConnectionClosed:
            return self.socket.close_code

    async def claim(self, name):
        await self.send({"type": "claim", "who": self.character(name)})
        await self.until(lambda state: state["seat"] == {"status": "asked", "name": name})

    async def sit(self, room, name):
        """Claim, and confirm as the GM would."""
        await self.claim(name)
        room.take(room.waiting[-1])
        await self.until(lambda state: self.status == "seated")

    async def request(self, option, **parts):
        """Returns its nonce, once the server has said what became of it."""
        await self.send(message := request_for(option, **parts))
        await self.until(lambda state: self.slip(message["id"]))
        return message["id"]


class RoomPhone(_Page):
    """The same with no socket and no loop. `look` brings it up to date."""

    def __init__(self, room, name=None, seat=None):
        super().__init__(seat)
        self.room = room
        hello = {"type": "hello", "key": room.share.key, "seat": seat}
        self.phone = room.enter(read(json.dumps(hello)))
        self.look()
        if name:
            self.claim(name)
            room.take(room.waiting[-1])
            self.look()

    def look(self):
        for _ in self.room.catch_up():
            pass
        while frame := self.phone.next_frame():
            self._keep(frame)
        return self

    def send(self, message):
        self.room.hear(self.phone, read(json.dumps(message)))
        return self.look()

    def claim(self, name):
        return self.send({"type": "claim", "who": self.character(name)})

    def request(self, option, **parts):
        self.send(message := request_for(option, **parts))
        return message["id"]
