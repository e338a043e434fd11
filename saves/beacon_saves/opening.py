"""Opening a file together with its campaign, or its fights."""

import re
from contextlib import suppress
from pathlib import Path

from . import disk
from .encounters.file_format import CAMPAIGN_FORMAT
from .live_encounter import LiveEncounter

_CAMPAIGN_MARK = re.compile(rf'(?<!\\)"format"\s*:\s*"{CAMPAIGN_FORMAT}"')


def holds_a_campaign(path: Path) -> bool:
    """By how the file begins, which is far quicker than opening it."""
    with suppress(OSError), path.open("rb") as file:
        return bool(_CAMPAIGN_MARK.search(disk.decode(file.read(400))))
    return False


def open_live(path: Path, write: bool = False) -> LiveEncounter:
    """Whatever one of them owes the other is settled now, if the campaign can be written."""
    live = LiveEncounter(path, write)
    try:
        if live.is_campaign:
            from .campaigns.campaign import tied_to_its_fights

            return tied_to_its_fights(live)
        if live.history.margin:  # a lone encounter loads none of this
            from .campaigns.fight import tied_to_its_campaign

            return tied_to_its_campaign(live)
    except BaseException:
        live.close()
        raise
    return live
