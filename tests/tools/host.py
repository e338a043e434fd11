"""A fight served to phones from a thread, with a GM who needs no screen."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.shares import Share
from beacon_tui.phones.room import Room
from beacon_tui.phones.server import Server
from tests.tools.browser import HOST


def eventually(look, seconds=30):
    """The first true value that `look` gives."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.02)
    return found


class Host:
    def __init__(self, path):
        self.live = LiveEncounter(path, write=True)
        self.room = Room(Share.fresh())
        self.room.follow(self.live)
        self.server = Server(self.room, "127.0.0.1", 0, names=[HOST])
        self._loop, self._stack = asyncio.new_event_loop(), ExitStack()

    def __enter__(self):
        self._stack.enter_context(self.live)
        self._stack.callback(self._loop.close)
        self._stack.enter_context(ThreadPoolExecutor(1)).submit(self._loop.run_forever)
        self._stack.callback(self._loop.call_soon_threadsafe, self._loop.stop)
        self._stack.callback(self.call, self.server.stop)
        self.call(self.server.start)
        return self

    def __exit__(self, *error):
        self._stack.close()

    def call(self, function, *arguments):
        """Call something in the server's thread."""

        async def act():
            result = function(*arguments)
            return await result if asyncio.iscoroutine(result) else result

        return asyncio.run_coroutine_threadsafe(act(), self._loop).result()

    def do(self, *lines):
        for line in lines:
            self.call(self.live.do, line)

    def offer(self):
        """The oldest claim or request, once there is one."""
        return eventually(lambda: self.call(lambda: self.room.waiting))[0]

    def take(self):
        """Returns the words that the GM was shown."""
        self.call(self.room.take, offer := self.offer())
        return offer.words

    def drop(self):
        self.call(self.room.drop, self.offer())

    def seat(self, phone, name):
        phone.tap(name)
        self.take()
        phone.sees("Character")
        return phone
