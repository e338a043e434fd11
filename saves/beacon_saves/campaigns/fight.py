"""An open fight of a campaign. It follows the party until it starts, and goes home at `finish`."""

from contextlib import suppress
from pathlib import Path

from attrs import evolve

from beacon_engine.campaign.following import following
from beacon_engine.campaign.homecoming import carried, homecomings
from beacon_engine.campaign.members import Seats
from beacon_engine.history.history import Result
from beacon_engine.history.timeline import touched_by
from beacon_engine.model.data import Data, to_data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import Played, Redone, Reworked, Undone

from .. import disk
from ..live_encounter import LiveEncounter
from ..tie import Tie, harmlessly
from .campaign import Campaign, not_yet, settle
from .entries import DONE, PREPARED, status_of
from .links import HOME, LINK, Link, link_of, new_id, read_campaign, way_to


class CampaignFight(Tie):
    def __init__(self, live: LiveEncounter, link: Link) -> None:
        self.live, self._link = live, link
        self.campaign_path: Path | None = None
        self.campaign_title = link.title
        self._keys = self._homecomings()
        self._settled = self._keys == live.history.margin.get(HOME, [])
        self._signature: disk.Signature | None = None  # of the campaign, when it was last read
        self._said = ""

    @property
    def is_home(self) -> bool:
        """Whether it is over, and the campaign has what it changed."""
        return self._settled and status_of(self.live.history) == DONE

    @property
    def _follows(self) -> bool:
        return self._link.follows and status_of(self.live.history) == PREPARED

    @property
    def needs_its_campaign(self) -> bool:
        return self._follows or not self._settled

    def _homecomings(self) -> list[str]:
        link = self._link
        return [
            each.key for each in homecomings(self.live.history, Seats(link.members), link.since)
        ]

    def meet(self) -> str:
        self._said = self._meet()
        return self._said

    def _meet(self) -> str:
        found = read_campaign(self._link, self.live.path)
        self.campaign_path = found.path if found else None
        if found is None or found.history.game.name != self.live.history.game.name:
            return self._without_the_campaign()
        self._signature = disk.signature(found.path)
        campaign = Campaign(found)
        self.campaign_title = campaign.title
        if self.live.writes and (parting := self._part_from_its_original(campaign)):
            return parting
        link, path, news, trouble = self._link, self.live.path, "", ""
        is_unlisted = self.live.writes and not campaign.lists(link.fight, path)
        if self._follows:
            campaign.catch_up()  # another fight may have something to bring home first
        if campaign.owed or is_unlisted or campaign.errands(self.live, link).are_left:
            news, trouble = settle(found.path, also=path)
            self._signature = disk.signature(found.path)
            campaign = Campaign(LiveEncounter(found.path))
        left = campaign.errands(self.live, link)
        self._settled = not left.are_left
        if self._settled:
            self._link = evolve(link, title=campaign.title, path=way_to(found.path, path))
            with suppress(Refusal):  # it only spares a warning while the campaign is away
                self.live.note({LINK: to_data(self._link), HOME: self._keys or None})
        elif trouble or not news:
            news = not_yet(self._title, campaign.title, bool(left.carry), trouble)
        if self._follows:
            party, seats = campaign.live.history.table(), Seats(link.members)
            self.live.suppose(lambda: following(self.live.history, party, seats, link.options))
        return news

    @property
    def _title(self) -> str:
        return self.live.history.encounter.title

    def _without_the_campaign(self) -> str:
        missing = f"The campaign {self.campaign_title} cannot be found"
        self._settled = self._keys == self.live.history.margin.get(HOME, [])
        if not self._settled:
            return not_yet(self._title, self.campaign_title, bool(self._keys), f"{missing}.")
        return f"{missing}, so this is the party as it was last seen here." * self._follows

    def _part_from_its_original(self, campaign: Campaign) -> str:
        """A copy becomes a fight of its own, unless that would carry the same harm home twice."""
        link = self._link
        original = campaign.other_file_of(link.fight, self.live.path)
        if original is None:
            return ""
        held = {key for _, key in carried(campaign.live.history, link.fight)}
        with suppress(Refusal):  # a file that cannot be written cannot be played on either
            if held & set(self._keys) or self.live.history.margin.get(HOME):
                self.live.note({LINK: None, HOME: None})
                self.live.tie = Tie()
                return f"This is a copy of {original.name}, and no part of {campaign.title}."
            self.live.note({LINK: to_data(own := evolve(link, fight=new_id()))})
            self._link = own
        return ""

    # As a tie

    def catch_up(self) -> str:
        path = self.campaign_path
        is_as_it_was = path and self._settled and disk.signature(path) == self._signature
        if not self.needs_its_campaign or is_as_it_was:
            return ""
        said = self._said
        return "" if self.meet() == said else self._said

    def before_a_command(self) -> str:
        return self.catch_up() if self._follows else ""

    def after_a_change(self, result: Result) -> str:
        record = result.record
        if isinstance(record, Played) and result.steps[0].command.verb != "finish":
            return self._if_too_late(record)
        if not isinstance(record, Played | Reworked | Undone | Redone):
            return ""
        keys, self._keys = self._keys, self._homecomings()
        if keys == self._keys and not self._follows:
            return ""
        self._settled = self._settled and keys == self._keys
        return self.meet()

    def _if_too_late(self, played: Played) -> str:
        state = self.live.history.encounter
        if state.fight.started or not self._keys:
            return ""
        touched = (state.combatants.get(key) for key in touched_by([played.step]))
        if not any(who and who.side == "party" for who in touched):
            return ""
        return f"This fight is over, so that does not reach {self.campaign_title}. Do it there."

    def state(self, players: bool) -> Data:
        about = {"title": self.campaign_title, "carried_home": self.is_home}
        return {} if players else {"campaign": about}


def tied_to_its_campaign(live: LiveEncounter) -> LiveEncounter:
    if link := link_of(live):
        live.tie = fight = CampaignFight(live, link)
        if live.writes or fight.needs_its_campaign:
            said = harmlessly(fight.meet)
            live.tie.notice = said  # a copy may have lost its tie
    return live
