"""The moments that the snapshots check and the screenshots show."""

import os
import time

from beacon_engine import GAMES
from beacon_engine.forecast.fights import play_fights
from beacon_saves.encounters.starting import start_example
from beacon_tui.screens.home import Home
from beacon_tui.screens.watch import Watch
from tests.support import demo_shell, new_shell, press

LARGE, SMALL = (120, 36), (80, 24)
_ROUND = "jR pice f⏎21⏎13⏎ av⏎b1"


def playing(game, keys="", **settings):
    shell = demo_shell(game, **settings)
    if game != "beacon-road":
        shell.top.do("option dice=auto")
        for _ in range(4):
            shell.top.do("next")
            if shell.top.history.encounter.fight.active:
                press(shell, "a⏎<escape>")
    press(shell, (_ROUND if game == "beacon-road" else "") + keys)
    shell.message = ()
    return shell


def watching(game):
    played = playing(game)
    shell = new_shell()
    shell.push(Watch(shell, played.top.file.path))
    played.quit()
    return shell


def forecasting():
    shell = playing("beacon-road", "F")
    run = shell.top.run
    run.cancel()
    run.forecast = play_fights(shell.top.table.game, run.encounter, 1, range(300))
    return shell


def home():
    for days, game in enumerate(GAMES, 1):
        os.utime(start_example(game), (time.time() - days * 7 * 86400 - 60,) * 2)
    shell = new_shell()
    shell.push(Home(shell))
    return shell


SCENES = {
    **{game: lambda game=game: playing(game) for game in GAMES},
    "command-line": lambda: playing("beacon-road", "c"),
    "library": lambda: playing("beacon-road", "+fiend"),
    "form": lambda: playing("beacon-road", "e"),
    "history": lambda: playing("beacon-road", "H"),
    "summary": lambda: playing("beacon-road", ":finish⏎"),
    "light": lambda: playing("beacon-road", theme="light"),
    "forecast": forecasting,
    "watch": lambda: watching("beacon-road"),
    "home": home,
}
