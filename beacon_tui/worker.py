"""One of our modules run as another process: a job on its input, lines on its output."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Self

from .garbage_collection import start_up_is_over, starting_up

# A worker has a low priority from its start, so that the app's keys go first.
_NICENESS = 10
_ON_WINDOWS: int = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)


class Worker:
    """It starts at once, and so has its imports by the time that it is given a job."""

    def __init__(self, module: str, *arguments: str) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._cancelled = False
        self._orders: SimpleQueue[tuple[object, Callable[[str], None]]] = SimpleQueue()
        command = [sys.executable, "-P", "-m", __name__, module, *arguments]
        Thread(target=self._attend, args=(command,), daemon=True).start()

    def give(self, job: object, arrived: Callable[[str], None]) -> Self:
        """`arrived` is called, in a thread, with each line that it writes and then an empty one."""
        self._orders.put((job, arrived))
        return self

    def _attend(self, command: list[str]) -> None:
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        with suppress(OSError):
            self.process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=nowhere, creationflags=_ON_WINDOWS
            )
        job, arrived = self._orders.get()
        if process := self.process:
            with suppress(OSError), process:
                assert process.stdin
                assert process.stdout
                if not self._cancelled:
                    process.stdin.write(json.dumps(job).encode())
                process.stdin.close()
                for line in process.stdout:
                    arrived(line.decode())
        arrived("")

    def cancel(self) -> None:
        self._cancelled = True
        self.give(None, lambda line: None)  # in case it still waits for one
        if self.process:
            self.process.kill()


def _lower_priority() -> None:
    if sys.platform != "win32":
        os.nice(max(0, _NICENESS - os.nice(0)))


def give_way() -> None:
    """For the other process or a fork, once it has its imports and before its work."""
    start_up_is_over()
    _lower_priority()


if __name__ == "__main__":
    from runpy import run_module

    _lower_priority()
    starting_up()
    run_module(sys.argv[1], run_name="__main__", alter_sys=True)
