"""The page and its socket, served in the caller's own loop."""

import asyncio
import errno
import socket
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from websockets.asyncio import server as sockets

from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal

from .connection import CLOSE_SECONDS, HELLO_SECONDS, Connection
from .lobby import Lobby
from .messages import Close
from .pages import Pages
from .room import Room

PAUSE_SECONDS = 0.02  # by then the frame for the GM's key is out
PING_SECONDS = 10.0  # a phone that is asleep misses its ping, and is let go after as long again
_TURNS_FOR_A_KEY_TO_ARRIVE = 6


class Server:
    """It binds the one address `host`. `names` are more host names by which it may be asked for."""

    def __init__(self, room: Room, host: str, port: int, names: Iterable[str] = ()) -> None:
        self.room, self.host, self.port = room, host, port
        self._names = [self._host_in_a_link, *names]
        if host.startswith("127.") or host == "::1":
            self._names.append("localhost")
        self._lobby: Lobby[Connection] = Lobby()
        self._listeners: list[sockets.Server] = []
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def link(self) -> str:
        """A browser never sends the fragment, so the key is in no request for the page."""
        return f"http://{self._host_in_a_link}:{self.port}/#{self.room.share.key}"

    @property
    def _host_in_a_link(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    async def start(self) -> None:
        """Port 0 picks a free one. A `Refusal` says why it could not start."""
        if self._listeners:
            return
        await self._listen()
        loop, behind = asyncio.get_running_loop(), asyncio.Event()
        self._other_errors = loop.get_exception_handler()
        loop.set_exception_handler(self._loop_error)
        self.room.on_behind = behind.set
        behind.set()
        self._tasks.append(asyncio.create_task(self._keep_up(behind)))

    async def stop(self) -> None:
        """The port is free again when this returns."""
        listeners, self._listeners = self._listeners, []
        tasks, self._tasks = self._tasks, []
        if not listeners:
            return
        for task in tasks:
            task.cancel()
        for listener in listeners:
            listener.close(close_connections=False)
        self.room.close_all(Close.STOPPED)
        for stranger in self._lobby:
            stranger.transport.abort()
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * CLOSE_SECONDS):
                await asyncio.gather(*tasks, return_exceptions=True)
                for listener in listeners:
                    await listener.wait_closed()
        loop = asyncio.get_running_loop()
        if loop.get_exception_handler() == self._loop_error:
            loop.set_exception_handler(self._other_errors)

    async def _listen(self) -> None:
        pages = Pages(self._names)
        try:
            listener = await sockets.serve(
                self._attend,
                await _one_address(self.host),
                self.port,
                create_connection=cast(
                    type[Connection], partial(Connection, room=self.room, lobby=self._lobby)
                ),
                process_request=lambda connection, request: pages.answer(request),
                server_header=None,
                compression=None,
                open_timeout=HELLO_SECONDS,
                ping_interval=PING_SECONDS,
                ping_timeout=PING_SECONDS,
                close_timeout=CLOSE_SECONDS,
                max_size=limits.PHONE_MESSAGE,
                logger=self.room.faults.logger(),
            )
        except (OSError, OverflowError, ValueError) as error:
            raise Refusal(_why_not(error, self.host, self.port)) from error
        self._listeners.append(listener)
        self.port = next(iter(listener.sockets)).getsockname()[1]

    async def _attend(self, connection: sockets.ServerConnection) -> None:
        await cast(Connection, connection).attend()

    async def _keep_up(self, behind: asyncio.Event) -> None:
        """Changes that come close together are sent as one, and a newer one is given way to."""
        while True:
            await behind.wait()
            await asyncio.sleep(PAUSE_SECONDS)
            await self._give_way()
            behind.clear()
            for _ in self.room.catch_up():
                await self._give_way()
                if behind.is_set():
                    break

    async def _give_way(self) -> None:
        """A key takes many turns of the loop, and would otherwise wait for a piece in each."""
        for _ in range(_TURNS_FOR_A_KEY_TO_ARRIVE):
            await asyncio.sleep(0)
        if self.room.gm_is_served:
            await self.room.gm_is_served()

    def _loop_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """The loop would print a socket's troubles over the app, as Windows does for each reset."""
        error = context.get("exception")
        if isinstance(context.get("protocol"), Connection) or "socket" in context:
            self.room.faults.note(error or RuntimeError(), f"serving phones: {context['message']}")
            if "socket" in context:
                self._tasks.append(loop.create_task(self._listen_again()))
        elif isinstance(error, ConnectionError):
            pass
        elif self._other_errors:
            self._other_errors(loop, context)
        else:
            loop.default_exception_handler(context)

    async def _listen_again(self) -> None:
        """Windows's loop closes the listening socket if a phone goes while it is being accepted."""
        if self._listeners and all(each.fileno() < 0 for each in self._listeners[-1].sockets):
            with self.room.faults.caught("listening for the phones again"):
                await self._listen()


async def _one_address(host: str) -> str:
    """A name may stand for several, and each would get a port of its own."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    address = host
    try:
        socket.inet_pton(family, host)
    except OSError:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, family=family)
        address = str(found[0][4][0])
    if not any(socket.inet_pton(family, address)):
        raise Refusal(f"{host} means every network at once. Name one address of this computer.")
    return address


def _why_not(error: Exception, host: str, port: int) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"Port {port} is in use, perhaps by another Beacon TUI. Close that, or use another."
    if number == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror | ValueError):
        return f"{host} is not an address of this computer. Has the Wi-Fi changed?"
    if isinstance(error, PermissionError | OverflowError):
        return f"Port {port} may not be used here. Choose another, from 1024 to 65535."
    return f"Phones cannot be served at {host}, port {port}: {error}"
