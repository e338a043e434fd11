"""The fights that a campaign has still to play."""

from beacon_engine.history.history import History
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import quoted

from .campaigns.campaign import Campaign
from .campaigns.entries import PREPARED, UNDER_WAY
from .opening import open_live


def night_of(campaign: Campaign) -> tuple[list[History[object]], list[str]]:
    """Those under way and then those prepared, in the GM's order; and a note on each left out."""
    histories, notes = [], []
    for status in (UNDER_WAY, PREPARED):
        for fight in campaign.fights:
            if fight.status != status:
                continue
            if fight.is_missing:
                notes.append(f"{quoted(fight.title)} is left out: its file is missing.")
            elif not fight.foes:
                notes.append(f"{quoted(fight.title)} is left out: it has no foes yet.")
            else:
                histories.append(open_live(fight.path).history)
    if not histories:
        raise Refusal(f"{quoted(campaign.title)} has no fight with foes left to play. Prepare one.")
    return histories, notes
