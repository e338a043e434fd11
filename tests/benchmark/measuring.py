"""Timing a start, a command and a key, and taking turns between measures."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from tests.tools.terminal import Terminal

BEACON = [Path(sys.executable).with_name("beacon")]
HELLO = [sys.executable, Path(__file__).with_name("hello.py")]
STARTS, KEYS = 31, 120
_STARTS_BETWEEN = 3


def start(command, ready):
    with Terminal(command) as terminal:
        return terminal.wait_for(ready)


def run(*arguments):
    began = time.perf_counter()
    subprocess.run([*BEACON, *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - began


def key(terminal, keys, pause=0.05):
    """Until the last byte of the repaint, which may take several frames and ends with a pause."""
    terminal.burst(0, 0.05)
    terminal.send(keys)
    return terminal.burst(2, pause)[-1][0] - terminal.sent


def key_by_cpu(terminal, keys, pause=0.1):
    terminal.burst(0.05, 0.05)
    before = cpu_used(terminal)
    terminal.send(keys)
    terminal.burst(2, pause)
    return cpu_used(terminal) - before


def in_turns(times, **measures):
    samples = {name: [] for name in measures}
    for _ in range(times):
        for name, measure in measures.items():
            samples[name].append(measure())
    return {name: median(each) * 1000 for name, each in samples.items()}


def beside_hello(times, **measures):
    """For slow measures. One start is too unsteady a yardstick, so several stand around each."""
    starts = []

    def after_starts(measure):
        starts.extend(start(HELLO, "Hello") for _ in range(_STARTS_BETWEEN))
        return measure()

    took = in_turns(times, **{name: partial(after_starts, each) for name, each in measures.items()})
    return took | {"hello": after_starts(lambda: median(starts) * 1000)}


def memory(terminal):
    pages = Path(f"/proc/{terminal.process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_used(terminal):
    tasks = Path(f"/proc/{terminal.process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def idle_cpu(terminal, seconds=3):
    terminal.burst(0.5, 0.5)
    before = cpu_used(terminal)
    time.sleep(seconds)
    return 100 * (cpu_used(terminal) - before) / seconds


@contextmanager
def app_on(path, **terminal_options):
    with Terminal([*BEACON, path], **terminal_options) as terminal:
        terminal.wait_for("? help")
        yield terminal


@contextmanager
def hello_world():
    with Terminal(HELLO, TEXTUAL_FPS="60") as terminal:  # Textual's own default
        terminal.wait_for("Hello")
        yield terminal
