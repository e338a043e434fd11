"""Nothing that goes wrong with the phones may reach the terminal or end the app."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from websockets.exceptions import InvalidHandshake

from beacon_saves.errors import log_error


class Faults(logging.Handler):
    """Each fault goes to the error log once, so that no phone can fill the disk by repeating it."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._seen: set[tuple[str, type]] = set()

    def note(self, error: BaseException, doing: str) -> None:
        if (doing, type(error)) not in self._seen:
            self._seen.add((doing, type(error)))
            log_error(error, doing)

    @contextmanager
    def caught(self, doing: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.note(error, doing)

    def logger(self) -> logging.Logger:
        """One for a library. It has no parent, so nothing gets past this handler."""
        logger = logging.Logger("phones", logging.ERROR)
        logger.addHandler(self)
        return logger

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if not isinstance(error, InvalidHandshake):  # the visitor's fault, and not ours
            self.note(error or RuntimeError(record.msg), f"serving the phones: {record.msg}")
