"""Drive the installed app through a real pty, beside a hello-world Textual app. Linux only.

Each figure is a median, and the app and the yardstick take turns so that both meet the same load.
`python -m tests.benchmark volley triggers` runs only those parts; `--cpu` times keys by the CPU
that they use, for a busy machine.
"""

import argparse
import compileall
import os
import sys
import tempfile
from pathlib import Path

import beacon_engine
import beacon_saves
import beacon_tui

from . import forecasts, imports, keys, phones, starts
from .measuring import key, key_by_cpu

PARTS = {
    "start": starts.starting,
    "campaign": starts.campaign,
    "keys": keys.plain_keys,
    "volley": keys.volley,
    "triggers": keys.triggers,
    "search": keys.searching,
    "forecast": forecasts.forecasting,
    "rating": forecasts.rating,
    "balance": forecasts.balancing,
    "meanwhile": forecasts.keys_meanwhile,
    "import": imports.importing,
    "phones": phones.phones,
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
