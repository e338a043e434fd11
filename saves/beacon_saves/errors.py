"""The log of errors that should not have happened."""

import time
import traceback

from beacon_engine.model.text import clean

from . import places
from .held_files import patiently


def log_error(error: BaseException, doing: str) -> str:
    """Write the details down, and return a sentence that says where they are."""
    path = places.error_log()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with patiently(open, path, "a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"\n{time.strftime('%Y-%m-%d %H:%M:%S')} {clean(doing)}\n")
            traceback.print_exception(error, file=log)
    except OSError:
        return f"The error ({type(error).__name__}) could not be written to {path}"
    return f"The details are in {path}"


def report(error: BaseException, doing: str) -> str:
    """Log an error that stopped a command, and return what to tell the GM."""
    return f"Something went wrong, and nothing was changed. {log_error(error, doing)}"
