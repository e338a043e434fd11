"""`re.compile`, put off until the pattern is used. A start defines dozens and uses a few."""

import re
from typing import TYPE_CHECKING

__all__ = ["regex"]


class _Uncompiled:
    def __init__(self, source: str, flags: int = 0) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        """Each method is kept, so only its first use comes here."""
        found = vars(self)[name] = getattr(re.compile(self._source, self._flags), name)
        return found


if TYPE_CHECKING:
    from re import compile as regex
else:
    regex = _Uncompiled
