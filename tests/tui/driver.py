"""A GM at the keyboard: the real app under Textual's Pilot, driven from plain tests."""

import asyncio
import contextvars
from contextlib import AsyncExitStack

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from beacon_saves.encounters.starting import start_example
from beacon_saves.settings import Settings
from beacon_tui.app import BeaconApp
from beacon_tui.screens.combat.screen import CombatScreen
from beacon_tui.screens.combat.session import Session


def keys_of(typed):
    """`d7⏎` and `<down>`, as the names of keys."""
    keys = []
    for place, part in enumerate(typed.replace(">", "<").split("<")):
        keys += [part] if place % 2 else [{" ": "space", "⏎": "enter"}.get(c, c) for c in part]
    return keys


def _event(key):
    if len(key) == 1:
        return events.Key(key if key.isalnum() else _character_to_key(key), key)
    return events.Key(key, " " if key == "space" else None)


def events_of(typed):
    return [_event(key) for key in keys_of(typed)]


class Gm:
    """`with Gm(lambda settings: HomeScreen()) as gm: assert "Title" in gm.press("n1")`"""

    def __init__(self, first_screen, size=(80, 24), **settings):
        self._first_screen, self._size = first_screen, size
        self._settings = Settings(**{"forecast": False} | settings)
        self._runner, self._stack = asyncio.Runner(), AsyncExitStack()
        self._context = contextvars.copy_context()
        self.expects_errors = False

    def __enter__(self):
        async def begin():
            self.app = BeaconApp(self._settings)
            self.app.start(self._first_screen(self._settings))
            self.pilot = await self._stack.enter_async_context(self.app.run_test(size=self._size))
            await self._settle()

        self.run(begin())
        return self

    def __exit__(self, *error):
        try:
            self.run(self._stack.aclose())
        finally:
            self._runner.close()

    def parting_words(self):
        """What the app prints once it has quit and shut down."""
        assert not self.running
        self.run(self._stack.aclose())
        return self.app.parting_words

    def run(self, coroutine):
        return self._runner.run(coroutine, context=self._context)

    async def _settle(self):
        idle = asyncio.ensure_future(self.app.gate.idle.wait())
        while not idle.done() and self.running:
            await asyncio.wait([idle], timeout=0.05)
        idle.cancel()
        if self.running:
            await self.app.gate.settle()
            await self.pilot.pause(0)
            await self.pilot.pause(0)

    def call(self, function, *arguments):
        """Call something inside the app, and let it settle."""

        async def act():
            result = function(*arguments)
            if asyncio.iscoroutine(result):
                result = await result
            await self._settle()
            return result

        return self.run(act())

    def post(self, *happenings):
        """Keys and events, all at once as type-ahead. Returns the screen's text."""

        async def send():
            for each in happenings:
                for event in events_of(each) if isinstance(each, str) else [each]:
                    await self.app.on_event(event)

        self.call(send)
        text = self.text
        assert self.expects_errors or "Something went wrong" not in text
        return text

    def press(self, typed):
        return self.post(typed)

    def paste(self, text):
        return self.post(events.Paste(text))

    def mouse(self, kind, cell):
        """An event of the left button, for `post`."""
        return kind(None, *cell, 0, 0, 1, False, False, False)

    def where(self, text):
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if text in row)
        return cell_len(row[: row.index(text)]), y

    def click(self, target):
        """At the first place that shows this text, or at a cell."""
        offset = self.where(target) if isinstance(target, str) else target
        self.call(lambda: self.pilot.click(offset=offset))
        return self.press("")

    def resize(self, width, height):
        self.call(self.pilot.resize_terminal, width, height)
        return self.text

    def wait_for(self, text, seconds=30):
        """For what a timer or another process brings."""
        for _ in range(seconds * 20):
            if text in self.text:
                return self.text
            self.call(asyncio.sleep, 0.05)
        raise AssertionError(f"no {text!r} in\n{self.text}")

    @property
    def running(self):
        return self.app.is_running and self.app.return_code is None

    @property
    def screen(self):
        return self.app.screen

    @property
    def strips(self):
        async def read():
            return self.screen._compositor.render_strips()

        return self.run(read()) if self.running else []

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    def picture(self):
        return self.call(lambda: self.app.export_screenshot(simplify=True))

    # On the combat screen

    @property
    def session(self):
        stack = reversed(self.app.screen_stack)
        return next(each for each in stack if isinstance(each, CombatScreen)).session

    def do(self, *lines):
        """Commands, as another client of the live encounter would give them."""
        for line in lines:
            self.call(self.session.live.do, line)
        return self.text

    @property
    def state(self):
        return self.session.live.state()

    def who(self, name):
        """A combatant's stats, and the level of each effect."""
        (found,) = [each for each in self.state["combatants"] if each["name"] == name]
        return found["stats"] | {effect["name"]: effect["level"] for effect in found["effects"]}


def playing(path, size=(80, 24), **settings):
    return Gm(lambda settings: CombatScreen(Session(path, settings)), size, **settings)


def demo(game="beacon-road", size=(80, 24), **settings):
    return playing(start_example(game), size, **settings)
