"""Workers that are copies of this process, and so need not start Python and load the rules again.

That is safe only on Linux and before any thread has begun, so it is for the plain commands.
"""

import json
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from io import BytesIO, TextIOWrapper
from runpy import run_module


def can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


class Fork:
    """It runs a module on a job, just as a `Worker` does. Cancel it even when it has finished."""

    def __init__(self, module: str, job: object) -> None:
        reading, writing = os.pipe()
        self._id = os.fork()
        if not self._id:
            try:
                os.close(reading)
                sys.stdin = TextIOWrapper(BytesIO(json.dumps(job).encode()))
                with open(writing, "w") as sys.stdout, open(os.devnull, "w") as sys.stderr:
                    run_module(module, run_name="__main__")
            finally:
                os._exit(0)  # the rest of the command is not the copy's to run
        os.close(writing)
        self._reading = reading

    def listen(self, arrived: Callable[[str], None]) -> None:
        with open(self._reading) as lines:
            for line in lines:
                arrived(line)
        arrived("")

    def cancel(self) -> None:
        if self._id:
            os.kill(self._id, signal.SIGKILL)
            os.waitpid(self._id, 0)
            self._id = 0


def fork_all(module: str, jobs: Iterable[object], arrived: Callable[[str], None]) -> list[Fork]:
    """Every copy is made before the first thread that listens."""
    forks = [Fork(module, job) for job in jobs]
    for fork in forks:
        threading.Thread(target=fork.listen, args=(arrived,), daemon=True).start()
    return forks
