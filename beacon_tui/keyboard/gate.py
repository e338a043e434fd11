"""Exact type-ahead with Textual's own widgets.

When keys arrive together, Textual sends each to whichever widget has the focus at that moment,
though the key before it may be about to move the focus or open a dialog. The gate lets one key,
paste or click through, and holds the next until all that the first set off has been handled.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual.app import App
from textual.command import CommandPalette
from textual.dom import DOMNode
from textual.errors import NoWidget
from textual.events import Callback, Event, MouseEvent

_PATIENCE_SECONDS = 5  # so that a widget which never answers cannot stop the keyboard


class Gate:
    def __init__(
        self,
        app: App[None],
        deliver: Callable[[Event], Awaitable[None]],
        handled: Callable[[], None],
    ) -> None:
        self._app, self._deliver, self._handled = app, deliver, handled
        self._waiting: deque[Event] = deque()
        self._arrived = asyncio.Event()
        self.idle = asyncio.Event()
        """Set while no key waits, and the last one has been handled."""

    def put(self, event: Event) -> None:
        self._waiting.append(event)
        self._wake()

    def put_first(self, *events: Event) -> None:
        """Ahead of whatever has been typed since."""
        self._waiting.extendleft(reversed(events))
        self._wake()

    def holds(self, event: Event) -> bool:
        return event in self._waiting

    def _wake(self) -> None:
        self.idle.clear()
        self._arrived.set()

    async def run(self) -> None:
        await self.settle()
        while self._open:
            if self._waiting:
                event = self._waiting.popleft()
                target = self._target(event)
                await self._deliver(event)
                await self.settle(target)
                self._handled()
            else:
                self._arrived.clear()
                self.idle.set()
                await self._arrived.wait()

    @property
    def _open(self) -> bool:
        """Not once the app is leaving: what was typed after `q` was meant for something else."""
        return self._app.return_code is None and bool(self._app.screen_stack)

    def _target(self, event: Event) -> DOMNode | None:
        if isinstance(event, MouseEvent):
            with suppress(NoWidget):
                return self._app.get_widget_at(event.x, event.y)[0]
        return self._app.focused

    async def settle(self, target: DOMNode | None = None) -> None:
        """Wait until two passes in a row find nothing queued, and the same screen and focus."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                quiet = 0
                while quiet < 2 and self._open:
                    quiet = quiet + 1 if await self._pass(target) else 0

    def _chain(self, target: DOMNode | None) -> list[DOMNode]:
        """From the widget that took the event, and from the one with the focus, up to the app."""
        screen = self._app.screen
        chain = (screen.focused or screen).ancestors_with_self
        if target is None or not target.is_running:
            return chain
        return [node for node in target.ancestors_with_self if node not in chain] + chain

    async def _pass(self, target: DOMNode | None) -> bool:
        chain = self._chain(target)
        for node in chain:
            await _caught_up(node)
        await self._palette_searched()
        if not self._open:
            return True
        ready = self._app.screen.is_mounted and chain == self._chain(target)
        return ready and not any(node.message_queue_size for node in chain)

    async def _palette_searched(self) -> None:
        """The palette is the one screen that answers a key in a worker."""
        if self._open and isinstance(screen := self._app.screen, CommandPalette):
            searches = [worker.wait() for worker in self._app.workers if worker.node is screen]
            await asyncio.gather(*searches, return_exceptions=True)


async def _caught_up(node: DOMNode) -> None:
    """Wait until it has handled what it has been sent, or has closed."""
    done = asyncio.Event()
    # `call_later` would look into the signature of a new partial each time.
    if not (node.is_running and node.post_message(Callback(done.set))):
        await asyncio.sleep(0)
    elif isinstance(node, App):  # it has no task of its own, and ends the gate when it closes
        await done.wait()
    else:
        task, closed = node.task, lambda _: done.set()
        task.add_done_callback(closed)
        await done.wait()
        task.remove_done_callback(closed)
