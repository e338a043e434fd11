"""Waiting for a file that another program holds for a moment.

On Windows a virus scanner, an indexer or a sync tool opens each file that has just changed, and
until it lets go, the file may not be opened, replaced, moved or deleted.
"""

import errno
import os
import sys
import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.4)  # seconds


def patiently(
    act: Callable[_Arguments, _Result], *arguments: _Arguments.args, **named: _Arguments.kwargs
) -> _Result:
    """Do something to a file, and try again for a second and a half while it seems held."""
    pauses = iter(_PAUSES)
    while True:
        try:
            return act(*arguments, **named)
        except PermissionError as error:
            if not _may_be_held(error):
                raise
            if (pause := next(pauses, None)) is None:
                why = "Permission denied, or another program is using the file"
                raise PermissionError(errno.EACCES, why, error.filename) from error
            time.sleep(pause)


def _may_be_held(error: PermissionError) -> bool:
    """Python reports a held file just as it does a forbidden one, a read-only one or a folder."""
    if sys.platform != "win32":
        return False
    path = error.filename or ""
    return not os.path.exists(path) or (os.path.isfile(path) and os.access(path, os.W_OK))
