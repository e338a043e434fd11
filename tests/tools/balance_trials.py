"""Twenty trials of `beacon balance` across the four games: do its proposals hold on another seed?

Run `python -m tests.tools.balance_trials [TRIAL]...`. A trial holds if there is a proposal and
every one of them, given to `beacon do`, gets its rating from `beacon forecast`.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

GAMES = ("beacon-road", "wwn", "beacon-ttrpg", "aspects")
ASKED = (
    ("", "fair"),
    ("", "hard"),
    ("", "deadly"),
    ("-set-piece", "easy"),
    ("-set-piece", "hard"),
)
TRIALS = [(game + example, rating) for game in GAMES for example, rating in ASKED]
MAY_FAIL = 2


def beacon(*words):
    command = [sys.executable, "-m", "beacon_tui", *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def trial(folder, number):
    """For each proposal, whether it held."""
    example, rating = TRIALS[number - 1]
    fight, sheet = (
        folder / f"{number}.beacon",
        files("beacon_saves") / "examples" / f"{example}.toml",
    )
    beacon("new", fight, "--from", sheet, "--seed", number)
    began = time.monotonic()
    answer = json.loads(beacon("balance", fight, "--rating", rating, "--seed", number, "--json"))
    seconds, got = time.monotonic() - began, []
    for place, proposal in enumerate(answer["proposals"]):
        copy = shutil.copy(fight, folder / f"{number}-{place}.beacon")
        beacon("do", copy, *proposal["commands"])
        forecast = beacon("forecast", copy, "--fights", 500, "--seed", 1_000 + number, "--json")
        got.append(json.loads(forecast)["rating"])
    said = ", ".join(got) or answer["why"]
    print(f"{number:2} {example:23} {rating:7} {seconds:4.1f} s  {said}", flush=True)
    return [each == rating for each in got]


def main():
    numbers = [int(word) for word in sys.argv[1:]] or range(1, len(TRIALS) + 1)
    with TemporaryDirectory() as folder:
        os.environ["BEACON_HOME"] = folder
        results = [trial(Path(folder), number) for number in numbers]
    held = sum(bool(each) and all(each) for each in results)
    proposals = f"{sum(map(sum, results))} of {sum(map(len, results))} proposals"
    print(f"{held} of {len(results)} trials held on another seed, and {proposals}.")
    return len(results) - held > MAY_FAIL


if __name__ == "__main__":
    sys.exit(main())
