"""Ending honestly when the output cannot be written, and tidily when told to by a signal."""

import errno
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

from beacon_engine.model.text import clean

if sys.platform == "win32":
    ENDINGS = (signal.SIGTERM,)
else:
    ENDINGS = (signal.SIGTERM, signal.SIGHUP)


class OutputLost(Exception):
    """Standard output cannot be written. Unlike a refusal, it may follow a change."""

    def __init__(self, error: OSError) -> None:
        super().__init__()
        self.error, self.saved = error, ""

    @property
    def is_worth_saying(self) -> bool:
        """A reader such as `head` closes the pipe on purpose."""
        closed = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
        return bool(self.saved) or self.error.errno not in closed

    def __str__(self) -> str:
        why = (self.error.strerror or str(self.error)).lower()
        return f"The output could not be written: {why}. {self.saved}".rstrip()


@contextmanager
def printing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        _give_up_on(sys.stdout)
        raise OutputLost(error) from error


@contextmanager
def having_saved(saved: str) -> Iterator[None]:
    """For printing after a change. If that fails, these words say what is on disk."""
    try:
        yield
    except OutputLost as lost:
        lost.saved = saved
        raise


def complain(text: str) -> None:
    """To standard error. If even that cannot be written, the command carries on."""
    try:
        if sys.stderr:
            print(clean(text), file=sys.stderr, flush=True)
    except OSError:
        _give_up_on(sys.stderr)


def _give_up_on(stream: TextIO) -> None:
    """Or Python would try what is left again as it exits, and fail with words of its own."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


@contextmanager
def on_signals(numbers: Iterable[int], heard: Callable[[int], object]) -> Iterator[None]:
    """One that is being ignored, as under `nohup`, stays so."""
    with ExitStack() as restoring:
        for each in numbers:
            if (before := signal.getsignal(each)) is not signal.SIG_IGN:
                signal.signal(each, lambda number, frame: heard(number))
                restoring.callback(signal.signal, each, before)
        yield
