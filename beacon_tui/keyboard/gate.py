"""Exact type-ahead with Textual's own widgets.

When keys arrive together, Textual sends each to whichever widget has the focus at that moment,
though the key before it may be about to move the focus or open a dialog. The gate lets one key
through, and holds the next until all that the first set off has been handled.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual.app import App
from textual.command import CommandPalette
from textual.events import Key, Paste
from textual.message_pump import MessagePump

_PATIENCE_SECONDS = 5  # so that a widget which never answers cannot stop the keyboard


class Gate:
    def __init__(self, app: App[None], deliver: Callable[[Key | Paste], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting: deque[Key | Paste] = deque()
        self._arrived = asyncio.Event()
        self.idle = asyncio.Event()
        """Set while no key waits, and the last one has been handled."""

    def put(self, event: Key | Paste) -> None:
        self._waiting.append(event)
        self._wake()

    def put_first(self, *events: Key | Paste) -> None:
        """Ahead of whatever has been typed since."""
        self._waiting.extendleft(reversed(events))
        self._wake()

    def _wake(self) -> None:
        self.idle.clear()
        self._arrived.set()

    async def run(self) -> None:
        await self.settle()
        while True:
            while self._waiting:
                await self._deliver(self._waiting.popleft())
                await self.settle()
            self._arrived.clear()
            self.idle.set()
            await self._arrived.wait()

    async def settle(self) -> None:
        """Wait until two passes in a row find nothing queued, and the same screen and focus."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                quiet = 0
                while quiet < 2 and self._app.screen_stack:
                    quiet = quiet + 1 if await self._pass() else 0

    def _chain(self) -> list[MessagePump]:
        """The way that a key takes: from the focused widget up to the app."""
        screen = self._app.screen
        return list((screen.focused or screen).ancestors_with_self)

    async def _pass(self) -> bool:
        chain = self._chain()
        for pump in chain:
            await _caught_up(pump)
        if not self._app.screen_stack:
            return True
        screen = self._app.screen
        if isinstance(screen, CommandPalette):  # it searches in workers
            await asyncio.gather(
                *(worker.wait() for worker in self._app.workers if worker.node is screen),
                return_exceptions=True,
            )
        ready = screen.is_mounted and chain == self._chain()
        return ready and not any(pump.message_queue_size for pump in chain)


async def _caught_up(pump: MessagePump) -> None:
    """Wait until it has handled what it has been sent, or has closed."""
    done = asyncio.get_running_loop().create_future()
    if pump.is_running and pump.call_later(done.set_result, None):
        await asyncio.wait([done, pump.task], return_when=asyncio.FIRST_COMPLETED)
    else:
        await asyncio.sleep(0)
