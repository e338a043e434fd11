"""What a file is, without opening it."""

import re
from contextlib import suppress
from pathlib import Path

from .. import disk
from .file_format import CAMPAIGN_FORMAT, FORMAT

_LARGE = 1024 * 1024  # bytes


def _names_a_format(path: Path, within: int, *kinds: str) -> bool:
    start = disk.decode(disk.read_bytes(path, within))
    return bool(re.search(rf'(?<!\\)"format"\s*:\s*"({"|".join(kinds)})"', start))


def holds_a_campaign(path: Path) -> bool:
    """By how the file begins, which is far quicker than opening it."""
    with suppress(OSError):
        return _names_a_format(path, 400, CAMPAIGN_FORMAT)
    return False


def is_large_and_foreign(path: Path) -> bool:
    """Whether it is too large to read on the off chance, and does not begin as ours do."""
    with suppress(OSError):
        is_large = path.stat().st_size > _LARGE
        return is_large and not _names_a_format(path, _LARGE, FORMAT, CAMPAIGN_FORMAT)
    return False
