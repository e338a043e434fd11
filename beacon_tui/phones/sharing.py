"""One table being shared: its room, and a server that keeps to the same link while it can."""

import asyncio
import os
from contextlib import suppress

from beacon_engine.model.errors import Refusal
from beacon_saves.settings import Settings
from beacon_saves.shares import Share

from .addresses import HOST_VARIABLE, LOOPBACK, Address, addresses
from .room import Room
from .server import Server

_GOODBYE_SECONDS = 0.05
_SCAN_AGAIN = "so the link is new and the players must scan it again."


class Sharing:
    def __init__(self, share: Share, settings: Settings) -> None:
        self.share, self._settings = share, settings.phones
        self.room = Room(share)
        self.room.trust = settings.phones.trust
        self.host = ""
        self.addresses: list[Address] = []
        """The laptop's, when they were last listed. None are if the GM has named a host."""
        self.news = ""
        """Why the link is not the one that the players had."""
        self.follower: object = None
        """Whoever has the room follow a fight at present."""
        self._server: Server | None = None
        self._changing = asyncio.Lock()

    @property
    def link(self) -> str:
        return self._server.link if self._server else ""

    @property
    def named_host(self) -> str:
        return os.environ.get(HOST_VARIABLE, "").strip() or self._settings.host

    @property
    def is_cut_off(self) -> bool:
        """There is no network, or the address that it is served on has gone."""
        return not self.named_host and self.host not in self._ips

    @property
    def _ips(self) -> list[str]:
        return [address.ip for address in self.addresses]

    async def start(self) -> None:
        """Serve where it was last served, if that can be."""
        self.addresses = [] if self.named_host else addresses()
        async with self._changing:
            await self._serve(self._best_host())

    async def look_at_the_network(self, may_move: bool) -> None:
        """Unless it `may_move`, it waits for its address, since Wi-Fi that drops comes back."""
        if not self.named_host:
            self.addresses = await asyncio.to_thread(addresses)
            async with self._changing:  # or it would undo a move that is half made
                host = self._best_host()
                if self._server and host != self.host and (may_move or host == self.share.host):
                    await self._serve(host)

    async def move(self) -> None:
        """To the laptop's next address."""
        if self.named_host:
            where = HOST_VARIABLE if self.named_host != self._settings.host else "the settings"
            raise Refusal(f"The address is fixed by {where}.")
        self.addresses = addresses()
        ips = self._ips
        at = ips.index(self.host) + 1 if self.host in ips else 0
        if not (others := [ip for ip in ips[at:] + ips[:at] if ip != self.host]):
            raise Refusal("This computer has no other address.")
        async with self._changing:
            await self._serve(others[0])

    def _best_host(self) -> str:
        if self.named_host:
            return self.named_host
        return self.share.host if self.share.host in self._ips else next(iter(self._ips), LOOPBACK)

    async def _serve(self, host: str) -> None:
        """If it cannot be served there, it stays where it was. Hold `_changing` for it."""
        share, port = self.share, self._settings.port or self.share.port
        server, old = await self._listen(host, port), self._server
        self._server, self.host, self.news = server, host, ""
        if old:
            await old.stop()
        if not self.is_cut_off:  # so that the players' link holds once the network is back
            if share.host and share.host != host:
                self.news = f"The address has changed from {share.host}, {_SCAN_AGAIN}"
            elif port and port != server.port:
                self.news = f"Port {port} was taken, {_SCAN_AGAIN}"
            share.host, share.port = host, server.port
        share.on = True
        try:
            share.save()
        except Refusal as refusal:
            self.news = f"{refusal} The link lasts only until you quit."

    async def _listen(self, host: str, port: int) -> Server:
        if port:
            with suppress(Refusal):  # if the port is not the trouble, the next try says what is
                return await self._started(host, port)
        return await self._started(host, 0)

    async def _started(self, host: str, port: int) -> Server:
        server = Server(self.room, host, port, self._settings.names)
        await server.start()
        return server

    async def close(self) -> None:
        """Stop serving. It resumes when its table is next opened."""
        async with self._changing:
            server, self._server = self._server, None
            self.room.follow(None)
            if server:
                await server.stop()

    async def hang_up(self) -> None:
        """Close as the app ends, without waiting for a phone that sleeps."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_GOODBYE_SECONDS):
                await self.close()

    async def stop(self) -> None:
        """Until the GM asks again. The link and the seats are kept."""
        await self.close()
        self.share.on = False
        self.share.save()
