"""Opening a file together with its campaign, or its fights."""

from pathlib import Path

from .live_encounter import LiveEncounter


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
