"""A fight that leaves its campaign."""

from beacon_engine.model.errors import Refusal

from ..live_encounter import LiveEncounter
from .campaign import Campaign
from .entries import Fight
from .fight import tied_to_its_campaign
from .links import HOME, LINK


def leave(campaign: Campaign, fight: Fight) -> None:
    """It becomes a lone encounter, with today's party if it is prepared."""
    campaign.catch_up(search=False)
    if why := campaign.owed.get(fight.id):
        raise Refusal(f"{fight.title} has yet to be carried home, so it stays. {why}")
    if fight.is_missing:
        campaign.drop(fight)
        return
    with LiveEncounter(fight.path, write=True) as live:  # so that one in play is refused first
        tied_to_its_campaign(live).keep_supposed()
        campaign.drop(fight)  # while its link stands, the campaign would find it again
        live.note({LINK: None, HOME: None})
