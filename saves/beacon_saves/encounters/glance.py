"""What a file is, without opening it."""

import re
from contextlib import suppress
from pathlib import Path

from .. import disk
from .file_format import CAMPAIGN_FORMAT

_CAMPAIGN_MARK = re.compile(rf'(?<!\\)"format"\s*:\s*"{CAMPAIGN_FORMAT}"')


def holds_a_campaign(path: Path) -> bool:
    """By how the file begins, which is far quicker than opening it."""
    with suppress(OSError):
        return bool(_CAMPAIGN_MARK.search(disk.decode(disk.read_bytes(path, 400))))
    return False
