"""Drive the installed app through a real pty, beside a hello-world Textual app. Linux only.

Each figure is a median, and the app and the yardstick take turns so that both meet the same load.
`python -m tests.benchmark volley triggers` runs only those parts; `--cpu` times keys by the CPU
that they use, for a busy machine.
"""

import argparse
import compileall
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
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
from tests.benchmark.notes import write_table, write_vault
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


def fight_of(name, count, *more):
    imps = (f"add Ash Imp x{count - 4} hp=9999", "give imp1-3 burning 5 rounds=999")
    return encounter(name, *imps, *more, "start")


def long_fight(steps):
    path, random = fight_of("long", 12), Random(1)
    history = EncounterFile(path).history
    lines = ["next", "next", "attack imp1 by=imp2", "damage imp3 1", "heal imp* 9"]
    with path.open("ab") as file:
        while len(history.steps) < steps:
            line = random.choices(lines, [10, 10, 10, 5, 1])[0]
            file.write(file_format.encode_record(history.do(line).record))
    return path


def campaign_of(count):
    """All but its last ten fights have been played and carried home."""
    beacon("campaign", "saga")
    assert beacon("do", "saga", *PARTY).exit_code == 0
    played = ("start", "next", "damage party 3", "next", "damage imp* 99", "finish")
    for number in range(count):
        beacon("new", f"fight {number}", "--campaign", "saga", "--seed", number)
        lines = ("add Ash Imp x4", *(played if number < count - 10 else ()))
        assert beacon("do", f"fight {number}", *lines).exit_code == 0
        assert beacon("do", "saga", "heal party 3").exit_code == 0
    path = places.find_campaign("saga")
    with EncounterFile(path, write=True) as file:
        assert len(file.state()["fights"]) == count
    return path


def stock_library(count):
    random = Random(1)
    words = ["ash", "bog", "cave", "dire", "elder", "frost", "grave", "iron", "marsh", "storm"]
    kinds = ["bear", "drake", "ghoul", "hag", "hound", "imp", "ogre", "rat", "troll", "wolf"]
    names = (
        f"{random.choice(words)} {random.choice(kinds)} of band {n}th".title() for n in range(count)
    )
    places.library_folder().mkdir(exist_ok=True)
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
    """Until the last byte of the repaint, which may take several frames."""
    terminal.burst(0, 0.05)
    terminal.send(keys)
    return terminal.burst(2, 0.05)[-1][0] - terminal.sent


def in_turns(times, **measures):
    samples = {name: [] for name in measures}
    for _ in range(times):
        for name, measure in measures.items():
            samples[name].append(measure())
    return {name: median(each) * 1000 for name, each in samples.items()}


