"""The moments that the snapshots check and the screenshots show."""

import asyncio
import os
import time
from collections.abc import Callable
from typing import NamedTuple
from unittest.mock import patch

from beacon_engine import GAMES
from beacon_saves import EncounterFile, places
from beacon_saves.campaigns.making import create_campaign, new_fight
from beacon_saves.encounters.starting import example_sheet, start_example
from beacon_saves.opening import open_live
from beacon_saves.settings import Settings
from beacon_saves.shares import Share
from beacon_tui.app import BeaconApp
from beacon_tui.keyboard.keymap import Keymap
from beacon_tui.phones.addresses import Address
from beacon_tui.phones.server import Server
from beacon_tui.phones.sharing import Sharing
from beacon_tui.screens.campaign import CampaignScreen
from beacon_tui.screens.combat.screen import CombatScreen
from beacon_tui.screens.combat.session import Session
from beacon_tui.screens.forecast.sharpening import SharpeningScreen
from beacon_tui.screens.home import HomeScreen
from beacon_tui.screens.sharing.screen import ShareScreen
from beacon_tui.screens.watch import WatchScreen
from tests.phone_support import RoomPhone
from tests.support import beacon
from tests.tools.bell_foundry import UNTIL_THE_SECOND_FORM
from tests.tui.driver import events_of

_FEW_FIGHTS = 50  # of a forecast: its seed fixes them
LARGE, SMALL = (120, 36), (80, 24)
_ROUND = [
    "rash Mira",
    "next",
    "power ice-dart fiend 21 13",
    "next",
    "attack Vex box=armor",
]
_LAST_BLOWS = [
    "set Brann hp=17 stress=4",
    "set Tock hp=-3",
    "give Vex burning 2",
    "damage Imp* 12 by=Brann",
    "damage fiend 40 by=Vex",
]


def played(game):
    """The game's demo, a few turns in."""
    path = start_example(game)
    with EncounterFile(path, write=True) as file:
        if game == "beacon-road":
            for line in _ROUND:
                file.do(line)
            return path
        file.do("option dice=auto")
        for _ in range(4):
            file.do("next")
            table = file.history.table()
            if table.active and not file.history.pending:
                file.do(f'attack "{table.opponents(table.active)[0]}"')
    return path


def fight(game="beacon-road"):
    return lambda settings: CombatScreen(Session(played(game), settings))


def aftermath(settings):
    """The demo as its last blows land."""
    path = played("beacon-road")
    with EncounterFile(path, write=True) as file:
        for line in _LAST_BLOWS:
            file.do(line)
    return CombatScreen(Session(path, settings))


def hard_fight(settings):
    """The demo with more foes, so that a forecast has something to show."""
    path = start_example("beacon-road")
    with open_live(path, write=True) as live:
        live.do("add Gang Enforcer x2")
        live.do("add Gutter Hound x2")
    return CombatScreen(Session(path, settings))


def prep(settings):
    """It is small, since a search for rosters plays it over a thousand times."""
    title = "Wolves at the ford"
    beacon("new", title, "--seed", 1)
    beacon("do", title, "add Ready Warrior", "add Ready Rogue", "add Marsh Wolf")
    return CombatScreen(Session(places.find_encounter(title), settings))


def set_piece(settings):
    return CombatScreen(Session(start_example("beacon-road", set_piece=True), settings))


def watch(game):
    return lambda settings: WatchScreen(played(game))


def home(settings):
    for days, game in enumerate(GAMES, 1):
        os.utime(start_example(game), (time.time() - days * 7 * 86400 - 60,) * 2)
    return HomeScreen()


def campaign(settings):
    """One fight done, one under way and two prepared."""
    path = places.new_campaign_path("Ashes of the Harbour")
    create_campaign(path, "Ashes of the Harbour", settings, sheet=example_sheet("beacon-road"))
    fights = {
        "Smoke on the docks": ["add Dock Thug x4", "start", "set Vex hp=14", "finish"],
        "The flooded cellar": ["add Frost Imp x3", "start"],
        "Wolves at the ford": ["add Marsh Wolf x5"],
        "The bell tower": ["add Ash Imp x6", "add Gang Enforcer"],
    }
    for title, lines in fights.items():
        with open_live(new_fight(open_live(path), title, settings, seed=1), write=True) as live:
            for line in lines:
                live.do(line)
    return CampaignScreen(path, settings)


def sharing(settings):
    """With a fixed link and two seats. Nothing is served, so no port need be free."""
    path = played("beacon-road")
    shared = Sharing(Share(key="q3Vx0nB7tYk2LwZ8pR-c_A"), settings)
    shared.addresses = [Address("192.168.1.20", "Wi-Fi")]
    shared.host, shared._server = "192.168.1.20", Server(shared.room, "192.168.1.20", 41234)
    shared.room.follow(live := open_live(path))
    RoomPhone(shared.room, "Mira")
    shared.room.exit(RoomPhone(shared.room, "Brann").phone)
    RoomPhone(shared.room).claim("Vex")
    return ShareScreen(shared, Keymap(live.history.game, settings), shared.stop)


class Scene(NamedTuple):
    first_screen: Callable
    keys: str = ""
    theme: str = "dark"
    then: str = ""  # keys for when a forecast is done

    def app(self):
        settings = Settings(theme=self.theme, forecast=False)
        return BeaconApp(settings).start(self.first_screen(settings))

    async def play(self, pilot):
        app = pilot.app
        for keys in (self.keys, self.then):
            with patch.object(SharpeningScreen, "FIGHTS", _FEW_FIGHTS):
                for event in events_of(keys):
                    await app.on_event(event)
                await app.gate.idle.wait()
            while any(
                bar.parent.display for bar in app.screen.query("ProgressBar")
            ):  # fights are being played
                await asyncio.sleep(0.05)
        await pilot.pause()


SCENES = {
    **{game: Scene(fight(game)) for game in GAMES},
    "set-piece": Scene(set_piece, "".join(keys for keys, _ in UNTIL_THE_SECOND_FORM)),
    "trigger-form": Scene(set_piece, "J⏎2bel⏎give Bellwright "),
    "command-line": Scene(fight(), "c"),
    "library": Scene(fight(), "+fiend"),
    "homebrew": Scene(fight(), "Zice-dart⏎cfrost lance<tab>"),
    "reactions": Scene(fight(), "b"),
    "form": Scene(fight(), "kke"),
    "history": Scene(fight(), "H"),
    "summary": Scene(aftermath, "E"),
    "help": Scene(fight(), "?"),
    "light": Scene(fight(), theme="light"),
    "forecast": Scene(hard_fight, "F"),
    "forecast-log": Scene(hard_fight, "F", then="b"),
    "night": Scene(campaign, "P"),
    "night-log": Scene(campaign, "P", then="b"),
    "balance": Scene(prep, "%h"),
    "sharing": Scene(sharing),
    "watch": Scene(watch("beacon-road")),
    "home": Scene(home),
    "campaign": Scene(campaign),
    "first-run": Scene(lambda settings: HomeScreen()),
}
