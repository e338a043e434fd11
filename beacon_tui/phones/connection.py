"""One connection, from its first byte to its close. Whatever it does costs only itself."""

import asyncio
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from .lobby import Lobby, Ration
from .messages import Close, ShutOut, read
from .phone import Phone
from .room import Room

HELLO_SECONDS = 10.0
SEND_SECONDS = 5.0
CLOSE_SECONDS = 1.0
_MESSAGES = (40, 10)  # at once, and then each second
_BYTES = (24_576, 4_096)
_LEAST_READ = 32  # what a read counts as, so that a trickle of single bytes is rationed too
_END_OF_HEADERS = b"\r\n\r\n"  # after which a browser waits for the answer


class Connection(ServerConnection):
    def __init__(self, *args: Any, room: Room, lobby: "Lobby[Connection]", **options: Any) -> None:
        super().__init__(*args, **options)
        self._room, self._lobby = room, lobby
        self._bytes = Ration(*_BYTES)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        address = self.remote_address[0] if self.remote_address else ""
        if unwanted := self._lobby.enter(self, address):
            unwanted.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lobby.leave(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """A flood is cut off unread: the library would parse all of it, and answer its pings."""
        with self._room.faults.caught("reading from a phone"):  # Windows's loop would read on
            is_early = self.state is State.CONNECTING and data.partition(_END_OF_HEADERS)[2]
            if self._bytes.allows(max(len(data), _LEAST_READ)) and not is_early:
                super().data_received(data)
                return
        self.transport.abort()

    async def attend(self) -> None:
        """Serve the open socket until either side ends it."""
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                phone = self._room.enter(read(await self.recv()))
            self._lobby.leave(self)
            await self._host(phone)
        except TimeoutError:
            await self._close_with(Close.TOO_SLOW)
        except ShutOut as shut_out:
            await self._close_with(shut_out.code)
        except ConnectionClosed:
            pass
        except Exception as error:
            self._room.faults.note(error, "serving a phone")
        finally:
            self.transport.abort()

    async def _host(self, phone: Phone) -> None:
        """Raises what ended it. Sending has its own task, so a full socket holds up no other."""
        tasks = [asyncio.create_task(each(phone)) for each in (self._listen, self._send_news)]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._room.exit(phone)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        await ended.pop()

    async def _listen(self, phone: Phone) -> None:
        messages = Ration(*_MESSAGES)
        while True:
            frame = await self.recv()
            if not messages.allows():
                raise ShutOut(Close.TOO_FAST)
            self._room.hear(phone, read(frame))
            await asyncio.sleep(0)  # with more waiting, `recv` would not let the GM's key in

    async def _send_news(self, phone: Phone) -> None:
        news = asyncio.Event()
        phone.on_news = news.set
        while not phone.closed:
            if frame := phone.next_frame():
                async with asyncio.timeout(SEND_SECONDS):
                    await self.send(frame)
            else:
                news.clear()
                await news.wait()
        raise ShutOut(phone.closed)

    async def _close_with(self, code: Close) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self.close(code)