def memory(terminal):
    pages = Path(f"/proc/{terminal.process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_used(terminal):
    tasks = Path(f"/proc/{terminal.process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def key_by_cpu(terminal, keys):
    terminal.burst(0.05, 0.05)
    before = cpu_used(terminal)
    terminal.send(keys)
    terminal.burst(2, 0.1)
    return cpu_used(terminal) - before


def idle_cpu(terminal, seconds=3):
    terminal.burst(0.5, 0.5)
    before = cpu_used(terminal)
    time.sleep(seconds)
    return 100 * (cpu_used(terminal) - before) / seconds


def watch_lag(path, app):
    with Terminal([*BEACON, "watch", path]) as screen:
        screen.wait_for("Party")

        def lag():
            screen.burst(0.13, 0.13)
            app.burst(0)
            app.send(" ")
            return screen.burst(2)[-1][0] - app.sent

        return in_turns(15, lag=lag)["lag"]


@cache
def small_fight():
    return fight_of("small", 12)


@contextmanager
def app_on(path):
    with Terminal([*BEACON, path]) as terminal:
        terminal.wait_for("? help")
        yield terminal


@contextmanager
def hello_world():
    with Terminal(HELLO, TEXTUAL_FPS="60") as terminal:  # Textual's own default
        terminal.wait_for("Hello")
        yield terminal


def starting(key):
    small, long = small_fight(), long_fight(10_000)
    starts = in_turns(
        STARTS,
        hello=lambda: start(HELLO, "Hello"),
        small=lambda: start([*BEACON, small], "? help"),
        long=lambda: start([*BEACON, long], "? help"),
        show=lambda: run("show", small),
    )
    hello, new = starts["hello"], starts["small"]
    yield "Start to first full screen, 12 combatants", new, hello, "ms", 1.6
    yield "Opening 10,000 steps, against a new encounter", starts["long"], new, "ms", 1.5
    yield "`beacon show`, against hello-world's start", starts["show"], hello, "ms", 0.8


def campaign(key):
    small, saga = small_fight(), campaign_of(200)
    starts = in_turns(
        STARTS,
        small=lambda: start([*BEACON, small], "? help"),
        saga=lambda: start([*BEACON, saga], "? help"),
    )
    name = "Opening a campaign of 200 fights, against a new encounter"
    yield name, starts["saga"], starts["small"], "ms", 1.3


def plain_keys(key):
    small, large = small_fight(), fight_of("large", 200)
    with hello_world() as yardstick, app_on(small) as few, app_on(large) as many:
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


def volley(key):
    """Each is undone, so that all fifty have an Act for the next, which has other dice."""
    lines = ("add Ash Imp x50 group=yes", "start", "next imp1", "attack party")
    path = encounter("volley", "set party max_hp=9999 hp=9999", *lines)
    with app_on(small_fight()) as few, app_on(path) as group:

        def attack():
            took = key(group, ".")
            key(group, "u")
            return took

        def typed():
            key(group, "a")
            took = key(group, "\r")
            key(group, "u")
            return took

        keys = in_turns(KEYS // 2, plain=lambda: key(few, " "), attack=attack, typed=typed)
        key(group, ".")
    assert len(EncounterFile(path).history.steps[-1].command.args["volley"]) == 50
    yield "A group of 50 attacking by `.`, against `space`", keys["attack"], keys["plain"], "ms", 3
    yield "The same by the Enter of `a⏎`", keys["typed"], keys["plain"], "ms", 3


def triggers(key):
    """Of every kind. The fights are alike but for them, and turns and damage happen in both."""
    events = ["round=999", "start=ghost", "end=ghost", "hurt=ghost", "full=Roof"]
    events += ["half=imp1", "half=imp*", "down=imp*", "down=party", "down=imp2"]
    armed = [f'when {events[n % len(events)]} "note Number {n}"' for n in range(200)]
    scene = ("add Ghost hp=9 arrives=later", "clock Roof 4")
    bare, path = fight_of("bare", 12, *scene), fight_of("triggers", 12, *scene, *armed)
    with app_on(bare) as without, app_on(path) as waiting:
        keys = in_turns(KEYS, plain=lambda: key(without, " "), armed=lambda: key(waiting, " "))
    assert len(EncounterFile(path).history.encounter.triggers) == 200
    yield "`space` with 200 triggers waiting, against none", keys["armed"], keys["plain"], "ms", 1.2


def searching(key):
    small = small_fight()
    stock_library(2000)
    with hello_world() as yardstick, app_on(small) as app:
        app.send("+")
        app.wait_for("Library")
        typing = iter([*"frost tr", *"\x7f" * 8] * KEYS)
        keys = in_turns(
            KEYS, hello=lambda: key(yardstick, " "), search=lambda: key(app, next(typing))
        )
    yield "A search key over 2,000 creatures", keys["search"], keys["hello"], "ms", 10


@cache
def four_against_six():
    return encounter("ten", "add Fire Fiend", "add Ash Imp x5")


def forecasting(key):
    ten = four_against_six()
    hello = in_turns(STARTS, hello=lambda: start(HELLO, "Hello"))["hello"]
    took = in_turns(
        3,
        plain=lambda: run("forecast", ten, "--tactics", "plain"),
        sensible=lambda: run("forecast", ten, "--tactics", "sensible"),
    )
    name = "1,000 plain fights of four against six, against a start"
    yield name, took["plain"], hello, "ms", 7
    yield "1,000 sensible fights of the same", took["sensible"], hello, "ms", 20
    for game in list(GAMES)[1:]:
        demo = run("forecast", start_example(game), "--tactics", "sensible") * 1000
        yield f"1,000 sensible fights of the `{game}` demo", demo, hello, "ms", 20


def rating(key):
    """From the key that brings the foes back until the header's rating has lost its `?`."""
    sure = re.compile(r"Forecast: [\w ]+ ·")
    with app_on(four_against_six()) as app:

        def rate():
            app.send("uu")
            app.wait_for(re.compile(r"\A(?!.*Forecast:)", re.DOTALL))
            app.burst(0.2, 0.2)
            app.send("UU")
            return app.wait_for(sure)

        app.wait_for(sure)
        took = in_turns(9, hello=lambda: start(HELLO, "Hello"), rating=rate)
    yield "A live rating in prep, against a start", took["rating"], took["hello"], "ms", 4


def balancing(key):
    ten = four_against_six()
    hello = in_turns(STARTS, hello=lambda: start(HELLO, "Hello"))["hello"]
    took = in_turns(3, balance=lambda: run("balance", ten, "--rating", "hard"))["balance"]
    yield "`beacon balance` to a hard fight, against a start", took, hello, "ms", 60


def import_anew(path, count):
    """Into an empty library, storing included."""
    library = places.library_folder() / "wwn.toml"
    took = run("import", path, "--game", "wwn")
    assert library.read_text("utf-8").count("[[combatant]]") == count
    library.unlink()
    return took


def importing(key):
    with tempfile.TemporaryDirectory() as folder:
        vault = write_vault(Path(folder, "vault"), 2000)
        few, many = (write_table(Path(folder, f"{rows}.md"), rows) for rows in (1000, 10_000))
        took = in_turns(
            5,
            hello=lambda: start(HELLO, "Hello"),
            vault=lambda: import_anew(vault, 2000),
            few=lambda: import_anew(few, 1000),
            many=lambda: import_anew(many, 10_000),
        )
    name = "Importing a vault of 2,000 notes, against a start"
    yield name, took["vault"], took["hello"], "ms", 10
    yield "Importing 10,000 rows, against 1,000", took["many"], took["few"], "ms", 12


PARTS = {
    "start": starting,
    "campaign": campaign,
    "keys": plain_keys,
    "volley": volley,
    "triggers": triggers,
    "search": searching,
    "forecast": forecasting,
    "rating": rating,
    "balance": balancing,
    "import": importing,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--cpu", action="store_true", help="time keys by the CPU that they use")
    asked = parser.parse_args()
    if unknown := [name for name in asked.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]}; try {', '.join(PARTS)}")
    timer = key_by_cpu if asked.cpu else key
    rows = (row for name in asked.parts or PARTS for row in PARTS[name](timer))
    for package in (beacon_engine, beacon_saves, beacon_tui):  # as installing a wheel does
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    print(
        "| Measure | Beacon TUI | Yardstick | Ratio | At most "
        "|\n| --- | ---: | ---: | ---: | ---: |"
    )
    missed = False
    with tempfile.TemporaryDirectory() as home:
        os.environ["BEACON_HOME"] = home
        for name, ours, yardstick, unit, most in rows:
            over = ours / yardstick > most
            missed |= over
            figures = (
                f"{ours:,.1f} {unit} | {yardstick:,.1f} {unit} | {ours / yardstick:.2f} | {most}"
            )
            print(f"| {name} | {figures} |{' MISSED' * over}", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
