"""One of our modules run as another process: a job on its input, lines on its output."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from .garbage_collection import start_up_is_over, starting_up


class Worker:
    """`arrived` is called, in a thread, with each line that it writes and then an empty one."""

    def __init__(self, module: str, job: object, arrived: Callable[[str], None]) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._cancelled = False
        Thread(target=self._attend, args=(module, job, arrived), daemon=True).start()

    def _attend(self, module: str, job: object, arrived: Callable[[str], None]) -> None:
        command = [sys.executable, "-P", "-m", __name__, module]
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        with (
            suppress(OSError),
            subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere) as process,
        ):
            self.process = process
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
        if self.process:
            self.process.kill()


def give_way() -> None:
    """For the other process, once it has its imports: let the app's keys go first."""
    start_up_is_over()
    if sys.platform != "win32":
        os.nice(10)


if __name__ == "__main__":
    from runpy import run_module

    starting_up()
    run_module(sys.argv[1], run_name="__main__", alter_sys=True)
