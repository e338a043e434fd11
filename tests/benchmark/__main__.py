"""Drive the installed app through a real pty, beside a hello-world Textual app. Linux only.

Each figure is a median, and the app and the yardstick take turns so that both meet the same load.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import beacon_engine
import beacon_saves
import beacon_tui
from beacon_engine import GAMES
from beacon_saves import EncounterFile, places
from beacon_saves.encounters import file_format
from beacon_saves.encounters.starting import start_example
from beacon_saves.library.sheet_writing import entry_text
from tests.support import beacon
from tests.tools.terminal import Terminal

BEACON = [Path(sys.executable).with_name("beacon")]
HELLO = [sys.executable, Path(__file__).with_name("hello.py")]
STARTS, KEYS = 31, 120
PARTY = [f"add Ready {each}" for each in ("Warrior", "Rogue", "Technician", "Wizard")]


def encounter(name, *lines):
    beacon("new", name, "--seed", 1)
    assert beacon("do", name, *PARTY, *lines).exit_code == 0
    return places.find_encounter(name)


def fight_of(name, count):
    return encounter(
        name, f"add Ash Imp x{count - 4} hp=9999", "give imp1-3 burning 5 rounds=999", "start"
    )


def long_fight(steps):
    path, random = fight_of("long", 12), Random(1)
    history = EncounterFile(path).history
    lines = ["next", "next", "attack imp1 by=imp2", "damage imp3 1", "heal imp* 9"]
    with path.open("ab") as file:
        while len(history.steps) < steps:
            line = random.choices(lines, [10, 10, 10, 5, 1])[0]
            file.write(file_format.encode_record(history.do(line).record))
    return path


def stock_library(count):
    random = Random(1)
    words = ["ash", "bog", "cave", "dire", "elder", "frost", "grave", "iron", "marsh", "storm"]
    kinds = ["bear", "drake", "ghoul", "hag", "hound", "imp", "ogre", "rat", "troll", "wolf"]
    names = (
        f"{random.choice(words)} {random.choice(kinds)} of band {n}th".title() for n in range(count)
    )
    places.library_folder().mkdir()
    text = "".join(
        entry_text({"name": name, "hp": 20, "body": "d8", "weapon": "mace"}) for name in names
    )
    (places.library_folder() / "beacon-road.toml").write_text(text)


def start(command, ready):
    with Terminal(command) as terminal:
        return terminal.wait_for(ready)


def run(*arguments):
    began = time.perf_counter()
    subprocess.run([*BEACON, *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - began


def key(terminal, keys):
    """Until the last byte of the repaint."""
    terminal.burst(0.03, 0.03)
    terminal.send(keys)
    return terminal.burst(2)[-1][0] - terminal.sent


def in_turns(times, **measures):
    samples = {name: [] for name in measures}
    for _ in range(times):
        for name, measure in measures.items():
            samples[name].append(measure())
    return {name: median(each) * 1000 for name, each in samples.items()}


def memory(terminal):
    pages = Path(f"/proc/{terminal.process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20


def idle_cpu(terminal, seconds=3):
    def used():
        tasks = Path(f"/proc/{terminal.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    terminal.burst(0.5, 0.5)
    before = used()
    time.sleep(seconds)
    return 100 * (used() - before) / seconds


def watch_lag(path, app):
    with Terminal([*BEACON, "watch", path]) as screen:
        screen.wait_for("Party")

        def lag():
            screen.burst(0.13, 0.13)
            app.burst(0)
            app.send(" ")
            return screen.burst(2)[-1][0] - app.sent

        return in_turns(15, lag=lag)["lag"]


def measure():
    small, large, long = fight_of("small", 12), fight_of("large", 200), long_fight(10_000)
    ten = encounter("ten", "add Fire Fiend", "add Ash Imp x5")
    starts = in_turns(
        STARTS,
        hello=lambda: start(HELLO, "Hello"),
        small=lambda: start([*BEACON, small], "? help"),
        long=lambda: start([*BEACON, long], "? help"),
        show=lambda: run("show", small),
    )
    hello = starts["hello"]
    yield "Start to first full screen, 12 combatants", starts["small"], hello, "ms", 1.6
    yield (
        "Opening 10,000 steps, against a new encounter",
        starts["long"],
        starts["small"],
        "ms",
        1.5,
    )
    yield "`beacon show`, against hello-world's start", starts["show"], hello, "ms", 0.8
    with (
        Terminal(HELLO) as yardstick,
        Terminal([*BEACON, small]) as few,
        Terminal([*BEACON, large]) as many,
    ):
        for terminal, ready in ((yardstick, "Hello"), (few, "? help"), (many, "? help")):
            terminal.wait_for(ready)
        keys = in_turns(
            KEYS,
            hello=lambda: key(yardstick, " "),
            few=lambda: key(few, " "),
            many=lambda: key(many, " "),
        )
        yield "`space` to repaint, saving included", keys["few"], keys["hello"], "ms", 4
        yield "The same with 200 combatants, against 12", keys["many"], keys["few"], "ms", 1.5
        yield "Memory with 200 combatants", memory(many), memory(yardstick), "MiB", 2
        yield "Idle CPU, against 1% of a core", idle_cpu(many), 1, "%", 1
        yield "`watch` following a key, against 250 ms", watch_lag(small, few), 250, "ms", 1
    stock_library(2000)
    with Terminal([*BEACON, small]) as app:
        app.wait_for("? help")
        app.send("+")
        app.wait_for("Library")
        typing = iter([*"frost tr", *"\x7f" * 8] * KEYS)
        search = in_turns(KEYS, search=lambda: key(app, next(typing)))["search"]
        yield "A search key over 2,000 creatures", search, keys["hello"], "ms", 10
    fights = in_turns(3, forecast=lambda: run("forecast", ten))["forecast"]
    yield "1,000 fights of four against six, against a start", fights, hello, "ms", 20
    for game in list(GAMES)[1:]:
        demo = run("forecast", start_example(game)) * 1000
        yield f"1,000 fights of the `{game}` demo", demo, hello, "ms", 20


def main():
    for package in (beacon_engine, beacon_saves, beacon_tui):  # as installing a wheel does
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    print(
        "| Measure | Beacon TUI | Yardstick | Ratio | At most "
        "|\n| --- | ---: | ---: | ---: | ---: |"
    )
    missed = False
    with tempfile.TemporaryDirectory() as home:
        os.environ["BEACON_HOME"] = home
        for name, ours, yardstick, unit, most in measure():
            over = ours / yardstick > most
            missed |= over
            figures = (
                f"{ours:,.1f} {unit} | {yardstick:,.1f} {unit} | {ours / yardstick:.2f} | {most}"
            )
            print(f"| {name} | {figures} |{' MISSED' * over}", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
