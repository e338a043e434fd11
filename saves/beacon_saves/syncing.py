"""Making what was written outlast a power cut.

On Linux and Windows `fsync` does that. On macOS it only hands the bytes to the drive, whose own
cache is emptied by `F_FULLFSYNC`, and that is too slow for a key to wait on.
"""

import os
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path

_SOON = 0.5  # seconds from a step to its full sync, so that a run of keys shares one


def sync_fully(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # network shares and some other file systems refuse it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Make the names in a folder outlast a power cut."""
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync_fully(descriptor)
        finally:
            os.close(descriptor)


class StepSyncer:
    """Syncs an open file after each step. Where a full sync is slower, a thread does that later."""

    def __init__(self, file: FileIO) -> None:
        from threading import Lock, Timer  # only writers need it

        self._file = file
        self._is_owed = False  # a full sync
        self._timer: Timer | None = None
        self._syncing = Lock()

    def sync(self) -> None:
        os.fsync(self._file.fileno())
        if sys.platform == "darwin" and not self._is_owed:
            from threading import Timer

            self._is_owed = True
            self._timer = Timer(_SOON, self._catch_up)
            self._timer.start()

    def finish(self) -> None:
        """Call this before the file is closed."""
        if self._timer:
            self._timer.cancel()
        self._catch_up()

    def _catch_up(self) -> None:
        with self._syncing:
            if self._is_owed:
                self._is_owed = False  # first, so that a step taken meanwhile gets its own
                with suppress(OSError):  # the step was synced and shown, and cannot be refused now
                    sync_fully(self._file.fileno())
